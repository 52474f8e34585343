package dev.ridgeline.analysis.backward;

/**
 * What a step's buckets cost the computing, apart from their transfers.
 *
 * @param pauseNs how much longer backward typically stands still where it sends a bucket than after other gradients
 * @param copyBackNs of the kernels that copy the reduced gradients out of their buckets
 */
public record BucketOverheads(long pauseNs, long copyBackNs) {
    public static final BucketOverheads NONE = new BucketOverheads(0, 0);
}
