package dev.ridgeline.analysis.compare;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.analysis.backward.BackwardFigures;
import dev.ridgeline.analysis.capture.StepSummary;
import dev.ridgeline.analysis.kernels.KernelTotals;
import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.analysis.steps.StepFigures;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.Note;
import dev.ridgeline.model.RowReport;
import dev.ridgeline.model.UserException;
import dev.ridgeline.result.Report;
import dev.ridgeline.result.RidgelineException;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.result.Warning;
import dev.ridgeline.store.StoredRun.Member;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.WarningCode;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares the medians of two runs, and says how the runs are unlike. */
public final class RunComparison {
    static final String STEP = "step";
    static final String PERIOD = "step_to_step";

    /** Less than this share of kernel time in types that the other run lacks is still the same model. */
    private static final double OTHER_KERNELS = 0.2;

    private final RunAnalysis run;
    private final Map<FigureComparison.Figure, LongArrayList> samples = new LinkedHashMap<>();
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
                        FigureComparison.Kind.ROLE,
                        null,
                        row.figures().role(),
                        row.figures().span().durationNs()));
        kernels.forEach(total -> Arrays.stream(total.perStepNs())
                .forEach(sumNs -> add(FigureComparison.Kind.KERNEL, null, total.type, sumNs)));
        MemoryFigures.of(run).forEach((figure, bytes) -> samples.put(figure, LongArrayList.of(bytes)));
    }

    /** @throws RidgelineException if the runs have no figure in common */
    public static Report<FigureComparison> of(RunAnalysis earlier, RunAnalysis later) {
        RunAnalysis wholeEarlier = requireWholeSteps(earlier);
        RunAnalysis wholeLater = requireWholeSteps(later);
        RunComparison before =
                new RunComparison(later.hasIncomparableSteps() ? narrowedLike(wholeEarlier, wholeLater) : wholeEarlier);
        RunComparison after =
                new RunComparison(earlier.hasIncomparableSteps() ? narrowedLike(wholeLater, wholeEarlier) : wholeLater);
        List<FigureComparison> rows = Stream.concat(before.samples.keySet().stream(), after.samples.keySet().stream())
                .distinct()
                .map(figure -> new FigureComparison(figure, before.sampleOf(figure), after.sampleOf(figure)))
                .sorted(comparing((FigureComparison row) -> row.figure().kind())
                        .thenComparingLong(RunComparison::weightOf))
                .toList();
        if (rows.stream().allMatch(row -> row.difference() == null)) {
            throw new UserException("compare.nothing_shared", earlier.name(), later.name());
        }
        List<Message> unlike = new ArrayList<>();
        Map<String, Function<RunComparison, Object>> traits = new LinkedHashMap<>();
        traits.put(
                "compare.trait.ranks",
                side -> side.run.members().stream()
                        .map(Member::rankTitle)
                        .distinct()
                        .count());
        traits.put(
                "compare.trait.roles",
                side -> side.namesOf(FigureComparison.Kind.ROLE).toString());
        traits.put(
                "compare.trait.gradient_bytes",
                side -> side.steps.stream()
                        .flatMap(row ->
                                Stream.ofNullable(row.figures().backward().gradientBytes()))
                        .reduce(Math::max)
                        .map(Message::verbatim)
                        .orElse(Message.word("unknown")));
        traits.put(
                "compare.trait.step_markers",
                side -> Message.word(side.steps.stream().anyMatch(row -> row.step() != null) ? "present" : "absent"));

        traits.forEach((name, trait) -> {
            if (!trait.apply(before).equals(trait.apply(after))) {
                unlike.add(Message.of("compare.against", Message.of(name), trait.apply(before), trait.apply(after)));
            }
        });
        if (Math.max(before.shareOutside(after), after.shareOutside(before)) > OTHER_KERNELS) {
            unlike.add(Message.of("compare.trait_kernel_types"));
        }
        List<Warning> warnings = Lists.concat(earlier.completenessWarnings(), later.completenessWarnings());
        return new RowReport<>(
                rows,
                unlike.isEmpty()
                        ? warnings
                        : Lists.concat(
                                warnings,
                                List.of(Note.of(
                                        WarningCode.RUNS_UNLIKE,
                                        "compare.unlike",
                                        earlier.name(),
                                        later.name(),
                                        unlike))));
    }

    private static RunAnalysis requireWholeSteps(RunAnalysis run) {
        RunAnalysis whole = run.comparable();
        if (whole.hasIncomparableSteps() && whole.members().isEmpty()) {
            throw new UserException("compare.nothing_whole", run.name());
        }
        return whole;
    }

    /** Ranks and steps differ among themselves, so what one run has had to leave out is left out of the other too. */
    private static RunAnalysis narrowedLike(RunAnalysis run, RunAnalysis other) {
        List<StepRow<StepSummary>> own = run.summaries().rows();
        List<StepRow<StepSummary>> others = other.summaries().rows();
        return run.narrowed(
                Set.of(), sharedValues(own, others, StepRow::rank), Set.of(), sharedValues(own, others, StepRow::step));
    }

    /** None, which keeps all, if some row has no such value. */
    private static <T> Set<T> sharedValues(
            List<StepRow<StepSummary>> own,
            List<StepRow<StepSummary>> others,
            Function<StepRow<StepSummary>, @Nullable T> value) {
        Set<T> ofOthers = others.stream()
                .flatMap(row -> Stream.ofNullable(value.apply(row)))
                .collect(Collectors.toSet());
        return own.stream().anyMatch(row -> value.apply(row) == null)
                ? Set.of()
                : own.stream()
                        .map(row -> requireNonNull(value.apply(row)))
                        .filter(ofOthers::contains)
                        .collect(Collectors.toSet());
    }

    /** Kernels and operators go by how much they changed; the rest keep their order. */
    private static long weightOf(FigureComparison row) {
        return row.figure().kind() != FigureComparison.Kind.KERNEL
                        && row.figure().kind() != FigureComparison.Kind.MEMORY_OPERATOR
                ? 0
                : -Math.abs((row.after() == null ? 0 : row.after().median())
                        - (row.before() == null ? 0 : row.before().median()));
    }

    private void addStep(StepRow<StepSummary> row) {
        StepFigures times = row.figures().times();
        String role = row.role();
        if (times != null) {
            long stepNs = times.stageNs() + times.bubbleNs();
            long gapNs = requireNonNullElse(times.gapNs(), 0L);
            add(FigureComparison.Kind.STEP, role, STEP, stepNs);
            // The last step has no gap, and a slower data loader shows nowhere else.
            add(FigureComparison.Kind.STEP, role, PERIOD, gapNs > 0 && role == null ? stepNs + gapNs : null);
            add(FigureComparison.Kind.STEP, role, "computing", times.computingNs());
            add(FigureComparison.Kind.STEP, role, "not_overlapped", times.notOverlappedNs());
            add(FigureComparison.Kind.STEP, role, "free", times.freeNs());
        }
        BackwardFigures backward = row.figures().backward();
        add(FigureComparison.Kind.PHASE, role, "forward", backward.forwardSpanNs());
        add(FigureComparison.Kind.PHASE, role, "backward", backward.backwardSpanNs());
        add(FigureComparison.Kind.PHASE, role, "fp_bp", backward.fpBpNs());
        add(FigureComparison.Kind.PHASE, role, "optimizer", backward.optimizerBusyNs());
        add(FigureComparison.Kind.PHASE, role, "gradient_comm", backward.gradientCommNs());
        add(FigureComparison.Kind.PHASE, role, "tail", backward.tailNs());
    }

    private void add(FigureComparison.Kind kind, @Nullable String role, String name, @Nullable Long valueNs) {
        if (valueNs != null) {
            samples.computeIfAbsent(new FigureComparison.Figure(kind, role, name), unseen -> new LongArrayList())
                    .add(valueNs.longValue());
        }
    }

    private FigureComparison.@Nullable Sample sampleOf(FigureComparison.Figure figure) {
        LongArrayList values = samples.get(figure);
        return values == null ? null : FigureComparison.Sample.of(values.toLongArray());
    }

    private Set<String> namesOf(FigureComparison.Kind kind) {
        return samples.keySet().stream()
                .filter(figure -> figure.kind() == kind)
                .map(FigureComparison.Figure::name)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private double shareOutside(RunComparison other) {
        Set<String> known = other.namesOf(FigureComparison.Kind.KERNEL);
        return kernels.stream()
                .filter(total -> !known.contains(total.type))
                .mapToDouble(KernelTotals.Total::share)
                .sum();
    }
}
