package dev.ridgeline.analysis.compare;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.analysis.BackwardFigures;
import dev.ridgeline.analysis.KernelTotals;
import dev.ridgeline.analysis.RunAnalysis;
import dev.ridgeline.analysis.StepFigures;
import dev.ridgeline.analysis.StepSummary;
import dev.ridgeline.model.Note;
import dev.ridgeline.model.Rows;
import dev.ridgeline.result.Report;
import dev.ridgeline.result.RidgelineException;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.store.StoredRun;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sets the medians of two runs side by side, and says how the runs are unlike. */
public final class RunComparison {
    static final String STEP = "step";
    static final String PERIOD = "step_to_step";

    /** Less than this share of kernel time in types that the other run lacks is still the same model. */
    private static final double OTHER_KERNELS = 0.2;

    private final RunAnalysis run;
    private final Map<Difference.Figure, LongArrayList> samples = new LinkedHashMap<>();
    private final List<StepRow<StepSummary>> steps;
    private final List<KernelTotals.Total> kernels;

    private RunComparison(RunAnalysis run) {
        this.run = run;
        run.requireSteps();
        steps = run.summaries().rows();
        kernels = KernelTotals.of(run, KernelTotals.Grouping.TYPE, Set.of()).rows();
        steps.forEach(this::addStep);
        run.roles(false)
                .rows()
                .forEach(row -> add(
                        Difference.Kind.ROLE,
                        null,
                        row.figures().role(),
                        row.figures().span().durationNs()));
        kernels.forEach(total -> Arrays.stream(total.perStepNs())
                .forEach(sumNs -> add(Difference.Kind.KERNEL, null, total.type, sumNs)));
    }

    /** @throws RidgelineException if the runs have no figure in common */
    public static Report<Difference> of(RunAnalysis earlier, RunAnalysis later) {
        RunComparison before = new RunComparison(earlier);
        RunComparison after = new RunComparison(later);
        List<Difference> rows = Stream.concat(before.samples.keySet().stream(), after.samples.keySet().stream())
                .distinct()
                .map(figure -> new Difference(figure, before.sampleOf(figure), after.sampleOf(figure)))
                .sorted(Comparator.comparing((Difference row) -> row.figure().kind())
                        .thenComparingLong(RunComparison::weightOf))
                .toList();
        if (rows.stream().allMatch(row -> row.changeNs() == null)) {
            throw new RidgelineException(
                    "%s and %s have no step, role or kernel type in common. Compare two recordings of one job."
                            .formatted(earlier.name(), later.name()));
        }
        List<String> unlike = new ArrayList<>();
        Map<String, Function<RunComparison, Object>> traits = new LinkedHashMap<>();
        traits.put(
                "ranks",
                side -> side.run.members().stream()
                        .map(StoredRun.Member::who)
                        .distinct()
                        .count());
        traits.put("roles", side -> side.namesOf(Difference.Kind.ROLE));
        traits.put(
                "gradient bytes",
                side -> side.steps.stream()
                        .flatMap(row ->
                                Stream.ofNullable(row.figures().backward().gradientBytes()))
                        .reduce(Math::max)
                        .map(String::valueOf)
                        .orElse("unknown"));
        traits.put(
                "step markers", side -> side.steps.stream().anyMatch(row -> row.step() != null) ? "present" : "absent");
        traits.put(
                "captures cut short",
                side -> side.run.members().stream()
                        .filter(StoredRun.Member::partial)
                        .count());
        traits.forEach((name, trait) -> {
            if (!trait.apply(before).equals(trait.apply(after))) {
                unlike.add("%s (%s against %s)".formatted(name, trait.apply(before), trait.apply(after)));
            }
        });
        if (Math.max(before.shareOutside(after), after.shareOutside(before)) > OTHER_KERNELS) {
            unlike.add("kernel types");
        }
        return new Rows<>(
                rows,
                unlike.isEmpty()
                        ? List.of()
                        : List.of(Note.of(
                                "runs_unlike",
                                "%s and %s differ in %s, so a change may not mean what it seems to.",
                                earlier.name(),
                                later.name(),
                                String.join(", ", unlike))));
    }

    /** Kernels go by how much they changed; the rest keep their order. */
    private static long weightOf(Difference row) {
        return row.figure().kind() != Difference.Kind.KERNEL
                ? 0
                : -Math.abs((row.after() == null ? 0 : row.after().medianNs())
                        - (row.before() == null ? 0 : row.before().medianNs()));
    }

    private void addStep(StepRow<StepSummary> row) {
        StepFigures times = row.figures().times();
        String role = row.role();
        if (times != null) {
            long stepNs = times.stageNs() + times.bubbleNs();
            long gapNs = requireNonNullElse(times.gapNs(), 0L);
            add(Difference.Kind.STEP, role, STEP, stepNs);
            // The last step has no gap, and a slower data loader shows nowhere else.
            add(Difference.Kind.STEP, role, PERIOD, gapNs > 0 && role == null ? stepNs + gapNs : null);
            add(Difference.Kind.STEP, role, "computing", times.computingNs());
            add(Difference.Kind.STEP, role, "not_overlapped", times.notOverlappedNs());
            add(Difference.Kind.STEP, role, "free", times.freeNs());
        }
        BackwardFigures backward = row.figures().backward();
        add(Difference.Kind.PHASE, role, "forward", backward.forwardSpanNs());
        add(Difference.Kind.PHASE, role, "backward", backward.backwardSpanNs());
        add(Difference.Kind.PHASE, role, "fp_bp", backward.fpBpNs());
        add(Difference.Kind.PHASE, role, "optimizer", backward.optimizerBusyNs());
        add(Difference.Kind.PHASE, role, "gradient_comm", backward.gradientCommNs());
        add(Difference.Kind.PHASE, role, "tail", backward.tailNs());
    }

    private void add(Difference.Kind kind, @Nullable String role, String name, @Nullable Long valueNs) {
        if (valueNs != null) {
            samples.computeIfAbsent(new Difference.Figure(kind, role, name), unseen -> new LongArrayList())
                    .add(valueNs.longValue());
        }
    }

    private Difference.@Nullable Sample sampleOf(Difference.Figure figure) {
        LongArrayList values = samples.get(figure);
        return values == null ? null : Difference.Sample.of(values.toLongArray());
    }

    private Set<String> namesOf(Difference.Kind kind) {
        return samples.keySet().stream()
                .filter(figure -> figure.kind() == kind)
                .map(Difference.Figure::name)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private double shareOutside(RunComparison other) {
        Set<String> known = other.namesOf(Difference.Kind.KERNEL);
        return kernels.stream()
                .filter(total -> !known.contains(total.type))
                .mapToDouble(KernelTotals.Total::share)
                .sum();
    }
}
