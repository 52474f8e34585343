package dev.ridgeline.analysis.capture;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.analysis.backward.EagerPhaseAnalysis;
import dev.ridgeline.analysis.backward.GradientTuningTrace;
import dev.ridgeline.analysis.backward.GraphPhaseAnalysis;
import dev.ridgeline.analysis.backward.PhaseAnalysis;
import dev.ridgeline.analysis.scan.IntervalUnion;
import dev.ridgeline.analysis.scan.TaskCursor;
import dev.ridgeline.analysis.steps.GradientMarkerReader;
import dev.ridgeline.analysis.steps.StepFigures;
import dev.ridgeline.analysis.steps.StepId;
import dev.ridgeline.analysis.steps.StepIndex;
import dev.ridgeline.analysis.steps.StepMarks;
import dev.ridgeline.model.CommunicationGroup;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.Note;
import dev.ridgeline.model.RoleMap;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.model.VendorStep;
import dev.ridgeline.store.Manifest;
import dev.ridgeline.store.StoredCapture;
import dev.ridgeline.store.StringTable;
import dev.ridgeline.store.arrow.AccessMode;
import dev.ridgeline.store.arrow.ArrowTable;
import dev.ridgeline.store.tables.CaptureTable;
import dev.ridgeline.store.tables.Marks;
import dev.ridgeline.store.tables.Tasks;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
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
    public record Result(
            List<StepDetail> steps,
            List<RoleSpan> spans,
            int otherRanges,
            List<Note> notes,
            @Nullable GradientTuningTrace tuning) {}

    private final StoredCapture capture;
    private final Manifest manifest;
    private final AnalysisOptions options;
    private final StringTable strings;
    private final StepIndex index;
    private final RoleSpanIndex spans;
    private final List<TaskTimeTotals> stepTotals;
    private final @Nullable GradientMarkerReader tuning;
    private final boolean spansAreSteps;
    private final UnmarkedSteps unmarked;
    private long tasksOutsideSteps;
    private long unlinkedKernels;
    private boolean sawCollective;

    /** The step of the task that is being added. */
    private @Nullable TaskTimeTotals current;

    private CaptureAnalysis(
            StoredCapture capture,
            AnalysisOptions options,
            ArrowTable<Marks> marks,
            TaskCursor task,
            StringTable strings) {
        this.capture = capture;
        this.manifest = capture.manifest();
        this.options = options;
        this.strings = strings;
        GradientMarkerReader markers = capture.gradientSummary()
                .map(summary -> new GradientMarkerReader(summary, strings))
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
        Function<StepMarks, TaskTimeTotals> totalsOf = step -> new TaskTimeTotals(
                step,
                isGraph
                        ? new GraphPhaseAnalysis(step, tuning, options.keepPieces())
                        : new EagerPhaseAnalysis(step, useOfGroup, options.keepPieces()));

        spans = new RoleSpanIndex(
                capture, marks, strings, options, span -> totalsOf.apply(new StepMarks(index.labelAt(span), span)));
        String folderRole = manifest.source().role();
        if (options.roles().isEmpty()) {
            spansAreSteps = folderRole == null
                    && index.basis == StepIndex.Basis.WHOLE_CAPTURE
                    && spans.chooseSteps(span -> span.isRole);
        } else {
            spansAreSteps = folderRole == null || !options.roles().contains(folderRole);
            spans.chooseSteps(span -> spansAreSteps && options.roles().contains(span.role));
        }
        unmarked = new UnmarkedSteps(manifest, index, spans, spansAreSteps);
        if (options.inferSteps()) {
            unmarked.infer(marks, task);
        }
        stepTotals = index.steps.stream().map(totalsOf).toList();
    }

    public static Result of(StoredCapture capture, AnalysisOptions options) {
        return of(capture, options, (task, strings, totals) -> {});
    }

    /** Also shows every task to the visitor. */
    public static Result of(StoredCapture capture, AnalysisOptions options, TaskVisitor visitor) {
        return hasTasks(capture)
                ? scan(capture, options, visitor, CaptureAnalysis::finish)
                : VendorSteps.of(capture, options);
    }

    /** Only shows every task to the visitor, which saves putting the steps' results together. */
    public static void visit(StoredCapture capture, AnalysisOptions options, TaskVisitor visitor) {
        if (hasTasks(capture)) {
            scan(capture, options, visitor, Function.identity());
        }
    }

    private static boolean hasTasks(StoredCapture capture) {
        return capture.manifest().counts().kernels() != null;
    }

    private static <T> T scan(
            StoredCapture capture, AnalysisOptions options, TaskVisitor visitor, Function<CaptureAnalysis, T> ending) {
        try (ArrowTable<Tasks> tasks = capture.open(CaptureTable.TASKS, AccessMode.STREAMED);
                ArrowTable<Marks> marks = capture.open(CaptureTable.MARKS, AccessMode.STREAMED);
                StringTable strings = capture.strings(AccessMode.STREAMED)) {
            TaskCursor task = new TaskCursor(tasks, capture);
            CaptureAnalysis analysis = new CaptureAnalysis(capture, options, marks, task, strings);
            analysis.prescan(task);
            analysis.addUp(task, visitor);
            return ending.apply(analysis);
        }
    }

    private void prescan(TaskCursor task) {
        long lastKernelStartNs = Long.MIN_VALUE;
        BitSet stepsWithKernels = new BitSet();
        Consumer<RoleSpanBuilder> show = span -> span.totals.phases.prescan(task);
        for (task.rewind(); task.next(); ) {
            int step = stepOf(task);
            lastKernelStartNs = task.isKernel() ? task.startNs() : lastKernelStartNs;
            if (step != StepIndex.NONE) {
                stepTotals.get(step).phases.prescan(task);
                stepsWithKernels.set(step, stepsWithKernels.get(step) || task.isKernel());
            }
            spans.forEachOf(task, show);
        }
        for (int at = 0; at < index.steps.size() && manifest.kernels() != Manifest.Kernels.WHOLE; at++) {
            StepMarks step = index.steps.get(at);
            step.kernelsAreWhole =
                    step.marker == null || (stepsWithKernels.get(at) && lastKernelStartNs >= step.marker.endNs());
        }
        stepTotals.forEach(totals -> totals.phases.endPrescan());
        spans.spans.forEach(span -> span.totals.phases.endPrescan());
    }

    private void addUp(TaskCursor task, TaskVisitor visitor) {
        IntervalUnion busy = new IntervalUnion();
        Consumer<RoleSpanBuilder> add = span -> {
            // Before its call a role waits for the driver, which is not its host's doing.
            TimeSpan call = span.totals.step.marker;
            span.totals.add(
                    task,
                    busy.isEmpty()
                            ? Missing.VALUE
                            : Math.max(busy.lastNs(), call == null ? Long.MIN_VALUE : call.startNs()));
            if (task.isKernel()) {
                span.microBatches.addKernel(task, task.hostTimeNs());
            }
            current = span.isStep ? span.totals : current;
        };
        TaskTimeTotals previous = null;
        for (task.rewind(); task.next(); ) {
            int step = stepOf(task);
            current = step == StepIndex.NONE ? null : stepTotals.get(step);
            if (current != null) {
                // The idle time before a step's first task is in the gap of the step before, and counts there.
                boolean isFirst = current.time.all.isEmpty();
                if (isFirst && previous != null && !current.step.followsHole) {
                    previous.idle.add(task, busy.lastNs());
                }
                current.add(task, busy.isEmpty() || isFirst ? Missing.VALUE : busy.lastNs());
                previous = current;
            } else if (spansAreSteps) {
                previous = null;
            }
            spans.forEachOf(task, add);
            if (current == null) {
                tasksOutsideSteps++;
            } else if (task.isKernel() && task.issueNs() == Missing.VALUE) {
                unlinkedKernels++;
            }
            sawCollective |= !task.isKernel();
            visitor.visit(task, strings, current);
            busy.add(task.startNs(), task.endNs());
        }
    }

    private int stepOf(TaskCursor task) {
        boolean placeable = manifest.kernels() != Manifest.Kernels.OFF_CLOCK
                || index.basis == StepIndex.Basis.WHOLE_CAPTURE
                || !task.isKernel();
        return placeable && (!spansAreSteps || unmarked.areInferred()) ? index.stepOf(task) : StepIndex.NONE;
    }

    private Result finish() {
        PhaseAnalysis.Output output = new PhaseAnalysis.Output(strings, options.shiftNs());
        List<RoleSpan> finished = new ArrayList<>();
        List<StepOrRoleSpan> units = new ArrayList<>();
        for (RoleSpanBuilder open : spans.spans) {
            PhaseAnalysis.Result phases = open.totals.phases.finish(output);
            RoleSpan span = open.finish(phases, options.shiftNs());
            if (span.host() != null || span.device() != null) {
                finished.add(span);
            } else {
                VendorOverlapLanes.complete(span, capture, options.shiftNs()).ifPresent(finished::add);
            }
            if (open.isStep) {
                units.add(new StepOrRoleSpan(open.totals, open.role, () -> phases));
            }
        }
        if (!spansAreSteps || unmarked.areInferred()) {
            String role = spansAreSteps ? RoleMap.ROLLOUT : null;
            stepTotals.forEach(
                    totals -> units.add(new StepOrRoleSpan(totals, role, () -> totals.phases.finish(output))));
        }
        if (spansAreSteps && unmarked.areInferred()) {
            units.sort(Comparator.comparingLong(
                    unit -> requireNonNull(unit.totals.step.marker).startNs()));
        }
        List<StepDetail> steps = details(units);
        GradientTuningTrace recorded = tuning == null
                ? null
                : new GradientTuningTrace(
                        tuning.summary,
                        stepTotals.stream()
                                .filter(totals -> !totals.time.kernels.isEmpty())
                                .map(totals ->
                                        new GradientTuningTrace.Round(totals.step.label, totals.step.gradientMarkers))
                                .toList());
        List<Note> notes = units.isEmpty() && spansAreSteps
                ? List.of()
                : MissingDataWarnings.of(
                        steps,
                        index,
                        recorded,
                        options.roles().isEmpty() ? tasksOutsideSteps : 0,
                        unlinkedKernels,
                        unmarked.notes());
        return new Result(
                steps,
                finished,
                spans.otherRanges,
                Lists.concat(notes, MissingDataWarnings.ofCommunication(manifest, sawCollective)),
                recorded);
    }

    /** What stands for a step: one between markers, or a role's span. */
    private record StepOrRoleSpan(
            TaskTimeTotals totals, @Nullable String role, Supplier<PhaseAnalysis.Result> phases) {}

    private List<StepDetail> details(List<StepOrRoleSpan> units) {
        List<StepDetail> details = new ArrayList<>();
        long nextFirstNs = Missing.VALUE;
        boolean beforeHole = false;
        // Backwards, because a step's gap reaches to the next one that has tasks.
        for (int at = units.size() - 1; at >= 0; at--) {
            StepOrRoleSpan unit = units.get(at);
            StepMarks step = unit.totals.step;
            TimeSpan tasks = unit.totals.onDevice();
            StepFigures figures = null;
            if (tasks != null && step.kernelsAreWhole) {
                long gapNs = nextFirstNs == Missing.VALUE ? 0 : Math.max(0, nextFirstNs - tasks.endNs());
                nextFirstNs = tasks.startNs();
                // Between the spans of one role the device runs the others.
                boolean hasGap = !beforeHole
                        && manifest.kernels() == Manifest.Kernels.WHOLE
                        && (!spansAreSteps
                                || (step.inferred == null ? options.roles().isEmpty() : adjoinsNext(units, at)));
                figures = unit.totals.time.figures(preparingNs(step, tasks.startNs()), hasGap ? gapNs : null);
                beforeHole = step.followsHole;
            }
            if (figures != null || step.forwardAndBackward != null) {
                details.add(unit.totals.detail(
                        new StepId(at, step.label, unit.role, step.inferred),
                        figures,
                        unit.phases.get(),
                        options.shiftNs()));
            }
        }
        Collections.reverse(details);
        return details;
    }

    /** As the iterations of one rollout do. */
    private static boolean adjoinsNext(List<StepOrRoleSpan> units, int at) {
        return at + 1 < units.size()
                && requireNonNull(units.get(at + 1).totals.step.marker).startNs()
                        == requireNonNull(units.get(at).totals.step.marker).endNs();
    }

    private @Nullable Long preparingNs(StepMarks step, long firstTaskNs) {
        if (step.inferred != null) {
            return null;
        }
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
