package dev.ridgeline.analysis.compare;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.analysis.backward.BackwardFigures;
import dev.ridgeline.analysis.capture.StepSummary;
import dev.ridgeline.analysis.compare.FigureComparison.Figure;
import dev.ridgeline.analysis.compare.FigureComparison.Kind;
import dev.ridgeline.analysis.kernels.KernelTotal;
import dev.ridgeline.analysis.kernels.KernelTotals;
import dev.ridgeline.analysis.kernels.ModuleTimes;
import dev.ridgeline.analysis.kernels.StepSums;
import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.analysis.steps.StepFigures;
import dev.ridgeline.attribution.KernelReader;
import dev.ridgeline.result.Report;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.result.Warning;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One run's side of a comparison: each figure's value in every rank and step. */
final class RunFigures {
    static final String STEP = "step";
    static final String PERIOD = "step_to_step";

    final RunAnalysis run;
    final Map<Figure, LongArrayList> samples = new LinkedHashMap<>();
    final List<StepRow<StepSummary>> steps;
    final List<KernelTotal> kernels;

    RunFigures(RunAnalysis run) {
        this.run = run;
        run.requireSteps();
        steps = run.summaries().rows();
        kernels = KernelTotals.of(run, KernelTotals.Grouping.TYPE, Set.of()).rows();
    }

    /** Returns what the run lacks for it. */
    List<Warning> collect(Breakdown breakdown, RunFigures other) {
        // Below the operator that Python calls, each kind of device has its own operators and kernels.
        boolean isPort = isOfNpu() != other.isOfNpu();
        return switch (breakdown) {
            case ALL -> {
                addOverview();
                addKernels(Kind.KERNEL, kernels);
                yield isPort ? addKernels(Kind.OPERATOR, KernelTotals.Grouping.CALLED_OP) : List.of();
            }
            case OP -> addKernels(Kind.OPERATOR, isPort ? KernelTotals.Grouping.CALLED_OP : KernelTotals.Grouping.OP);
            case SHAPE -> addKernels(Kind.SHAPE, KernelTotals.Grouping.SHAPE);
            case MODULE -> {
                Report<ModuleTimes> modules = ModuleTimes.of(run, Set.of());
                modules.rows()
                        .forEach(module -> addSums(
                                new Figure(
                                        Kind.MODULE, null, requireNonNullElse(module.name, FigureComparison.NO_NAME)),
                                module.perStep));
                yield modules.warnings();
            }
            case RANK -> {
                steps.forEach(row -> addTimes(row, row.rank(), null));
                yield List.of();
            }
            case STEP -> {
                Map<String, Integer> places = placesOfLabels();
                boolean byPlace = Collections.disjoint(
                        places.keySet(), other.placesOfLabels().keySet());
                steps.forEach(row ->
                        addTimes(row, null, byPlace ? "#" + places.getOrDefault(row.step(), 1) : row.step()));
                yield List.of();
            }
        };
    }

    FigureComparison.@Nullable Sample sampleOf(Figure figure) {
        LongArrayList values = samples.get(figure);
        return values == null ? null : FigureComparison.Sample.of(values.toLongArray());
    }

    /** The share of kernel time in types that the other run lacks. */
    double shareOutside(RunFigures other) {
        Set<String> known = other.kernels.stream().map(KernelTotal::type).collect(Collectors.toSet());
        return kernels.stream()
                .filter(total -> !known.contains(total.type()))
                .mapToDouble(KernelTotal::share)
                .sum();
    }

    boolean isOfNpu() {
        return run.members().stream().limit(1).anyMatch(member -> KernelReader.isOfNpu(member.open()));
    }

    /** Counted from 1. */
    private Map<String, Integer> placesOfLabels() {
        Map<String, Integer> places = new HashMap<>();
        steps.stream()
                .flatMap(row -> Stream.ofNullable(row.step()))
                .forEach(label -> places.putIfAbsent(label, places.size() + 1));
        return places;
    }

    private void addOverview() {
        for (StepRow<StepSummary> row : steps) {
            addTimes(row, null, null);
            BackwardFigures backward = row.figures().backward();
            add(new Figure(Kind.PHASE, row.role(), "forward"), backward.forwardSpanNs());
            add(new Figure(Kind.PHASE, row.role(), "backward"), backward.backwardSpanNs());
            add(new Figure(Kind.PHASE, row.role(), "fp_bp"), backward.fpBpNs());
            add(new Figure(Kind.PHASE, row.role(), "optimizer"), backward.optimizerBusyNs());
            add(new Figure(Kind.PHASE, row.role(), "gradient_comm"), backward.gradientCommNs());
            add(new Figure(Kind.PHASE, row.role(), "tail"), backward.tailNs());
        }
        run.roles(false)
                .rows()
                .forEach(row -> add(
                        new Figure(Kind.ROLE, null, row.figures().role()),
                        row.figures().span().durationNs()));
        MemoryFigures.of(run).forEach(this::add);
    }

    private void addTimes(StepRow<StepSummary> row, @Nullable Integer rank, @Nullable String step) {
        StepFigures times = row.figures().times();
        if (times != null) {
            Function<String, Figure> named = name -> new Figure(Kind.STEP, row.role(), name, rank, step);
            long stepNs = times.stageNs() + times.bubbleNs();
            long gapNs = requireNonNullElse(times.gapNs(), 0L);
            add(named.apply(STEP), stepNs);
            // The last step has no gap, and a slower data loader shows nowhere else.
            add(named.apply(PERIOD), gapNs > 0 && row.role() == null ? stepNs + gapNs : null);
            add(named.apply("computing"), times.computingNs());
            add(named.apply("not_overlapped"), times.notOverlappedNs());
            add(named.apply("free"), times.freeNs());
        }
    }

    private List<Warning> addKernels(Kind kind, KernelTotals.Grouping grouping) {
        Report<KernelTotal> totals = KernelTotals.of(run, grouping, Set.of());
        addKernels(kind, totals.rows());
        return totals.warnings();
    }

    private void addKernels(Kind kind, List<KernelTotal> totals) {
        totals.forEach(total -> addSums(new Figure(kind, null, total.label.text()), total.perStep));
    }

    private void addSums(Figure figure, StepSums sums) {
        sums.valuesNs().forEach(sumNs -> add(figure, sumNs));
    }

    private void add(Figure figure, @Nullable Long value) {
        if (value != null) {
            samples.computeIfAbsent(figure, unseen -> new LongArrayList()).add(value.longValue());
        }
    }
}
