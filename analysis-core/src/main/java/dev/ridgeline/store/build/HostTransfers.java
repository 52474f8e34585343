package dev.ridgeline.store.build;

import dev.ridgeline.model.HostWork;
import dev.ridgeline.model.LinkKind;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.SliceKind;
import dev.ridgeline.model.SliceMeaning;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Makes collectives of the transfers of a job without a device: finds each one's call, its group and its true end. */
final class HostTransfers {
    /** A thread that runs nothing for this long has waited. */
    private static final long WAIT_NS = 200_000;

    private static final class Event {
        final PlacedSlice slice;
        final int lane;
        final long elements;
        final int context;
        /** For the call of a bucket: when the last gradient was copied back, and when the wait before that ended. */
        long lastCopyNs = Long.MAX_VALUE;

        long resumedNs;

        Event(PlacedSlice slice, int lane, long elements, int context) {
            this.slice = slice;
            this.lane = lane;
            this.elements = elements;
            this.context = context;
        }
    }

    private final List<Event> calls = new ArrayList<>();
    private final List<Event> transfers = new ArrayList<>();
    private int lane = Missing.INDEX;
    private int firstOpenCall;
    private long busyUntilNs;
    private long resumedNs;
    private long lastCopyNs = Missing.VALUE;
    private long recordingEndNs = Long.MIN_VALUE;

    /** Slices come lane by lane, in order of start. */
    void add(PlacedSlice slice, int sliceLane, int context, long elements) {
        if (sliceLane != lane || (lastCopyNs != Missing.VALUE && endsCopying(slice.tag.meaning()))) {
            closeBuckets();
            busyUntilNs = slice.startNs;
        }
        lane = sliceLane;
        HostWork work = slice.tag.hostWork();
        if (work == HostWork.CALL || work == HostWork.TRANSFER) {
            (work == HostWork.CALL ? calls : transfers).add(new Event(slice.copy(), lane, elements, context));
        } else if (work == HostWork.OPERATOR) {
            resumedNs = slice.startNs - busyUntilNs > WAIT_NS ? slice.startNs : resumedNs;
            busyUntilNs = Math.max(busyUntilNs, slice.endNs);
            lastCopyNs = slice.tag.meaning() == SliceMeaning.COPY_BACK ? slice.startNs : lastCopyNs;
        } else if (slice.tag.meaning() == SliceMeaning.STEP) {
            recordingEndNs = Math.max(recordingEndNs, slice.endNs);
        }
    }

    /** A transfer takes the oldest free call of its size, since a group's workers keep the order of the calls. */
    void finish(TaskTableWriter tasks, LinkTableWriter links, WorkerGroups groups) throws IOException {
        closeBuckets();
        Set<Integer> callers = calls.stream().map(call -> call.lane).collect(Collectors.toSet());
        groups.assign(transfers.stream()
                .map(transfer -> transfer.lane)
                .distinct()
                .filter(worker -> !callers.contains(worker))
                .toList());
        Comparator<Event> byStart = Comparator.comparingLong(event -> event.slice.startNs);
        calls.sort(byStart);
        transfers.sort(byStart);
        Map<Long, ArrayDeque<Event>> free = new HashMap<>();
        int next = 0;
        long linkKey = Long.MIN_VALUE;
        for (Event transfer : transfers) {
            PlacedSlice slice = transfer.slice;
            for (; next < calls.size() && calls.get(next).slice.startNs <= slice.startNs; next++) {
                free.computeIfAbsent(calls.get(next).elements, unseen -> new ArrayDeque<>())
                        .add(calls.get(next));
            }
            Event ofItsSize =
                    free.getOrDefault(transfer.elements, new ArrayDeque<>()).poll();
            // One call can make several transfers of another size.
            Event call = ofItsSize != null || next == 0 ? ofItsSize : calls.get(next - 1);
            if (call != null) {
                slice.endNs = trueEndNs(slice, call);
                linkKey++;
                links.addEnd(LinkKind.ISSUE, linkKey, false, 0, call.slice, false, call.context, null);
                links.addEnd(LinkKind.ISSUE, linkKey, true, 0, slice, false, 0, null);
            }
            tasks.add(slice, SliceKind.COLLECTIVE, groups.of(transfer.lane));
        }
    }

    /** A worker wakes the waiting thread first, and may get to close its own event only much later. */
    private long trueEndNs(PlacedSlice transfer, Event call) {
        long endNs = transfer.endNs <= call.lastCopyNs
                ? transfer.endNs
                : call.resumedNs > transfer.startNs ? call.resumedNs : call.lastCopyNs;
        return Math.max(transfer.startNs, recordingEndNs > transfer.startNs ? Math.min(endNs, recordingEndNs) : endNs);
    }

    private static boolean endsCopying(SliceMeaning meaning) {
        return meaning == SliceMeaning.OPTIMIZER
                || meaning == SliceMeaning.STEP
                || meaning == SliceMeaning.FORWARD_CALL
                || meaning == SliceMeaning.BACKWARD_NODE;
    }

    private void closeBuckets() {
        for (Event call : calls.subList(firstOpenCall, calls.size())) {
            if (lastCopyNs != Missing.VALUE
                    && call.slice.startNs < lastCopyNs
                    && SliceMeaning.BACKWARD_NODE.isIn(call.context)) {
                call.lastCopyNs = lastCopyNs;
                call.resumedNs = Math.min(resumedNs, lastCopyNs);
            }
        }
        firstOpenCall = calls.size();
        lastCopyNs = Missing.VALUE;
    }
}
