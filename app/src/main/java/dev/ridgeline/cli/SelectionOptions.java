package dev.ridgeline.cli;

import dev.ridgeline.Ridgeline;
import dev.ridgeline.model.RoleMap;
import dev.ridgeline.store.Workspace;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** Which ranks, roles and steps of its inputs a command is about, and which export they are read from. */
final class SelectionOptions {
    @CommandLine.Mixin
    private SubsetOptions subset = new SubsetOptions();

    @CommandLine.Option(names = "--step", split = ",", paramLabel = "STEP", descriptionKey = "selection.step")
    private List<String> steps = new ArrayList<>();

    @CommandLine.Mixin
    private SourceOption source = new SourceOption();

    @CommandLine.Option(names = "--no-align", descriptionKey = "selection.no-align")
    private boolean unaligned;

    @CommandLine.Mixin
    private RoleMapOption roleMap = new RoleMapOption();

    @Nullable
    Charset encoding() {
        return source.encoding.charset;
    }

    boolean hasSteps() {
        return !steps.isEmpty();
    }

    /** Imports what needs it, and narrows each run. */
    ResolvedInputs resolve(Ridgeline ridgeline, Workspace workspace, List<String> arguments, Console console) {
        ResolvedInputs inputs = ResolvedInputs.resolve(ridgeline, workspace, arguments, source.options(), console);
        List<String> labels = steps.stream()
                .flatMap(step -> SubsetOptions.Range.parse(step)
                        .map(range -> range.numbers().map(String::valueOf))
                        .orElse(Stream.of(step)))
                .toList();
        RoleMap map = roleMap.read().orElse(null);
        return inputs.map(run -> run.changed(stored -> unaligned ? stored.unaligned() : stored)
                .changed(stored -> map == null ? stored : stored.withRoleMap(map))
                .narrowed(Set.of(), Set.copyOf(subset.ranks()), Set.copyOf(subset.roles()), Set.copyOf(labels)));
    }
}
