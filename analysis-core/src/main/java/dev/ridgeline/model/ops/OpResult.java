package dev.ridgeline.model.ops;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One case in one mode. Text that the file lacks is empty.
 *
 * @param mode empty if the file has no column of any mode
 * @param word what stands in place of the time
 * @param precision as written: an item for each output
 * @param blamed whether the file fails the case, and no column says in which mode
 */
public record OpResult(
        OpCase of,
        String mode,
        Outcome outcome,
        @Nullable Long timeNs,
        String word,
        String precision,
        Check precisionCheck,
        Check bounds,
        boolean blamed,
        @Nullable Double gigabytesPerSecond,
        Build build) {
    /** @param tilingKey decimal text, since it is unsigned */
    public record Build(
            String kernel,
            @Nullable Long blocks,
            @Nullable Long compileNs,
            String tilingKey,
            @Nullable Long tilingNs) {}

    public OpStatus status() {
        if (blamed || outcome.isFailure() || precisionCheck == Check.FAIL || bounds == Check.FAIL) {
            return OpStatus.FAILED;
        }
        return outcome == Outcome.NOT_RUN
                ? OpStatus.NOT_RUN
                : precisionCheck == Check.OK ? OpStatus.PASSED : OpStatus.NOT_CHECKED;
    }

    /** Why it failed, the root cause first; empty if it did not. */
    public String cause() {
        return outcome.isFailure()
                ? outcome.name().toLowerCase(Locale.ROOT)
                : bounds == Check.FAIL
                        ? "out_of_bounds"
                        : precisionCheck == Check.FAIL ? "precision" : blamed ? "case_status" : "";
    }

    public OpResult withBlame() {
        return new OpResult(
                of, mode, outcome, timeNs, word, precision, precisionCheck, bounds, true, gigabytesPerSecond, build);
    }
}
