package dev.ridgeline.model;

/** Binary search in arrays that ascend and may repeat. */
public final class BinarySearch {
    private BinarySearch() {}

    /** The first index whose value is above the given one; {@code length} if none is. */
    public static int firstAbove(long[] values, int length, long value) {
        int low = 0;
        int high = length;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (values[middle] <= value) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
