package dev.ridgeline.store.build;

import dev.ridgeline.batch.EventBatch;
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

/** Joins the begin and end events of a source into slices. An end closes the latest open begin with its lane and key. */
final class BeginEndPairing {
    private final RecordSorter slices;
    private final long lastNs;
    private final ArrayDeque<long[]> open = new ArrayDeque<>();
    private long unended;
    private long unbegun;
    private long droppedArguments;

    /** @param lastNs the source's latest time, at which a slice that never ends is cut off */
    BeginEndPairing(RecordSorter slices, long lastNs) {
        this.slices = slices;
        this.lastNs = lastNs;
    }

    List<Note> pair(RecordCursor half) throws IOException {
        while (half.next()) {
            long[] begin = open.peek();
            if (begin != null
                    && (begin[EventBatch.Slice.LANE] != half.get(EventBatch.Slice.LANE)
                            || begin[EventBatch.BeginOrEnd.KEY] != half.get(EventBatch.BeginOrEnd.KEY))) {
                closeAll();
            }
            if (half.get(EventBatch.BeginOrEnd.IS_END) == 0) {
                long[] fields = new long[EventBatch.Slice.WIDTH];
                Arrays.setAll(fields, half::get);
                open.push(fields);
                StoreLimits.check(open.size(), StoreLimits.ROWS_PER_LANE, "store.limit.open_slices");
            } else if (open.isEmpty()) {
                unbegun++;
            } else {
                close(half.get(EventBatch.BeginOrEnd.TIME), half.get(EventBatch.Slice.ARGUMENTS));
            }
        }
        closeAll();
        return notes();
    }

    private void closeAll() throws IOException {
        unended += open.size();
        while (!open.isEmpty()) {
            close(lastNs, Missing.VALUE);
        }
    }

    private void close(long endNs, long endArguments) throws IOException {
        long[] slice = open.pop();
        long startNs = slice[EventBatch.BeginOrEnd.TIME];
        slice[EventBatch.Slice.START] = startNs;
        slice[EventBatch.Slice.MINUS_DURATION] = startNs - endNs;
        if (slice[EventBatch.Slice.ARGUMENTS] == Missing.VALUE) {
            slice[EventBatch.Slice.ARGUMENTS] = endArguments;
        } else if (endArguments != Missing.VALUE) {
            droppedArguments++;
        }
        slices.add(slice);
    }

    private List<Note> notes() {
        List<Note> notes = new ArrayList<>();
        if (unended > 0) {
            notes.add(Note.of(WarningCode.EVENTS_REPAIRED, "store.unended", Message.count(unended, "slice")));
        }
        if (unbegun > 0) {
            notes.add(Note.of(WarningCode.EVENTS_SKIPPED, "store.unbegun", Message.count(unbegun, "end_event")));
        }
        if (droppedArguments > 0) {
            notes.add(Note.of(
                    WarningCode.ARGUMENTS_SKIPPED, "store.end_arguments", Message.count(droppedArguments, "slice")));
        }
        return notes;
    }
}
