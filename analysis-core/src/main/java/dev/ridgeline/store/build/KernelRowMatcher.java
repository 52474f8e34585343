package dev.ridgeline.store.build;

import dev.ridgeline.batch.EventBatch;
import dev.ridgeline.model.Missing;
import dev.ridgeline.store.spill.RecordCursor;
import java.io.IOException;
import java.util.ArrayDeque;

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

    private final RecordCursor rows;
    private final ArrayDeque<Detail> candidates = new ArrayDeque<>();
    private boolean hasRow;

    KernelRowMatcher(RecordCursor rows) throws IOException {
        this.rows = rows;
        this.hasRow = rows.next();
    }

    /** The unused row of that name that starts nearest; all unknown if there is none. */
    Detail take(int name, long startNs) throws IOException {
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
        candidates.remove(best);
        return best;
    }
}
