package dev.ridgeline.analysis.iterations;

import dev.ridgeline.analysis.scan.IntervalUnion;
import dev.ridgeline.analysis.scan.MarkCursor;
import dev.ridgeline.analysis.scan.TaskCursor;
import dev.ridgeline.analysis.steps.InferredStep;
import dev.ridgeline.analysis.steps.StepMarks;
import dev.ridgeline.model.BinarySearch;
import dev.ridgeline.model.SliceMeaning;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.store.arrow.ArrowTable;
import dev.ridgeline.store.tables.Marks;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes steps of what repeats in a capture that has no step markers. */
public final class StepInference {
    public final List<StepMarks> steps = new ArrayList<>();

    /** Whether the steps' markers are times on the host, as those of recorded steps are, or on the device. */
    public boolean onHost = true;

    private final @Nullable String wholeLabel;

    /** @param wholeLabel the step that the capture's folder names */
    public StepInference(@Nullable String wholeLabel) {
        this.wholeLabel = wholeLabel;
    }

    /** In training, a step ends with its optimizer, however many micro-batches repeat before it. */
    public void addTrainingSteps(ArrowTable<Marks> marks, TimeSpan whole) {
        LongArrayList boundsNs = LongArrayList.of(whole.startNs());
        boolean sawBackward = false;
        for (MarkCursor mark = new MarkCursor(marks); mark.next(); ) {
            sawBackward |= mark.meaning() == SliceMeaning.BACKWARD_NODE;
            if (mark.meaning() == SliceMeaning.OPTIMIZER && sawBackward) {
                boundsNs.add(mark.span().endNs());
                sawBackward = false;
            } else if (mark.meaning() == SliceMeaning.OPTIMIZER && boundsNs.size() > 1) {
                boundsNs.add(Math.max(boundsNs.popLong(), mark.span().endNs()));
            }
        }
        if (boundsNs.size() > 1) {
            boundsNs.add(Math.max(whole.endNs(), sawBackward ? boundsNs.topLong() : boundsNs.popLong()));
            IntStream.range(1, boundsNs.size())
                    .forEach(end -> add(boundsNs.getLong(end - 1), boundsNs.getLong(end), InferredStep.ITERATION));
        }
    }

    /**
     * Adds the iterations of each window in which some repeat, and returns those windows.
     *
     * @param windows on the host, in order, and apart
     */
    public Set<TimeSpan> addIterations(TaskCursor task, List<TimeSpan> windows, boolean generatesText) {
        long[] startsNs = windows.stream().mapToLong(TimeSpan::startNs).toArray();
        List<Window> all = windows.stream().map(Window::new).toList();
        Consumer<BiConsumer<Window, TaskCursor>> scan = action -> {
            for (task.rewind(); task.next(); ) {
                int index = BinarySearch.firstAbove(startsNs, startsNs.length, task.hostTimeNs()) - 1;
                if (index >= 0 && windows.get(index).contains(task.hostTimeNs())) {
                    action.accept(all.get(index), task);
                }
            }
        };
        scan.accept((window, each) -> window.kernels.add(each));
        all.forEach(window -> window.starts = IterationFinder.startsOf(window.kernels));
        scan.accept(Window::noteTimes);
        List<Window> found = all.stream()
                .filter(window -> window.starts.length > 1 && !window.repeatsOnlyLayers())
                .toList();
        onHost = found.stream().allMatch(window -> window.isLinked);
        found.forEach(window -> addStepsOf(window, generatesText));
        return found.stream().map(window -> window.span).collect(Collectors.toSet());
    }

    private void addStepsOf(Window window, boolean generatesText) {
        Optional<BitSet> prefills = InferencePhases.of(window.kernels, window.starts, generatesText);
        LongArrayList boundsNs = onHost ? window.hostNs : window.deviceNs;
        boundsNs.set(0, onHost ? window.span.startNs() : window.onDevice.firstNs());
        boundsNs.add(onHost ? window.span.endNs() : window.onDevice.lastNs() + 1);
        for (int index = 0; index < window.starts.length; index++) {
            add(
                    boundsNs.getLong(index),
                    boundsNs.getLong(index + 1),
                    prefills.isEmpty()
                            ? InferredStep.ITERATION
                            : prefills.get().get(index) ? InferredStep.PREFILL : InferredStep.DECODE);
        }
    }

    private void add(long startNs, long endNs, InferredStep kind) {
        StepMarks step = new StepMarks(
                (wholeLabel == null ? "" : wholeLabel + ".") + (steps.size() + 1), new TimeSpan(startNs, endNs));
        step.inferred = kind;
        steps.add(step);
    }

    /** The tasks that the host sent in one stretch of time. */
    private static final class Window {
        final TimeSpan span;
        final KernelSequence kernels = new KernelSequence();
        final IntervalUnion onDevice = new IntervalUnion();
        final LongArrayList hostNs = new LongArrayList();
        final LongArrayList deviceNs = new LongArrayList();
        int[] starts = new int[0];
        boolean isLinked = true;
        private boolean cutsALaunch;
        private int place;

        Window(TimeSpan span) {
            this.span = span;
        }

        /** One launch replays one graph. Unless tokens are picked in it, what repeats there is the model's layers. */
        boolean repeatsOnlyLayers() {
            return cutsALaunch && !kernels.has(SliceMeaning.TOKEN_CHOICE);
        }

        void noteTimes(TaskCursor task) {
            onDevice.add(task.startNs(), task.endNs());
            if (task.isKernel() && hostNs.size() < starts.length && starts[hostNs.size()] == place) {
                cutsALaunch |= !hostNs.isEmpty() && task.isLinked() && task.hostTimeNs() == hostNs.topLong();
                isLinked &= hostNs.isEmpty() || (task.isLinked() && task.hostTimeNs() > hostNs.topLong());
                hostNs.add(task.hostTimeNs());
                deviceNs.add(task.startNs());
            }
            place += task.isKernel() ? 1 : 0;
        }
    }
}
