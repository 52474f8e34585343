package dev.ridgeline.analysis.kernels;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.analysis.capture.AnalysisOptions;
import dev.ridgeline.analysis.capture.CachedStepResults;
import dev.ridgeline.analysis.capture.CaptureAnalysis;
import dev.ridgeline.analysis.capture.StepSummary;
import dev.ridgeline.analysis.capture.TaskTimeTotals;
import dev.ridgeline.analysis.run.CaptureStep;
import dev.ridgeline.analysis.run.MergedWarnings;
import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.analysis.steps.StepFigures;
import dev.ridgeline.model.KernelMap;
import dev.ridgeline.model.KernelWork;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.Note;
import dev.ridgeline.model.RoleMap;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.result.Warning;
import dev.ridgeline.store.AnalysisCache;
import dev.ridgeline.store.StoredCapture;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.store.tables.Tasks;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The FLOPs of a run's steps, and their share of what the chip could have done. */
public final class StepWork {
    private static final AnalysisCache<OfCapture> CACHE = new AnalysisCache<>("work", 1, OfCapture.class);

    /**
     * @param mfu null without a peak
     * @param covered the share of its kernels' time that has FLOPs
     */
    public record Figures(long flops, @Nullable Double mfu, double covered) {}

    /** @param halfFlops the 16-bit FLOPs that would take as long at the peak; null if some precision has no known peak */
    record OfStep(TimeSpan onDevice, long flops, @Nullable Double halfFlops, long workNs, long kernelNs) {}

    record OfCapture(List<OfStep> steps, @Nullable ChipPeak peak, List<Note> notes) {}

    private static final class Sums {
        long flops;
        double halfFlops;
        long workNs;
        long kernelNs;
    }

    public final List<Warning> warnings;
    private final Map<List<Object>, Figures> ofStep = new HashMap<>();
    private final Set<ChipPeak> peaks = new LinkedHashSet<>();

    /** @param statedTflops null for each capture's own peak */
    public StepWork(List<RunAnalysis> runs, @Nullable Double statedTflops) {
        warnings = runs.stream()
                .flatMap(run -> {
                    Map<String, List<StepRow<StepSummary>>> steps =
                            Lists.groupBy(run.summaries().rows(), StepRow::capture);
                    MergedWarnings notes = new MergedWarnings();
                    for (StoredRun.Member member : run.members()) {
                        run.progress.advance(0);
                        notes.add(
                                member.title(),
                                add(workOf(run, member), steps.getOrDefault(member.id(), List.of()), statedTflops));
                    }
                    return Note.reworded(notes.warnings(run.name()), run.run.wording()).stream();
                })
                .toList();
    }

    /** Null for a step without FLOPs. */
    public @Nullable Figures of(StepRow<?> step) {
        return ofStep.get(CaptureStep.of(step).key());
    }

    /** That of the first capture which has one. */
    public Optional<ChipPeak> peak() {
        return peaks.stream().findFirst();
    }

    private List<Note> add(OfCapture work, List<StepRow<StepSummary>> steps, @Nullable Double statedTflops) {
        Optional<ChipPeak> peak = ChipPeak.chosen(statedTflops, Optional.ofNullable(work.peak));
        Map<TimeSpan, OfStep> bySpan =
                work.steps.stream().collect(Collectors.toMap(OfStep::onDevice, step -> step, (first, second) -> first));
        List<Note> notes = new ArrayList<>(work.notes);
        for (StepRow<StepSummary> row : steps) {
            OfStep step = bySpan.get(row.figures().onDevice());
            StepFigures times = row.figures().times();
            if (step != null && times != null) {
                peak.ifPresentOrElse(peaks::add, () -> notes.add(WorkNotes.NO_PEAK));
                Optional<Double> idealNs = peak.flatMap(
                        known -> Optional.ofNullable(step.halfFlops).map(known::idealNs));
                Optional<Double> possibleNs =
                        idealNs.filter(timeNs -> timeNs <= WorkTotals.MOST_SHARE * (double) step.workNs);
                if (!possibleNs.equals(idealNs)) {
                    notes.add(WorkNotes.ABOVE_PEAK);
                }
                ofStep.put(
                        CaptureStep.of(row).key(),
                        new Figures(
                                step.flops,
                                possibleNs
                                        .map(timeNs -> Math.min(1, timeNs / (double) Math.max(1, times.stepNs())))
                                        .orElse(null),
                                (double) step.workNs / (double) step.kernelNs));
            }
        }
        return notes;
    }

    private static OfCapture workOf(RunAnalysis run, StoredRun.Member member) {
        StoredCapture capture = member.open();
        AnalysisOptions options = run.optionsFor(member);
        if (requireNonNullElse(capture.manifest().counts().kernels(), 0L) == 0) {
            return new OfCapture(List.of(), null, List.of());
        }
        boolean isPlain = options.roleMap().equals(RoleMap.NONE)
                && options.roles().isEmpty()
                && capture.kernelMap().equals(KernelMap.NONE)
                && (!options.inferSteps() || !CachedStepResults.of(capture).lacksStepMarkers());
        return isPlain ? CACHE.get(capture, () -> measure(capture, options)) : measure(capture, options);
    }

    private static OfCapture measure(StoredCapture capture, AnalysisOptions options) {
        WorkMeter meter = new WorkMeter(capture);
        Map<TaskTimeTotals, Sums> steps = new LinkedHashMap<>();
        CaptureAnalysis.visit(capture, options, (task, strings, step) -> {
            WorkMeter.Measured kernel = task.isKernel() ? meter.measure(task, false) : null;
            if (kernel != null && step != null) {
                Sums sums = steps.computeIfAbsent(step, unseen -> new Sums());
                KernelWork work = kernel.metrics().work();
                sums.kernelNs += task.get(Tasks.DURATION_NS);
                if (work != null) {
                    sums.flops += work.flops();
                    sums.halfFlops += (double) work.flops() / requireNonNull(kernel.row()).peakFactor;
                    sums.workNs += task.get(Tasks.DURATION_NS);
                }
            }
        });
        return new OfCapture(
                steps.entrySet().stream()
                        .filter(step -> step.getValue().workNs > 0)
                        .map(step -> {
                            Sums sums = step.getValue();
                            return new OfStep(
                                    requireNonNull(step.getKey().onDevice()),
                                    sums.flops,
                                    Double.isNaN(sums.halfFlops) ? null : Double.valueOf(sums.halfFlops),
                                    sums.workNs,
                                    sums.kernelNs);
                        })
                        .toList(),
                meter.finish().orElse(null),
                meter.notes());
    }
}
