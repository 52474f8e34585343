package dev.ridgeline.analysis.backward;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.result.GradientTimes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** See {@link GradientTimes}. */
public record Gradient(
        int index,
        @Nullable Long bytes,
        @Nullable String dataType,
        @Nullable Long readyNs,
        @Nullable Long sinceBackwardNs,
        int microBatch,
        @Nullable Integer bucket)
        implements GradientTimes {
    /** Null unless there are some, and every size is known. */
    static @Nullable Long totalBytes(List<Gradient> gradients) {
        return gradients.isEmpty() || gradients.stream().anyMatch(gradient -> gradient.bytes == null)
                ? null
                : gradients.stream()
                        .mapToLong(gradient -> requireNonNull(gradient.bytes))
                        .sum();
    }
}
