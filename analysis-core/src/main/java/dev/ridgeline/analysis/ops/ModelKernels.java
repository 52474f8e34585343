package dev.ridgeline.analysis.ops;

import static java.util.Comparator.comparingLong;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.analysis.kernels.KernelTotal;
import dev.ridgeline.analysis.kernels.KernelTotals;
import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.Note;
import dev.ridgeline.model.ops.OpCase;
import dev.ridgeline.model.ops.OpResult;
import dev.ridgeline.result.Report;
import dev.ridgeline.result.Warning;
import dev.ridgeline.text.WarningCode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A model's kernels, in which a test case can be looked up. */
public final class ModelKernels {
    /** What agreed, the surest first. All but the first are approximate. */
    public enum Basis {
        KERNEL_NAME,
        SHAPES_AND_TYPES,
        SHAPES,
        NAME_BUT_OTHER_INPUTS,
        OPERATOR
    }

    /** @param longest the total with the longest single kernel */
    public record Match(Basis basis, long count, long totalNs, KernelTotal longest) {
        public long meanNs() {
            return Math.round((double) totalNs / (double) count);
        }

        public boolean isApproximate() {
            return basis != Basis.KERNEL_NAME;
        }
    }

    /** Inputs without a shape are left out: the kit and the profiler write absent ones and scalars differently. */
    private record Inputs(List<String> shapes, List<String> types) {
        static Inputs of(@Nullable String shapes, @Nullable String types) {
            String[] shape = requireNonNullElse(shapes, "").replace(" ", "").split(";", -1);
            String[] type = requireNonNullElse(types, "").split(";", -1);
            int[] kept = IntStream.range(0, shape.length)
                    .filter(input -> !shape[input].isEmpty())
                    .toArray();
            return new Inputs(
                    Arrays.stream(kept).mapToObj(input -> shape[input]).toList(),
                    type[0].isEmpty() || (type.length > 1 && type.length < shape.length)
                            ? List.of()
                            : Arrays.stream(kept)
                                    .mapToObj(input -> type[type.length == 1 ? 0 : input])
                                    .toList());
        }

        boolean contradict(Inputs other) {
            return differ(shapes, other.shapes) || differ(types, other.types);
        }

        private static boolean differ(List<String> one, List<String> other) {
            return !one.isEmpty() && !other.isEmpty() && !one.equals(other);
        }
    }

    private record Kernel(KernelTotal total, Inputs inputs) {}

    final String run;
    final List<Warning> warnings;
    private final Map<String, List<Kernel>> byName;
    private final Map<String, List<Kernel>> byOperator;
    private final Map<List<Object>, List<Kernel>> byOperatorAndShapes;
    private final Map<List<Object>, Optional<Match>> known = new HashMap<>();

    public ModelKernels(RunAnalysis profile) {
        run = profile.name();
        Report<KernelTotal> totals = KernelTotals.of(profile, KernelTotals.Grouping.SIGNATURE, Set.of());
        warnings = Note.select(totals.warnings(), WarningCode.TYPES_MISSING, WarningCode.NO_KERNELS);
        List<Kernel> kernels = totals.rows().stream()
                .map(total -> new Kernel(total, Inputs.of(total.label.shapes(), total.label.inputTypes())))
                .toList();
        byName = kernels.stream().collect(Collectors.groupingBy(kernel -> requireNonNull(kernel.total.label.name())));
        byOperator = kernels.stream().collect(Collectors.groupingBy(kernel -> OpCase.plainName(kernel.total.type())));
        byOperatorAndShapes =
                Lists.groupBy(kernels, kernel -> List.of(OpCase.plainName(kernel.total.type()), kernel.inputs.shapes));
    }

    @Nullable
    Match find(OpResult result) {
        OpCase test = result.of();
        String kernel = byName.containsKey(result.kernel()) ? result.kernel() : "";
        return known.computeIfAbsent(
                        List.of(kernel, test.operator(), test.shapes(), test.inputTypes()),
                        unseen -> search(
                                kernel, OpCase.plainName(test.operator()), Inputs.of(test.shapes(), test.inputTypes())))
                .orElse(null);
    }

    private Optional<Match> search(String name, String operator, Inputs tested) {
        Map<Basis, List<KernelTotal>> found = new EnumMap<>(Basis.class);
        BiConsumer<Basis, Kernel> add = (basis, kernel) ->
                found.computeIfAbsent(basis, unseen -> new ArrayList<>()).add(kernel.total);
        // One dynamic kernel serves many shapes.
        byName.getOrDefault(name, List.of())
                .forEach(kernel -> add.accept(
                        tested.contradict(kernel.inputs) ? Basis.NAME_BUT_OTHER_INPUTS : Basis.KERNEL_NAME, kernel));
        List<Kernel> sameShapes = byOperatorAndShapes.getOrDefault(List.of(operator, tested.shapes), List.of()).stream()
                .filter(kernel -> !tested.contradict(kernel.inputs))
                .toList();
        for (Kernel kernel : tested.shapes.isEmpty()
                ? byOperator.getOrDefault(operator, List.of())
                : !sameShapes.isEmpty()
                        ? sameShapes
                        : byOperatorAndShapes.getOrDefault(List.of(operator, List.of()), List.of())) {
            if (!tested.contradict(kernel.inputs)) {
                add.accept(
                        tested.shapes.isEmpty() || kernel.inputs.shapes.isEmpty()
                                ? Basis.OPERATOR
                                : tested.types.isEmpty() || kernel.inputs.types.isEmpty()
                                        ? Basis.SHAPES
                                        : Basis.SHAPES_AND_TYPES,
                        kernel);
            }
        }
        return found.entrySet().stream()
                .findFirst()
                .map(best -> new Match(
                        best.getKey(),
                        best.getValue().stream()
                                .mapToLong(total -> total.durationsNs.getCount())
                                .sum(),
                        best.getValue().stream()
                                .mapToLong(total -> total.durationsNs.getSum())
                                .sum(),
                        Collections.max(best.getValue(), comparingLong(total -> total.durationsNs.getMax()))));
    }
}
