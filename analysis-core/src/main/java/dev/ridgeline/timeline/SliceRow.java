package dev.ridgeline.timeline;

import dev.ridgeline.model.Missing;

/** Slices in order of time that never overlap, numbered from {@link #first()} up to {@link #end()}. */
public interface SliceRow {
    int first();

    int end();

    long startNs(int slice);

    long durationNs(int slice);

    /** Equal for slices that look alike. */
    default int nameOf(int slice) {
        return slice;
    }

    default ZoomIndex groups() {
        return ZoomIndex.NONE;
    }

    default long endNs(int slice) {
        return startNs(slice) + durationNs(slice);
    }

    /** The first slice from {@code from} on that starts at or after the time. It gallops, so a near one is cheap. */
    default int firstStartingAtOrAfter(long timeNs, int from) {
        int low = from;
        int high = from;
        for (int stride = 1; high < end() && startNs(high) < timeNs; stride *= 2) {
            low = high + 1;
            high = (int) Math.min(end(), (long) high + stride);
        }
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (startNs(middle) < timeNs) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** The first slice that reaches past the time, or starts at or after it. */
    default int firstVisibleFrom(long timeNs) {
        int next = firstStartingAtOrAfter(timeNs, first());
        return next > first() && endNs(next - 1) > timeNs ? next - 1 : next;
    }

    /** The slice that lasts over that time; {@link Missing#INDEX} if there is none. */
    default int sliceAt(long timeNs) {
        int last = firstStartingAtOrAfter(timeNs + 1, first()) - 1;
        return last >= first() && endNs(last) > timeNs ? last : Missing.INDEX;
    }

    /** The slice at that time, or else the nearest within the tolerance; {@link Missing#INDEX} if there is none. */
    default int sliceNear(long timeNs, long toleranceNs) {
        int next = firstVisibleFrom(timeNs);
        long ahead = next < end() ? Math.max(0, startNs(next) - timeNs) : Long.MAX_VALUE;
        long behind = next > first() ? timeNs - endNs(next - 1) : Long.MAX_VALUE;
        if (Math.min(ahead, behind) > toleranceNs) {
            return Missing.INDEX;
        }
        return ahead <= behind ? next : next - 1;
    }
}
