package dev.ridgeline.ui.run;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.analysis.backward.Bucket;
import dev.ridgeline.ui.theme.Palette;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A stretch of one colour. */
public record ColouredSegment(long startNs, long endNs, Palette colour) {
    /**
     * A collective's hidden, exposed and waiting parts, in order. The trace says how long it waited but not when; the
     * waiting is put first, as for a late rank.
     */
    public static List<ColouredSegment> of(Bucket bucket, @Nullable Long delayNs) {
        long endNs = bucket.startNs() + bucket.durationNs();
        long movingFromNs = bucket.startNs() + requireNonNullElse(delayNs, 0L);
        List<ColouredSegment> segments = new ArrayList<>();
        long atNs = bucket.startNs();
        long[] hidden = bucket.hiddenPieces();
        for (int index = 0; index < hidden.length; index += 2) {
            addExposed(segments, atNs, hidden[index], movingFromNs);
            segments.add(new ColouredSegment(hidden[index], hidden[index + 1], Palette.HIDDEN));
            atNs = hidden[index + 1];
        }
        addExposed(segments, atNs, endNs, movingFromNs);
        return segments.isEmpty() ? List.of(new ColouredSegment(endNs, endNs, Palette.EXPOSED)) : segments;
    }

    private static void addExposed(List<ColouredSegment> segments, long fromNs, long toNs, long movingFromNs) {
        if (fromNs < Math.min(toNs, movingFromNs)) {
            segments.add(new ColouredSegment(fromNs, Math.min(toNs, movingFromNs), Palette.WAITING));
        }
        if (Math.max(fromNs, movingFromNs) < toNs) {
            segments.add(new ColouredSegment(Math.max(fromNs, movingFromNs), toNs, Palette.EXPOSED));
        }
    }
}
