package dev.ridgeline.model.ops;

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
        OpOutcome outcome,
        @Nullable Long timeNs,
        String word,
        String precision,
        CheckResult precisionCheck,
        CheckResult bounds,
        boolean blamed,
        @Nullable Double gigabytesPerSecond,
        Build build) {
    /** Why a result failed. */
    public enum Cause {
        EXECUTION_FAILURE,
        BUILD_FAILURE,
        ENDED_EARLY,
        CRASHED,
        NOT_MEASURED,
        OUT_OF_BOUNDS,
        PRECISION,
        CASE_STATUS
    }

    /**
     * @param otherKernel null where the kernel is named after its mode and case, which saves a fifth of a large file's memory
     * @param tilingKey decimal text, since it is unsigned
     */
    public record Build(
            @Nullable String otherKernel,
            @Nullable Long blocks,
            @Nullable Long compileNs,
            String tilingKey,
            @Nullable Long tilingNs) {}

    public static String usualKernel(String mode, OpCase test) {
        return mode + "_op_" + test.name();
    }

    public String kernel() {
        return build.otherKernel == null ? usualKernel(mode, of) : build.otherKernel;
    }

    public OpStatus status() {
        if (blamed || outcome.isFailure() || precisionCheck == CheckResult.FAIL || bounds == CheckResult.FAIL) {
            return OpStatus.FAILED;
        }
        return outcome == OpOutcome.NOT_RUN
                ? OpStatus.NOT_RUN
                : precisionCheck == CheckResult.OK ? OpStatus.PASSED : OpStatus.NOT_CHECKED;
    }

    /** The root cause; null if it did not fail. */
    public @Nullable Cause cause() {
        return outcome.isFailure()
                ? Cause.valueOf(outcome.name())
                : bounds == CheckResult.FAIL
                        ? Cause.OUT_OF_BOUNDS
                        : precisionCheck == CheckResult.FAIL ? Cause.PRECISION : blamed ? Cause.CASE_STATUS : null;
    }

    /** By default the kit builds one mode of three. */
    public boolean isSwitchedOff() {
        return outcome == OpOutcome.NOT_RUN && word.endsWith("_OFF") && !blamed;
    }

    public OpResult withBlame() {
        return new OpResult(
                of, mode, outcome, timeNs, word, precision, precisionCheck, bounds, true, gigabytesPerSecond, build);
    }
}
