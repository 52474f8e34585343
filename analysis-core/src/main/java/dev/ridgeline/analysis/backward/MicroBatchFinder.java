package dev.ridgeline.analysis.backward;

import dev.ridgeline.analysis.backward.PhaseSpan.Phase;
import dev.ridgeline.analysis.scan.IntervalUnion;
import dev.ridgeline.analysis.scan.TaskCursor;
import dev.ridgeline.model.BinarySearch;
import dev.ridgeline.model.SliceMeaning;
import dev.ridgeline.model.TimeSpan;
import it.unimi.dsi.fastutil.objects.ObjectArrayList;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A span's forward and backward micro-batches. A model's forward calls and Megatron's layer ranges tell them exactly;
 * without those, each change of phase begins one.
 */
public final class MicroBatchFinder {
    private static final class Window {
        final Phase phase;
        final IntervalUnion kernels = new IntervalUnion();
        TimeSpan host;
        int layers;
        /** Whether only its start is known so far, so that it lasts to the end of the span. */
        boolean isOpen;

        Window(Phase phase, TimeSpan host) {
            this.phase = phase;
            this.host = host;
        }
    }

    private final ObjectArrayList<Window> windows = new ObjectArrayList<>();
    private final Deque<Window> awaitingBackward = new ArrayDeque<>(0);
    private long[] startsNs = new long[0];
    private int layersToCome;
    private long backwardUntilNs = Long.MIN_VALUE;

    /** Marks come in order of start. */
    public void addMark(SliceMeaning meaning, TimeSpan host) {
        if (meaning == SliceMeaning.BACKWARD_NODE) {
            backwardUntilNs = Math.max(backwardUntilNs, host.endNs());
        }
        Window last = windows.isEmpty() ? null : windows.top();
        boolean endsForward = meaning == SliceMeaning.FORWARD_START
                || meaning == SliceMeaning.BACKWARD_NODE
                || meaning == SliceMeaning.OPTIMIZER;
        if (last != null && last.isOpen && endsForward) {
            last.host = new TimeSpan(last.host.startNs(), host.startNs());
            last.isOpen = false;
        }
        if (meaning == SliceMeaning.FORWARD_START && host.startNs() >= backwardUntilNs) {
            windows.add(new Window(Phase.FORWARD, host));
            windows.top().isOpen = true;
        }
        // A forward call under a backward node only recomputes activations.
        if (meaning == SliceMeaning.LAYER
                || (meaning == SliceMeaning.FORWARD_CALL && host.startNs() >= backwardUntilNs)) {
            addCall(meaning, host);
        }
    }

    private void addCall(SliceMeaning meaning, TimeSpan host) {
        Window last = windows.isEmpty() ? null : windows.top();
        if (last != null && last.phase == Phase.FORWARD && last.host.contains(host.startNs())) {
            last.layers += meaning == SliceMeaning.LAYER ? 1 : 0;
        } else if (meaning == SliceMeaning.FORWARD_CALL) {
            windows.add(new Window(Phase.FORWARD, host));
            awaitingBackward.add(windows.top());
            layersToCome = 0;
        } else if (last != null && layersToCome > 0) {
            last.host = last.host.spanning(host);
            layersToCome--;
        } else if (!awaitingBackward.isEmpty()) {
            // A layer outside any block is recomputed in backward, which has as many as the oldest open forward.
            layersToCome = awaitingBackward.remove().layers - 1;
            windows.add(new Window(Phase.BACKWARD, host));
        }
    }

    public void addKernel(TaskCursor task, long hostNs) {
        if (startsNs.length != windows.size()) {
            startsNs =
                    windows.stream().mapToLong(window -> window.host.startNs()).toArray();
        }
        int index = BinarySearch.firstAbove(startsNs, startsNs.length, hostNs) - 1;
        if (index >= 0 && (windows.get(index).isOpen || windows.get(index).host.contains(hostNs))) {
            windows.get(index).kernels.add(task.startNs(), task.endNs());
        }
    }

    /** @param passes on the capture's own clock */
    public List<PhaseSpan> finish(List<PhaseSpan> passes) {
        Set<Phase> marked = windows.stream().map(window -> window.phase).collect(Collectors.toSet());
        return Stream.concat(
                        windows.stream()
                                .map(window -> new PhaseSpan(
                                        window.phase,
                                        window.kernels.isEmpty()
                                                ? window.host
                                                : new TimeSpan(window.kernels.firstNs(), window.kernels.lastNs()),
                                        window.kernels.busyNs())),
                        passes.stream()
                                .filter(pass -> pass.phase() != Phase.OPTIMIZER && !marked.contains(pass.phase())))
                .sorted(Comparator.comparingLong(pass -> pass.span().startNs()))
                .toList();
    }
}
