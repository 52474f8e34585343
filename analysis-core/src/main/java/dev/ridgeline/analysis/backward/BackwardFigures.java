package dev.ridgeline.analysis.backward;

import dev.ridgeline.result.BackwardTimes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** See {@link BackwardTimes}. */
public record BackwardFigures(
        @Nullable Long fpBpNs,
        @Nullable Long refreshNs,
        @Nullable Long forwardSpanNs,
        @Nullable Long forwardBusyNs,
        @Nullable Long backwardSpanNs,
        @Nullable Long backwardBusyNs,
        @Nullable Long optimizerBusyNs,
        @Nullable Integer gradientCount,
        @Nullable Long gradientBytes,
        @Nullable Long gradientCommNs,
        @Nullable Long hiddenNs,
        @Nullable Long tailNs,
        @Nullable List<Long> bucketBytes)
        implements BackwardTimes {
    public static final BackwardFigures NONE =
            new BackwardFigures(null, null, null, null, null, null, null, null, null, null, null, null, null);
}
