package dev.ridgeline.analysis.ops;

import static java.util.Comparator.naturalOrder;

import dev.ridgeline.model.ops.OpCase;
import dev.ridgeline.model.ops.OpResult;
import dev.ridgeline.model.ops.OpStatus;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The modes of one case. */
public record CaseResults(OpCase of, List<OpResult> modes) {
    public OpStatus status() {
        return modes.stream().map(OpResult::status).min(naturalOrder()).orElseThrow();
    }

    public @Nullable Long timeNs(String mode) {
        return modes.stream()
                .filter(result -> result.mode().equals(mode))
                .findFirst()
                .map(OpResult::timeNs)
                .orElse(null);
    }

    /** Null unless both have a time. */
    public @Nullable Double ratio(ModeRatio ratio) {
        Long above = timeNs(ratio.above);
        Long below = timeNs(ratio.below);
        return above == null || below == null ? null : (double) above / (double) below;
    }
}
