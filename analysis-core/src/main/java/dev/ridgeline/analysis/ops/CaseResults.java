package dev.ridgeline.analysis.ops;

import dev.ridgeline.model.ops.OpCase;
import dev.ridgeline.model.ops.OpResult;
import dev.ridgeline.model.ops.OpStatus;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The modes of one case. */
public record CaseResults(OpCase of, List<OpResult> modes) {
    public OpStatus status() {
        OpStatus worst = OpStatus.NOT_RUN;
        for (OpResult result : modes) {
            worst = result.status().compareTo(worst) < 0 ? result.status() : worst;
        }
        return worst;
    }

    public @Nullable Long timeNs(String mode) {
        OpResult result = resultOf(mode);
        return result == null ? null : result.timeNs();
    }

    /** A failed run can have a time, but not one of the work that the case is meant to measure. */
    boolean hasFailed(ModeRatio ratio) {
        return hasFailed(ratio.above) || hasFailed(ratio.below);
    }

    private boolean hasFailed(String mode) {
        OpResult result = resultOf(mode);
        return result != null && result.status() == OpStatus.FAILED;
    }

    private @Nullable OpResult resultOf(String mode) {
        for (OpResult result : modes) {
            if (result.mode().equals(mode)) {
                return result;
            }
        }
        return null;
    }

    /** Null unless both have a time. */
    public @Nullable Double ratio(ModeRatio ratio) {
        Long above = timeNs(ratio.above);
        Long below = timeNs(ratio.below);
        return above == null || below == null ? null : (double) above / (double) below;
    }
}
