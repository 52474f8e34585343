package dev.ridgeline.analysis.ops;

import dev.ridgeline.model.ops.OpCase;
import dev.ridgeline.model.ops.OpResult;
import dev.ridgeline.model.ops.OpStatus;
import it.unimi.dsi.fastutil.doubles.DoubleList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The modes of one case.
 *
 * @param status the worst of theirs
 * @param ratios by {@link ModeRatio}; NaN unless both modes have a time. A summary reads them many times
 */
public record CaseResults(OpCase of, List<OpResult> modes, OpStatus status, DoubleList ratios) {
    CaseResults(OpCase of, List<OpResult> modes) {
        this(of, modes, worstOf(modes), ratiosOf(modes));
    }

    private static OpStatus worstOf(List<OpResult> modes) {
        OpStatus worst = OpStatus.NOT_RUN;
        for (OpResult result : modes) {
            worst = result.status().compareTo(worst) < 0 ? result.status() : worst;
        }
        return worst;
    }

    public @Nullable Long timeNs(String mode) {
        return timeNs(modes, mode);
    }

    /** A failed run can have a time, but not one of the work that the case is meant to measure. */
    boolean hasFailed(ModeRatio ratio) {
        return status == OpStatus.FAILED && (hasFailed(ratio.above) || hasFailed(ratio.below));
    }

    private boolean hasFailed(String mode) {
        OpResult result = resultOf(modes, mode);
        return result != null && result.status() == OpStatus.FAILED;
    }

    private static DoubleList ratiosOf(List<OpResult> modes) {
        ModeRatio[] all = ModeRatio.values();
        double[] ratios = new double[all.length];
        for (ModeRatio ratio : all) {
            Long above = timeNs(modes, ratio.above);
            Long below = timeNs(modes, ratio.below);
            ratios[ratio.ordinal()] = above == null || below == null ? Double.NaN : (double) above / (double) below;
        }
        return DoubleList.of(ratios);
    }

    private static @Nullable Long timeNs(List<OpResult> modes, String mode) {
        OpResult result = resultOf(modes, mode);
        return result == null ? null : result.timeNs();
    }

    private static @Nullable OpResult resultOf(List<OpResult> modes, String mode) {
        for (OpResult result : modes) {
            if (result.mode().equals(mode)) {
                return result;
            }
        }
        return null;
    }

    /** Null unless both have a time. */
    public @Nullable Double ratio(ModeRatio ratio) {
        double value = ratios.getDouble(ratio.ordinal());
        return Double.isNaN(value) ? null : value;
    }
}
