package dev.ridgeline.timeline;

import dev.ridgeline.store.arrow.Column;
import java.util.DoubleSummaryStatistics;
import java.util.stream.IntStream;

/** One counter's samples. A value holds until the next sample. */
public final class CounterSeries {
    private final Column time;
    private final Column value;
    private final int first;
    private final int end;

    CounterSeries(Column time, Column value, int first, int count) {
        this.time = time;
        this.value = value;
        this.first = first;
        this.end = first + count;
    }

    /** The value that holds at that time; NaN before the first sample. */
    public double valueAt(long timeNs) {
        int next = time.firstAtLeast(timeNs + 1, first, end);
        return next == first ? Double.NaN : value.getDouble(next - 1);
    }

    public DoubleSummaryStatistics range() {
        return IntStream.range(first, end).mapToDouble(value::getDouble).summaryStatistics();
    }

    /** The highest value in each pixel column, so that no peak is lost; NaN outside the samples. */
    public double[] peaks(Viewport view) {
        double[] peaks = new double[view.width()];
        int next = time.firstAtLeast(view.startNs(), first, end);
        for (int column = 0; column < peaks.length; column++) {
            int past = time.firstAtLeast(view.timeAt(column + 1), next, end);
            double peak = next > first && next < end ? value.getDouble(next - 1) : Double.NEGATIVE_INFINITY;
            for (; next < past; next++) {
                peak = Math.max(peak, value.getDouble(next));
            }
            peaks[column] = Double.isInfinite(peak) ? Double.NaN : peak;
        }
        return peaks;
    }
}
