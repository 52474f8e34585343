package dev.ridgeline.analysis.kernels;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.analysis.backward.PhaseSpan;
import dev.ridgeline.analysis.capture.CaptureAnalysis;
import dev.ridgeline.analysis.capture.TaskTimeTotals;
import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.analysis.scan.TaskCursor;
import dev.ridgeline.attribution.KernelReader;
import dev.ridgeline.model.KernelMetrics;
import dev.ridgeline.model.KernelWork;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.SliceMeaning;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.store.StoredCapture;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.store.StringTable;
import dev.ridgeline.store.tables.Tasks;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The first chosen steps of one capture, task by task, for rules that look at each kernel and at its neighbours. */
public final class KernelSample {
    /** A further step is begun only below half of this. */
    private static final int MOST_TASKS = 60_000;

    /**
     * A kernel or a collective.
     *
     * @param type its name where the type was not recorded
     * @param op the innermost op that issued it; {@link Missing#INDEX} if none is linked
     * @param step its number within the sample
     * @param isLaunched whether its launch call is known
     */
    public record Task(
            int slice,
            TimeSpan span,
            boolean isKernel,
            String type,
            @Nullable String shapes,
            WorkMeter.Measured measured,
            int op,
            int step,
            PhaseSpan.@Nullable Phase phase,
            SliceMeaning meaning,
            boolean isLaunched,
            Wait idleBefore) {
        public long durationNs() {
            return span.durationNs();
        }

        public KernelMetrics metrics() {
            return measured.metrics();
        }

        /** Against the best rate of its family and precision, with no more FLOPs a call. Negative where it is quicker than its row's mean. */
        public long lostNs() {
            KernelWork work = metrics().work();
            return work == null
                    ? 0
                    : durationNs() - Math.round(requireNonNull(measured.row()).bestNs((double) work.flops()));
        }
    }

    /** For how long the device waited for the host before a task, and how much of that in the task's launch call. */
    public record Wait(long hostNs, long launchNs) {
        private static final Wait NONE = new Wait(0, 0);
    }

    public final StoredRun.Member member;
    public final KernelReader reader;
    /** By start. */
    public final List<Task> tasks = new ArrayList<>();

    public final Optional<ChipPeak> peak;

    private final WorkMeter meter;
    private final Map<TaskTimeTotals, Integer> steps = new HashMap<>();
    private final Int2ObjectMap<String> names = new Int2ObjectOpenHashMap<>();
    private long busyUntilNs = Missing.VALUE;
    private long sampledNs;
    private long chosenNs;

    public KernelSample(RunAnalysis run, StoredRun.Member member) {
        this.member = member;
        StoredCapture capture = member.open();
        meter = new WorkMeter(capture);
        reader = meter.reader;
        CaptureAnalysis.visit(capture, run.optionsFor(member), (task, strings, step) -> {
            if (step != null && run.includesStep(member, step.step.label)) {
                chosenNs += task.isKernel() ? task.get(Tasks.DURATION_NS) : 0;
                if (tasks.size() < (steps.containsKey(step) ? MOST_TASKS : MOST_TASKS / 2)) {
                    add(task, strings, step);
                }
            }
            busyUntilNs = Math.max(busyUntilNs, task.endNs());
        });
        peak = meter.finish();
    }

    /** How many times the sample the capture's chosen steps are. */
    public double scale() {
        return sampledNs == 0 ? 1 : (double) chosenNs / (double) sampledNs;
    }

    public int stepCount() {
        return steps.size();
    }

    private void add(TaskCursor task, StringTable strings, TaskTimeTotals step) {
        boolean isFirst = !steps.containsKey(step);
        int type = task.getInt(Tasks.OPERATOR_TYPE);
        int shapes = task.getInt(Tasks.SHAPES);
        sampledNs += task.isKernel() ? task.get(Tasks.DURATION_NS) : 0;
        tasks.add(new Task(
                task.getInt(Tasks.SLICE),
                new TimeSpan(task.startNs(), task.endNs()),
                task.isKernel(),
                names.computeIfAbsent(type == Missing.INDEX ? task.getInt(Tasks.NAME) : type, strings::get),
                shapes == Missing.INDEX ? null : names.computeIfAbsent(shapes, strings::get),
                task.isKernel() ? meter.measure(task, true) : WorkMeter.NOTHING,
                reader.opOf(task),
                steps.computeIfAbsent(step, unseen -> steps.size()),
                task.isUnder(SliceMeaning.BACKWARD_NODE) ? PhaseSpan.Phase.BACKWARD : step.phases.phaseOf(task),
                task.meaning(),
                task.get(Tasks.LAUNCH_NS) != Missing.VALUE,
                isFirst ? Wait.NONE : waitBefore(task)));
    }

    private Wait waitBefore(TaskCursor task) {
        long sentNs = Math.min(task.sentNs(), task.startNs());
        if (sentNs <= busyUntilNs) {
            return Wait.NONE;
        }
        long launchNs = task.get(Tasks.LAUNCH_NS);
        return new Wait(
                sentNs - busyUntilNs,
                launchNs == Missing.VALUE ? 0 : Math.max(0, sentNs - Math.max(launchNs, busyUntilNs)));
    }
}
