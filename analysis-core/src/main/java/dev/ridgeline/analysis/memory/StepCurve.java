package dev.ridgeline.analysis.memory;

import dev.ridgeline.model.BinarySearch;
import java.util.Comparator;
import java.util.List;

/** One step's allocated bytes, and what its peak would be if some of them were not there. */
final class StepCurve {
    /** From that time on, so many bytes more are allocated. */
    record Change(long timeNs, long bytes) {}

    private final long[] timesNs;
    /** A binary tree of maxima, whose leaves are the points. */
    private final long[] highest;

    StepCurve(AllocatorCurve curve, AllocatorCurve.Stretch step) {
        int count = step.last() - step.first() + 1;
        timesNs = new long[count];
        highest = new long[2 * count];
        for (int point = 0; point < count; point++) {
            timesNs[point] = curve.timeNs(step.first() + point);
            highest[count + point] = curve.allocatedBytes(step.first() + point);
        }
        for (int node = count - 1; node > 0; node--) {
            highest[node] = Math.max(highest[2 * node], highest[2 * node + 1]);
        }
    }

    long bytesAt(long timeNs) {
        return highestIn(timeNs, timeNs + 1);
    }

    /** With the value that holds as the span begins. */
    long highestIn(long fromNs, long toNs) {
        int first = Math.max(0, BinarySearch.firstAbove(timesNs, timesNs.length, fromNs) - 1);
        int low = timesNs.length + first;
        int high = timesNs.length + Math.max(first + 1, BinarySearch.firstAbove(timesNs, timesNs.length, toNs - 1));
        long most = Long.MIN_VALUE;
        for (; low < high; low = (low + 1) / 2, high /= 2) {
            most = Math.max(
                    most, Math.max(low % 2 == 1 ? highest[low] : most, high % 2 == 1 ? highest[high - 1] : most));
        }
        return most;
    }

    long peakWith(List<Change> changes) {
        long peak = Long.MIN_VALUE;
        long fromNs = Long.MIN_VALUE;
        long added = 0;
        for (Change change : changes.stream()
                .sorted(Comparator.comparingLong(Change::timeNs))
                .toList()) {
            peak = change.timeNs > fromNs ? Math.max(peak, highestIn(fromNs, change.timeNs) + added) : peak;
            fromNs = change.timeNs;
            added += change.bytes;
        }
        return Math.max(peak, highestIn(fromNs, Long.MAX_VALUE) + added);
    }
}
