package dev.ridgeline.analysis;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.model.CommunicationGroup;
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
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Analyses every step and role span of one capture. */
public final class CaptureAnalysis {
    /** The steps and spans, and notes on what their figures leave out and which profiler setting would supply it. */
    public static final class Result {
        private final List<StepDetail> steps;
        private final List<RoleSpan> spans;
        final int otherRanges;
        final List<Note> notes;
        final @Nullable TuningRecord tuning;

        private Result(
                List<StepDetail> steps,
                List<RoleSpan> spans,
                int otherRanges,
                List<Note> notes,
                @Nullable TuningRecord tuning) {
            this.steps = steps;
            this.spans = spans;
            this.otherRanges = otherRanges;
            this.notes = notes;
            this.tuning = tuning;
        }

        public List<StepDetail> steps() {
            return steps;
        }

        public List<RoleSpan> spans() {
            return spans;
        }
    }

    /** Is shown every task once. */
    interface TaskVisitor {
        /** @param tally of the task's step; null if it is in none */
        void visit(TaskCursor task, StringTable strings, @Nullable Tally tally);
    }

    private final StoredCapture capture;
    private final Manifest manifest;
    private final Lens lens;
    private final StringTable strings;
    private final StepIndex index;
    private final SpanIndex spans;
    private final List<Tally> tallies;
    private final @Nullable GradientMarkers tuning;
    private final boolean spansAreSteps;
    private long tasksOutsideSteps;
    private long unlinkedKernels;

    /** The step of the task that is being added. */
    private @Nullable Tally current;

    private CaptureAnalysis(
            StoredCapture capture, Lens lens, Table<Marks> marks, TaskCursor task, StringTable strings) {
        this.capture = capture;
        this.manifest = capture.manifest();
        this.lens = lens;
        this.strings = strings;
        GradientMarkers markers = capture.gradientSummary()
                .map(summary -> new GradientMarkers(summary, strings))
                .orElse(null);
        index = new StepIndex(marks, task, strings, markers, manifest.source().step());
        // An eager profile has its own gradients, whatever lies beside it.
        tuning = index.isEager ? null : markers;
        Map<Integer, CommunicationGroup.Use> uses = new HashMap<>();
        IntFunction<CommunicationGroup.Use> useOfGroup = group -> uses.computeIfAbsent(
                group,
                unseen -> CommunicationGroup.useOf(
                        requireNonNullElse(strings.find(group), ""),
                        capture.manifest().groups()));
        boolean isGraph = index.basis == StepIndex.Basis.DEVICE_ITERATIONS || tuning != null;
        Function<Step, Tally> tallyOf = step -> new Tally(
                step,
                isGraph
                        ? new GraphPhases(step, tuning, lens.keepPieces())
                        : new EagerPhases(step, useOfGroup, lens.keepPieces()));
        tallies = index.steps.stream().map(tallyOf).toList();
        spans = new SpanIndex(
                capture, marks, strings, lens, span -> tallyOf.apply(new Step(index.labelAt(span), span)));
        String folderRole = manifest.source().role();
        if (lens.roles().isEmpty()) {
            spansAreSteps = folderRole == null
                    && index.basis == StepIndex.Basis.WHOLE_CAPTURE
                    && spans.chooseSteps(span -> span.isRole);
        } else {
            spansAreSteps = folderRole == null || !lens.roles().contains(folderRole);
            spans.chooseSteps(span -> spansAreSteps && lens.roles().contains(span.role));
        }
    }

    public static Result of(StoredCapture capture, Lens lens) {
        return of(capture, lens, (task, strings, tally) -> {});
    }

    static Result of(StoredCapture capture, Lens lens, TaskVisitor visitor) {
        if (capture.manifest().counts().kernels() == null) {
            return vendorsTable(capture.manifest(), lens);
        }
        try (Table<Tasks> tasks = capture.tasks(Access.STREAMED);
                Table<Marks> marks = capture.marks(Access.STREAMED);
                StringTable strings = capture.strings(Access.STREAMED)) {
            TaskCursor task = new TaskCursor(tasks);
            CaptureAnalysis analysis = new CaptureAnalysis(capture, lens, marks, task, strings);
            analysis.survey(task);
            analysis.addUp(task, visitor);
            return analysis.finish();
        }
    }

    private static Result vendorsTable(Manifest manifest, Lens lens) {
        List<StepDetail> steps = new ArrayList<>();
        String role = manifest.source().role();
        if (lens.roles().isEmpty() || (role != null && lens.roles().contains(role))) {
            manifest.vendorSteps()
                    .forEach(row -> steps.add(new StepDetail(
                            new StepSummary(
                                    new StepId(steps.size(), row.step(), null),
                                    null,
                                    StepFigures.of(row),
                                    BackwardFigures.NONE,
                                    null),
                            null,
                            null,
                            List.of(),
                            List.of(),
                            List.of())));
        }
        return new Result(steps, List.of(), 0, Shortfalls.ofVendorTable(), null);
    }

    private void survey(TaskCursor task) {
        long lastKernelStartNs = Long.MIN_VALUE;
        BitSet stepsWithKernels = new BitSet();
        Consumer<OpenSpan> show = span -> span.tally.phases.survey(task);
        for (task.rewind(); task.next(); ) {
            int step = stepOf(task);
            lastKernelStartNs = task.isKernel() ? task.startNs() : lastKernelStartNs;
            if (step != StepIndex.NONE) {
                tallies.get(step).phases.survey(task);
                stepsWithKernels.set(step, stepsWithKernels.get(step) || task.isKernel());
            }
            spans.forEachOf(task, show);
        }
        for (int at = 0; at < index.steps.size() && manifest.kernels() != Manifest.Kernels.WHOLE; at++) {
            Step step = index.steps.get(at);
            step.kernelsAreWhole =
                    step.marker == null || (stepsWithKernels.get(at) && lastKernelStartNs >= step.marker.endNs());
        }
        tallies.forEach(tally -> tally.phases.endSurvey());
        spans.spans.forEach(span -> span.tally.phases.endSurvey());
    }

    private void addUp(TaskCursor task, TaskVisitor visitor) {
        Coverage busy = new Coverage();
        Consumer<OpenSpan> add = span -> {
            // Before its call a role waits for the driver, which is not its host's doing.
            TimeSpan call = span.tally.step.marker;
            span.tally.add(
                    task,
                    busy.isEmpty()
                            ? Unknown.VALUE
                            : Math.max(busy.lastNs(), call == null ? Long.MIN_VALUE : call.startNs()));
            if (task.isKernel()) {
                span.microBatches.addKernel(task, SpanIndex.hostTimeOf(task));
            }
            current = span.isStep ? span.tally : current;
        };
        for (task.rewind(); task.next(); ) {
            int step = stepOf(task);
            current = step == StepIndex.NONE ? null : tallies.get(step);
            if (current != null) {
                current.add(task, busy.isEmpty() ? Unknown.VALUE : busy.lastNs());
            }
            spans.forEachOf(task, add);
            if (current == null) {
                tasksOutsideSteps++;
            } else if (task.isKernel() && task.get(Tasks.ISSUE_NS) == Unknown.VALUE) {
                unlinkedKernels++;
            }
            visitor.visit(task, strings, current);
            busy.add(task.startNs(), task.endNs());
        }
    }

    private int stepOf(TaskCursor task) {
        boolean placeable = manifest.kernels() != Manifest.Kernels.OFF_CLOCK
                || index.basis == StepIndex.Basis.WHOLE_CAPTURE
                || !task.isKernel();
        return placeable && !spansAreSteps ? index.stepOf(task) : StepIndex.NONE;
    }

    private Result finish() {
        Phases.Output output = new Phases.Output(strings, lens.shiftNs());
        List<RoleSpan> finished = new ArrayList<>();
        List<Unit> units = new ArrayList<>();
        for (OpenSpan open : spans.spans) {
            Phases.Result phases = open.tally.phases.finish(output);
            RoleSpan span = open.finish(phases, lens.shiftNs());
            if (span.host() != null || span.device() != null) {
                finished.add(span);
            } else {
                VendorOverlap.complete(span, capture, lens.shiftNs()).ifPresent(finished::add);
            }
            if (open.isStep) {
                units.add(new Unit(open.tally, open.role, () -> phases));
            }
        }
        if (!spansAreSteps) {
            tallies.forEach(tally -> units.add(new Unit(tally, null, () -> tally.phases.finish(output))));
        }
        List<StepDetail> steps = details(units);
        TuningRecord recorded = tuning == null
                ? null
                : new TuningRecord(
                        tuning.summary,
                        tallies.stream()
                                .filter(tally -> !tally.time.kernels.isEmpty())
                                .map(tally -> new TuningRecord.Round(tally.step.label, tally.step.gradientMarkers))
                                .toList());
        List<Note> notes = units.isEmpty() && spansAreSteps
                ? List.of()
                : Shortfalls.of(
                        steps,
                        index,
                        recorded,
                        lens.roles().isEmpty() ? tasksOutsideSteps : 0,
                        unlinkedKernels,
                        spansAreSteps || !finished.isEmpty());
        return new Result(steps, finished, spans.otherRanges, notes, recorded);
    }

    /** What stands for a step: one between markers, or a role's span. */
    private record Unit(Tally tally, @Nullable String role, Supplier<Phases.Result> phases) {}

    private List<StepDetail> details(List<Unit> units) {
        List<StepDetail> details = new ArrayList<>();
        long nextFirstNs = Unknown.VALUE;
        // Backwards, because a step's gap reaches to the next one that has tasks.
        for (int at = units.size() - 1; at >= 0; at--) {
            Unit unit = units.get(at);
            Step step = unit.tally.step;
            TimeSpan tasks = unit.tally.onDevice();
            StepFigures figures = null;
            if (tasks != null && step.kernelsAreWhole) {
                long gapNs = nextFirstNs == Unknown.VALUE ? 0 : Math.max(0, nextFirstNs - tasks.endNs());
                nextFirstNs = tasks.startNs();
                // Between the spans of one role the device runs the others.
                boolean hasGap = manifest.kernels() == Manifest.Kernels.WHOLE
                        && (!spansAreSteps || lens.roles().isEmpty());
                figures = unit.tally.time.figures(preparingNs(step, tasks.startNs()), hasGap ? gapNs : null);
            }
            if (figures != null || step.forwardAndBackward != null) {
                details.add(unit.tally.detail(
                        new StepId(at, step.label, unit.role), figures, unit.phases.get(), lens.shiftNs()));
            }
        }
        Collections.reverse(details);
        return details;
    }

    private @Nullable Long preparingNs(Step step, long firstTaskNs) {
        Long firstHostOpNs = manifest.firstHostOpNs();
        if (spansAreSteps || index.basis == StepIndex.Basis.HOST_MARKERS) {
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
