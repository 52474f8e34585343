package dev.ridgeline.analysis.backward;

import dev.ridgeline.result.BucketTimes;
import org.jspecify.annotations.Nullable;

/**
 * See {@link BucketTimes}.
 *
 * @param slice the collective's slice in its capture
 * @param hiddenPieces the start and end of each hidden stretch in turn; empty unless they were asked for
 */
public record Bucket(
        int index,
        String name,
        @Nullable Long bytes,
        @Nullable Integer gradientCount,
        @Nullable Long readyNs,
        long startNs,
        long durationNs,
        @Nullable Long hiddenNs,
        @Nullable Long transitNs,
        @Nullable Long waitNs,
        int slice,
        @Nullable String group,
        long[] hiddenPieces)
        implements BucketTimes {
    @Override
    public @Nullable Long exposedNs() {
        return hiddenNs == null ? null : durationNs - hiddenNs;
    }

    public long endNs() {
        return startNs + durationNs;
    }

    public String shortName() {
        return shorten(name);
    }

    /** A GPU kernel's name goes on with its whole signature. */
    public static String shorten(String collective) {
        return collective.replaceFirst("(?s)\\(.*", "");
    }
}
