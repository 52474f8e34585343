package dev.ridgeline.store.build;

import dev.ridgeline.model.EventBatch;
import dev.ridgeline.model.Note;
import dev.ridgeline.model.Units;
import dev.ridgeline.model.Unknown;
import dev.ridgeline.store.spill.RecordCursor;
import dev.ridgeline.store.spill.RecordSorter;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Joins the begin and end events of a source into slices. An end closes the latest open begin with its lane and key. */
final class HalfPairing {
    private final RecordSorter slices;
    private final long lastNs;
    private final ArrayDeque<long[]> open = new ArrayDeque<>();
    private long unended;
    private long unbegun;
    private long droppedArguments;

    /** @param lastNs the source's latest time, at which a slice that never ends is cut off */
    HalfPairing(RecordSorter slices, long lastNs) {
        this.slices = slices;
        this.lastNs = lastNs;
    }

    List<Note> pair(RecordCursor half) throws IOException {
        while (half.next()) {
            long[] begin = open.peek();
            if (begin != null
                    && (begin[EventBatch.Slice.LANE] != half.get(EventBatch.Slice.LANE)
                            || begin[EventBatch.Half.KEY] != half.get(EventBatch.Half.KEY))) {
                closeAll();
            }
            if (half.get(EventBatch.Half.IS_END) == 0) {
                long[] fields = new long[EventBatch.Slice.WIDTH];
                Arrays.setAll(fields, half::get);
                open.push(fields);
                StoreLimits.check(open.size(), StoreLimits.ROWS_PER_LANE, "slices open at once on one lane");
            } else if (open.isEmpty()) {
                unbegun++;
            } else {
                close(half.get(EventBatch.Half.TIME), half.get(EventBatch.Slice.ARGUMENTS));
            }
        }
        closeAll();
        return notes();
    }

    private void closeAll() throws IOException {
        unended += open.size();
        while (!open.isEmpty()) {
            close(lastNs, Unknown.VALUE);
        }
    }

    private void close(long endNs, long endArguments) throws IOException {
        long[] slice = open.pop();
        long startNs = slice[EventBatch.Half.TIME];
        slice[EventBatch.Slice.START] = startNs;
        slice[EventBatch.Slice.MINUS_DURATION] = startNs - endNs;
        if (slice[EventBatch.Slice.ARGUMENTS] == Unknown.VALUE) {
            slice[EventBatch.Slice.ARGUMENTS] = endArguments;
        } else if (endArguments != Unknown.VALUE) {
            droppedArguments++;
        }
        slices.add(slice);
    }

    private List<Note> notes() {
        List<Note> notes = new ArrayList<>();
        if (unended > 0) {
            notes.add(Note.of(
                    "events_repaired",
                    "Drew %s with no end event up to the end of the trace.",
                    Units.count(unended, "slice")));
        }
        if (unbegun > 0) {
            notes.add(Note.of("events_skipped", "Skipped %s with no begin event.", Units.count(unbegun, "end event")));
        }
        if (droppedArguments > 0) {
            notes.add(Note.of(
                    "arguments_skipped",
                    "Kept only the begin event's arguments for %s whose end event has some too.",
                    Units.count(droppedArguments, "slice")));
        }
        return notes;
    }
}
