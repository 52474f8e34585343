package dev.ridgeline.cli;

import dev.ridgeline.model.KernelMap;
import dev.ridgeline.model.RoleMap;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Which ranks, roles and steps of its inputs a command is about, and which export they are read from. */
final class SelectionOptions {
    @Mixin
    private SubsetOptions subset = new SubsetOptions();

    @Option(names = "--step", split = ",", paramLabel = "STEP")
    private List<String> steps = new ArrayList<>();

    @Mixin
    private SourceOption source = new SourceOption();

    @Option(names = "--no-align")
    private boolean unaligned;

    @Option(names = "--infer-steps")
    private boolean infersSteps;

    @Mixin
    private NameMapOptions maps = new NameMapOptions();

    @Nullable
    Charset encoding() {
        return source.encoding.charset;
    }

    boolean hasSteps() {
        return !steps.isEmpty();
    }

    /** Imports what needs it, and narrows each run. */
    ResolvedInputs resolve(CommandContext context, List<String> arguments) {
        return resolveAny(context, arguments).withTimelines();
    }

    /** The same, but a run may have only its summary. */
    ResolvedInputs resolveAny(CommandContext context, List<String> arguments) {
        ResolvedInputs inputs = ResolvedInputs.resolve(context, arguments, source.options());
        List<String> labels = steps.stream()
                .flatMap(step -> SubsetOptions.Range.parse(step)
                        .map(range -> range.numbers().map(String::valueOf))
                        .orElse(Stream.of(step)))
                .toList();
        RoleMap map = maps.roleMap().orElse(null);
        KernelMap kernels = maps.kernelMap().orElse(null);
        return inputs.map(run -> (infersSteps ? run.inferringSteps() : run)
                .changed(stored -> unaligned ? stored.unaligned() : stored)
                .changed(stored -> map == null ? stored : stored.withRoleMap(map))
                .changed(stored -> kernels == null ? stored : stored.withKernelMap(kernels))
                .narrowed(Set.of(), Set.copyOf(subset.ranks()), Set.copyOf(subset.roles()), Set.copyOf(labels)));
    }
}
