package dev.ridgeline.store.build;

import dev.ridgeline.batch.EventBatch.BeginOrEnd;
import dev.ridgeline.batch.EventBatch.Slice;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.Note;
import dev.ridgeline.store.spill.RecordCursor;
import dev.ridgeline.store.spill.RecordSorter;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.WarningCode;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Joins the begin and end events of a source into slices. An end closes the latest open begin with its lane and key.
 * Halves with a global id that are left over are then paired across processes.
 */
final class BeginEndPairing {
    /** Where a half that is left over keeps its lane, while it is sorted with those of all lanes. */
    private static final int OWN_LANE = BeginOrEnd.IS_GLOBAL;

    private final RecordSorter slices;
    private final RecordSorter endArguments;
    private final long lastNs;
    private final ArrayDeque<long[]> open = new ArrayDeque<>();
    /** Null in the second round. */
    private @Nullable RecordSorter leftOver;

    private long unended;
    private long unbegun;
    boolean hasEndArguments;

    /** @param lastNs the source's latest time, at which a slice that never ends is cut off */
    BeginEndPairing(RecordSorter slices, RecordSorter endArguments, long lastNs) {
        this.slices = slices;
        this.endArguments = endArguments;
        this.lastNs = lastNs;
    }

    List<Note> pair(RecordCursor halves, SpillSpace spillSpace) throws IOException {
        try (RecordSorter global = spillSpace.sorter(BeginOrEnd.WIDTH, Slice.LABEL)) {
            leftOver = global;
            pairAll(halves);
            leftOver = null;
            pairAll(global.sorted());
        }
        List<Note> notes = new ArrayList<>();
        if (unended > 0) {
            notes.add(Note.of(WarningCode.EVENTS_REPAIRED, "store.unended", Message.count(unended, "slice")));
        }
        if (unbegun > 0) {
            notes.add(Note.of(WarningCode.EVENTS_SKIPPED, "store.unbegun", Message.count(unbegun, "end_event")));
        }
        return notes;
    }

    private void pairAll(RecordCursor halves) throws IOException {
        while (halves.next()) {
            long[] half = new long[BeginOrEnd.WIDTH];
            Arrays.setAll(half, halves::get);
            long[] begin = open.peek();
            if (begin != null
                    && (begin[Slice.LANE] != half[Slice.LANE] || begin[BeginOrEnd.KEY] != half[BeginOrEnd.KEY])) {
                closeAll();
            }
            if (half[BeginOrEnd.IS_END] == 0) {
                open.push(half);
                StoreLimits.check(open.size(), StoreLimits.ROWS_PER_LANE, "store.limit.open_slices");
            } else if (!open.isEmpty()) {
                close(open.pop(), half[BeginOrEnd.TIME], half[Slice.ARGUMENTS]);
            } else if (!keepsForLater(half)) {
                unbegun++;
            }
        }
        closeAll();
    }

    private void closeAll() throws IOException {
        while (!open.isEmpty()) {
            long[] begin = open.pop();
            if (!keepsForLater(begin)) {
                unended++;
                close(begin, lastNs, Missing.VALUE);
            }
        }
    }

    private boolean keepsForLater(long[] half) throws IOException {
        if (leftOver == null || half[BeginOrEnd.IS_GLOBAL] == 0) {
            return false;
        }
        half[OWN_LANE] = half[Slice.LANE];
        half[Slice.LANE] = 0;
        leftOver.add(half);
        return true;
    }

    private void close(long[] begin, long endNs, long argumentsOfEnd) throws IOException {
        long[] slice = Arrays.copyOf(begin, Slice.WIDTH);
        slice[Slice.LANE] = begin[leftOver == null ? OWN_LANE : Slice.LANE];
        slice[Slice.START] = begin[BeginOrEnd.TIME];
        slice[Slice.MINUS_DURATION] = begin[BeginOrEnd.TIME] - endNs;
        if (slice[Slice.ARGUMENTS] == Missing.VALUE) {
            slice[Slice.ARGUMENTS] = argumentsOfEnd;
        } else if (argumentsOfEnd != Missing.VALUE) {
            endArguments.add(0, slice[Slice.ARGUMENTS], argumentsOfEnd);
            hasEndArguments = true;
        }
        slices.add(slice);
    }
}
