package dev.ridgeline.analysis.ranks;

import dev.ridgeline.analysis.collectives.CollectiveCall;
import dev.ridgeline.analysis.collectives.GroupKey;
import dev.ridgeline.model.BinarySearch;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * How much sooner one capture would have ended with some waiting taken out of its collectives. The sum of the waits
 * does not tell: a wait beside computing costs nothing, unless it delays the collectives that are queued behind it.
 *
 * <p>Every task keeps its distance to what it followed. A kernel follows the kernel before it, or a collective that the
 * device stood idle for. A collective follows the kernels launched before it, or the collective that it was queued behind.
 */
final class WaitFreeReplay {
    /** A task that starts within this time of another's end was waiting for it. */
    private static final long HANDOVER_NS = 50_000;

    /** @param savedNs how much earlier it ends in the replay */
    private record Ended(long endNs, long savedNs) {
        long replayedNs() {
            return endNs - savedNs;
        }
    }

    private final PriorityQueue<Ended> running = new PriorityQueue<>(Comparator.comparingLong(Ended::endNs));
    private final Map<GroupKey, Ended> lastOfGroup = new HashMap<>();
    private @Nullable Ended lastEnded;

    // For each kernel so far, the latest host time and end among it and those before it, and what it saves.
    private final LongArrayList hostNs = new LongArrayList();
    private final LongArrayList endsNs = new LongArrayList();
    private final LongArrayList savedNs = new LongArrayList();

    private long recordedEndNs = Long.MIN_VALUE;
    private long replayedEndNs = Long.MIN_VALUE;

    /** Kernels and collectives come in order of start. */
    void addKernel(long startNs, long endNs, long sentNs) {
        Ended collective = endedBy(startNs);
        boolean isFirst = endsNs.isEmpty();
        long idleSinceNs = isFirst ? startNs : endsNs.topLong();
        long saved = isFirst ? 0 : savedNs.topLong();
        if (collective != null
                && collective.endNs > idleSinceNs
                && startNs - collective.endNs <= Math.max(HANDOVER_NS, collective.endNs - idleSinceNs)) {
            saved = Math.min(collective.savedNs, saved + collective.endNs - idleSinceNs);
        }
        hostNs.add(isFirst ? sentNs : Math.max(sentNs, hostNs.topLong()));
        endsNs.add(Math.max(endNs, idleSinceNs));
        savedNs.add(saved);
        noteEnd(endNs, saved);
    }

    void addCollective(CollectiveCall call, long removedNs) {
        Ended before = endedBy(call.startNs());
        int kernel = BinarySearch.firstAbove(hostNs.elements(), hostNs.size(), call.hostNs()) - 1;
        long saved = kernel < 0 ? 0 : savedNs.getLong(kernel);
        long readyNs = kernel < 0 ? call.startNs() : endsNs.getLong(kernel);
        // The host's time counts only where it is known, and the host was not just waiting for the collective before.
        if (before != null
                && before.endNs > readyNs
                && call.startNs() - before.endNs <= Math.max(HANDOVER_NS, (before.endNs - readyNs) / 2)) {
            long sentNs = call.hostNs() < before.endNs ? Math.max(readyNs, call.hostNs()) : readyNs;
            saved = Math.min(before.savedNs, saved + before.endNs - sentNs);
        }
        Ended ofGroup = lastOfGroup.get(call.key().group());
        if (ofGroup != null && ofGroup.endNs <= call.startNs()) {
            saved = Math.min(saved, call.startNs() - ofGroup.replayedNs());
        }
        Ended ended = new Ended(call.endNs(), saved + removedNs);
        running.add(ended);
        lastOfGroup.put(call.key().group(), ended);
        noteEnd(ended.endNs, ended.savedNs);
    }

    long savedNs() {
        return Math.max(0, recordedEndNs - replayedEndNs);
    }

    /** The collective that ended last by then. */
    private @Nullable Ended endedBy(long timeNs) {
        while (!running.isEmpty() && running.element().endNs <= timeNs) {
            lastEnded = running.remove();
        }
        return lastEnded;
    }

    private void noteEnd(long endNs, long saved) {
        recordedEndNs = Math.max(recordedEndNs, endNs);
        replayedEndNs = Math.max(replayedEndNs, endNs - saved);
    }
}
