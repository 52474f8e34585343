package dev.ridgeline.analysis;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.model.CommunicationGroup;
import dev.ridgeline.model.GradientSummary;
import dev.ridgeline.model.Note;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.model.Unknown;
import dev.ridgeline.model.VendorStep;
import dev.ridgeline.store.Manifest;
import dev.ridgeline.store.StoredCapture;
import dev.ridgeline.store.StringTable;
import dev.ridgeline.store.arrow.Access;
import dev.ridgeline.store.arrow.Table;
import dev.ridgeline.store.tables.Marks;
import dev.ridgeline.store.tables.Tasks;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Analyses every step of one capture. */
public final class CaptureAnalysis {
    /** The steps, and notes on what their figures leave out and which profiler setting would supply it. */
    public static final class Result {
        private final List<StepDetail> steps;
        private final List<Note> notes;
        final @Nullable TuningRecord tuning;

        private Result(List<StepDetail> steps, List<Note> notes, @Nullable TuningRecord tuning) {
            this.steps = steps;
            this.notes = notes;
            this.tuning = tuning;
        }

        public List<StepDetail> steps() {
            return steps;
        }

        public List<Note> notes() {
            return notes;
        }
    }

    private final Manifest manifest;
    private final StepIndex index;
    private final List<Phases> phases = new ArrayList<>();
    private final List<DeviceTime> times = new ArrayList<>();
    private long tasksOutsideSteps;
    private long unlinkedKernels;

    private CaptureAnalysis(
            Manifest manifest,
            StepIndex index,
            StringTable strings,
            @Nullable GradientMarkers tuning,
            boolean keepPieces) {
        this.manifest = manifest;
        this.index = index;
        Map<Integer, CommunicationGroup.Use> uses = new HashMap<>();
        IntFunction<CommunicationGroup.Use> useOfGroup = group -> uses.computeIfAbsent(
                group,
                unseen -> CommunicationGroup.useOf(requireNonNullElse(strings.find(group), ""), manifest.groups()));
        for (Step step : index.steps) {
            phases.add(
                    index.basis == StepIndex.Basis.DEVICE_ITERATIONS || tuning != null
                            ? new GraphPhases(step, tuning, keepPieces)
                            : new EagerPhases(step, useOfGroup, keepPieces));
            times.add(new DeviceTime());
        }
    }

    /**
     * @param shiftNs is added to every position, to make it count from the run's origin
     * @param keepPieces whether buckets should list their hidden stretches, for drawing
     */
    public static Result of(StoredCapture capture, long shiftNs, boolean keepPieces) {
        if (capture.manifest().counts().kernels() == null) {
            return vendorsTable(capture.manifest());
        }
        try (Table<Tasks> tasks = capture.tasks(Access.STREAMED);
                Table<Marks> marks = capture.marks(Access.STREAMED);
                StringTable strings = capture.strings(Access.STREAMED)) {
            TaskCursor task = new TaskCursor(tasks);
            GradientMarkers markers = capture.gradientSummary()
                    .map(summary -> new GradientMarkers(summary, strings))
                    .orElse(null);
            StepIndex index = new StepIndex(marks, task, strings, markers);
            // An eager profile has its own gradients, whatever lies beside it.
            GradientMarkers tuning = index.isEager ? null : markers;
            CaptureAnalysis analysis = new CaptureAnalysis(capture.manifest(), index, strings, tuning, keepPieces);
            analysis.scan(task);
            List<StepDetail> steps = analysis.details(new Phases.Output(strings, shiftNs));
            TuningRecord recorded = tuning == null ? null : analysis.recordOf(tuning.summary);
            return new Result(
                    steps,
                    Shortfalls.of(steps, index, recorded, analysis.tasksOutsideSteps, analysis.unlinkedKernels),
                    recorded);
        }
    }

    private TuningRecord recordOf(GradientSummary summary) {
        return new TuningRecord(
                summary,
                IntStream.range(0, times.size())
                        .filter(at -> !times.get(at).kernels.isEmpty())
                        .mapToObj(index.steps::get)
                        .map(step -> new TuningRecord.Round(step.label, step.gradientMarkers))
                        .toList());
    }

    private static Result vendorsTable(Manifest manifest) {
        List<StepDetail> steps = manifest.vendorSteps().stream()
                .map(row -> new StepDetail(
                        new StepSummary(row.step(), StepFigures.of(row), BackwardFigures.NONE),
                        null,
                        null,
                        List.of(),
                        List.of(),
                        List.of()))
                .toList();
        return new Result(steps, Shortfalls.ofVendorTable(), null);
    }

    private void scan(TaskCursor task) {
        long lastKernelStartNs = Long.MIN_VALUE;
        BitSet stepsWithKernels = new BitSet();
        for (task.rewind(); task.next(); ) {
            int step = stepOf(task);
            lastKernelStartNs = task.isKernel() ? task.startNs() : lastKernelStartNs;
            if (step != StepIndex.NONE) {
                phases.get(step).survey(task);
                stepsWithKernels.set(step, stepsWithKernels.get(step) || task.isKernel());
            }
        }
        for (int at = 0; at < index.steps.size() && manifest.kernels() != Manifest.Kernels.WHOLE; at++) {
            Step step = index.steps.get(at);
            step.kernelsAreWhole =
                    step.marker == null || (stepsWithKernels.get(at) && lastKernelStartNs >= step.marker.endNs());
        }
        phases.forEach(Phases::endSurvey);
        for (task.rewind(); task.next(); ) {
            int step = stepOf(task);
            if (step == StepIndex.NONE) {
                tasksOutsideSteps++;
            } else {
                times.get(step).add(task);
                phases.get(step).add(task);
                unlinkedKernels += task.isKernel() && task.get(Tasks.ISSUE_NS) == Unknown.VALUE ? 1 : 0;
            }
        }
    }

    private int stepOf(TaskCursor task) {
        boolean placeable = manifest.kernels() != Manifest.Kernels.OFF_CLOCK
                || index.basis == StepIndex.Basis.WHOLE_CAPTURE
                || !task.isKernel();
        return placeable ? index.stepOf(task) : StepIndex.NONE;
    }

    private List<StepDetail> details(Phases.Output output) {
        List<StepDetail> details = new ArrayList<>();
        long nextFirstNs = Unknown.VALUE;
        // Backwards, because a step's gap reaches to the next one that has tasks.
        for (int at = index.steps.size() - 1; at >= 0; at--) {
            Step step = index.steps.get(at);
            Coverage tasks = times.get(at).all;
            StepFigures figures = null;
            if (!tasks.isEmpty() && step.kernelsAreWhole) {
                long gapNs = nextFirstNs == Unknown.VALUE ? 0 : Math.max(0, nextFirstNs - tasks.lastNs());
                nextFirstNs = tasks.firstNs();
                figures = times.get(at)
                        .figures(
                                preparingNs(step, tasks.firstNs()),
                                manifest.kernels() == Manifest.Kernels.WHOLE ? gapNs : null);
            }
            if (figures != null || step.forwardAndBackward != null) {
                Phases.Result result = phases.get(at).finish(output);
                TimeSpan span = step.marker != null ? step.marker : new TimeSpan(tasks.firstNs(), tasks.lastNs());
                details.add(new StepDetail(
                        new StepSummary(step.label, figures, result.figures()),
                        span.shifted(output.shiftNs()),
                        (tasks.isEmpty() ? span : span.hull(new TimeSpan(tasks.firstNs(), tasks.lastNs())))
                                .shifted(output.shiftNs()),
                        result.passes(),
                        result.gradients(),
                        result.buckets()));
            }
        }
        Collections.reverse(details);
        return details;
    }

    private @Nullable Long preparingNs(Step step, long firstTaskNs) {
        Long firstHostOpNs = manifest.firstHostOpNs();
        if (index.basis == StepIndex.Basis.HOST_MARKERS) {
            return firstTaskNs - requireNonNull(step.marker).startNs();
        }
        if (index.basis == StepIndex.Basis.WHOLE_CAPTURE && firstHostOpNs != null) {
            return firstTaskNs - firstHostOpNs;
        }
        // Without host events, only the vendor's table knows it.
        return manifest.vendorSteps().stream()
                .filter(row -> Objects.equals(row.step(), step.label))
                .findFirst()
                .map(VendorStep::preparingNs)
                .orElse(null);
    }
}
