package dev.ridgeline.store.build;

import dev.ridgeline.batch.EventBatch;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.Note;
import dev.ridgeline.store.spill.RecordCursor;
import dev.ridgeline.text.WarningCode;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Optional;

/** Finds each task's row of the kernel table, as both go by in order of start. */
final class KernelRowMatcher {
    record Detail(
            long startNs,
            int name,
            int operatorType,
            int shapes,
            int inputTypes,
            int scope,
            int step,
            long arguments) {}

    private static final Detail NONE = new Detail(
            0, Missing.INDEX, Missing.INDEX, Missing.INDEX, Missing.INDEX, Missing.INDEX, Missing.INDEX, Missing.VALUE);

    /** Starts differ by a nanosecond from the timeline's, or by one step of a double in old files. */
    private static final long TOLERANCE_NS = 1_000;

    private static final int MAX_CANDIDATES = 1_024;

    /** No task of one recording lies this far before the first row. */
    private static final long OTHER_CLOCK_NS = Duration.ofHours(1).toNanos();

    private final RecordCursor rows;
    private final ArrayDeque<Detail> candidates = new ArrayDeque<>();
    private boolean hasRow;
    private final boolean sawRow;
    private long matched;
    /** What the table's times have more than the timeline's, where one of them was moved. */
    private long shiftNs;

    KernelRowMatcher(RecordCursor rows) throws IOException {
        this.rows = rows;
        this.hasRow = rows.next();
        this.sawRow = hasRow;
    }

    /** The unused row of that name that starts nearest; all unknown if there is none. */
    @SuppressWarnings("ReferenceEquality")
    Detail take(int name, long taskStartNs) throws IOException {
        if (matched == 0
                && hasRow
                && Math.abs(rows.get(EventBatch.KernelTableRow.START) - taskStartNs) > OTHER_CLOCK_NS) {
            if (rows.getInt(EventBatch.KernelTableRow.NAME) != name) {
                return NONE;
            }
            shiftNs = rows.get(EventBatch.KernelTableRow.START) - taskStartNs;
        }
        long startNs = taskStartNs + shiftNs;
        for (; hasRow && rows.get(EventBatch.KernelTableRow.START) <= startNs + TOLERANCE_NS; hasRow = rows.next()) {
            candidates.add(new Detail(
                    rows.get(EventBatch.KernelTableRow.START),
                    rows.getInt(EventBatch.KernelTableRow.NAME),
                    rows.getInt(EventBatch.KernelTableRow.OPERATOR_TYPE),
                    rows.getInt(EventBatch.KernelTableRow.SHAPES),
                    rows.getInt(EventBatch.KernelTableRow.INPUT_TYPES),
                    rows.getInt(EventBatch.KernelTableRow.SCOPE),
                    rows.getInt(EventBatch.KernelTableRow.STEP),
                    rows.get(EventBatch.KernelTableRow.ARGUMENTS)));
            if (candidates.size() > MAX_CANDIDATES) {
                candidates.remove();
            }
        }
        while (!candidates.isEmpty() && candidates.element().startNs() < startNs - TOLERANCE_NS) {
            candidates.remove();
        }
        Detail best = null;
        for (Detail candidate : candidates) {
            if (candidate.name() == name
                    && (best == null || Math.abs(candidate.startNs() - startNs) < Math.abs(best.startNs() - startNs))) {
                best = candidate;
            }
        }
        if (best == null) {
            return NONE;
        }
        matched++;
        // Nearly always the first, which saves comparing rows field by field.
        if (best == candidates.element()) {
            candidates.remove();
        } else {
            candidates.remove(best);
        }
        return best;
    }

    /** For when all tasks have been taken. */
    Optional<Note> disagreement(Path table) {
        if (sawRow && matched == 0) {
            return Optional.of(Note.of(WarningCode.FILES_DISAGREE, "store.table_unmatched", table.getFileName()));
        }
        return shiftNs == 0
                ? Optional.empty()
                : Optional.of(Note.of(WarningCode.FILES_DISAGREE, "store.table_shifted", table.getFileName()));
    }
}
