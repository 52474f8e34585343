package dev.ridgeline.timeline;

import dev.ridgeline.store.StoredCapture;
import dev.ridgeline.store.arrow.AccessMode;
import dev.ridgeline.store.arrow.ArrowColumn;
import dev.ridgeline.store.arrow.ArrowTable;
import dev.ridgeline.store.tables.CaptureTable;
import dev.ridgeline.store.tables.SampleGroups;
import dev.ridgeline.store.tables.Samples;
import dev.ridgeline.store.tables.ZoomLevels;
import java.util.Arrays;

/** One counter's samples. A value holds until the next sample. */
public final class CounterSeries {
    /** The lowest and the highest value. */
    public record Range(double lowest, double highest) {}

    /** The mapped columns, which all of a capture's counters share. */
    record Columns(
            ArrowColumn time,
            ArrowColumn value,
            ZoomLevels levels,
            ArrowColumn groupStart,
            ArrowColumn groupLast,
            ArrowColumn highest,
            ArrowColumn lowest,
            ArrowColumn lastValue) {
        static Columns of(StoredCapture capture) {
            ArrowTable<Samples> samples = capture.open(CaptureTable.SAMPLES, AccessMode.MAPPED);
            ArrowTable<SampleGroups> groups = capture.open(CaptureTable.SAMPLE_GROUPS, AccessMode.MAPPED);
            return new Columns(
                    samples.column(Samples.TIME_NS),
                    samples.column(Samples.VALUE),
                    new ZoomLevels(samples.rows(), SampleGroups.SHIFT),
                    groups.column(SampleGroups.START_NS),
                    groups.column(SampleGroups.LAST_NS),
                    groups.column(SampleGroups.HIGHEST),
                    groups.column(SampleGroups.LOWEST),
                    groups.column(SampleGroups.LAST_VALUE));
        }
    }

    private final Columns columns;
    public final int first;
    public final int end;

    CounterSeries(Columns columns, int first, int count) {
        this.columns = columns;
        this.first = first;
        this.end = first + count;
    }

    /** The value that holds at that time; NaN before the first sample. */
    public double valueAt(long timeNs) {
        int next = columns.time.firstAtLeast(timeNs + 1, first, end);
        return next == first ? Double.NaN : columns.value.getDouble(next - 1);
    }

    /** The first sample at or after that time; {@link #end} if there is none. */
    public int firstAtOrAfter(long timeNs) {
        return columns.time.firstAtLeast(timeNs, first, end);
    }

    public long timeNs(int sample) {
        return columns.time.get(sample);
    }

    public double value(int sample) {
        return columns.value.getDouble(sample);
    }

    public Range range() {
        double lowest = Double.POSITIVE_INFINITY;
        double highest = Double.NEGATIVE_INFINITY;
        int level;
        for (int sample = first; sample < end; sample += columns.levels.size(level)) {
            level = columns.levels.highestAt(sample, end);
            int row = columns.levels.rowOf(level, sample);
            lowest = Math.min(lowest, (level == 0 ? columns.value : columns.lowest).getDouble(row));
            highest = Math.max(highest, (level == 0 ? columns.value : columns.highest).getDouble(row));
        }
        return new Range(lowest, highest);
    }

    /** The highest value in each pixel column; NaN outside the samples. No peak is lost, but one can be a pixel too wide. */
    public double[] peaks(Viewport view) {
        long[] edges = view.edges();
        long groupLimitNs = view.durationNs() / view.width();
        double[] peaks = new double[view.width()];
        int sample = firstAtOrAfter(view.startNs());
        int past = firstAtOrAfter(view.endNs());
        double held = sample > first && sample < end ? value(sample - 1) : Double.NEGATIVE_INFINITY;
        Arrays.fill(peaks, Double.NEGATIVE_INFINITY);
        peaks[0] = held;
        int column = 0;
        for (int level = 0; sample < past; sample += columns.levels.size(level)) {
            level = shortLevel(sample, Math.min(level + 1, columns.levels.highestAt(sample, past)), groupLimitNs);
            int row = columns.levels.rowOf(level, sample);
            for (long startNs = (level == 0 ? columns.time : columns.groupStart).get(row);
                    edges[column + 1] <= startNs; ) {
                peaks[++column] = held;
            }
            double highest = (level == 0 ? columns.value : columns.highest).getDouble(row);
            peaks[column] = Math.max(peaks[column], highest);
            held = level == 0 ? highest : columns.lastValue.getDouble(row);
            if (level > 0 && columns.groupLast.get(row) >= edges[column + 1]) {
                peaks[++column] = highest;
            }
        }
        Arrays.fill(peaks, column + 1, peaks.length, past < end ? held : Double.NEGATIVE_INFINITY);
        Arrays.setAll(peaks, at -> Double.isInfinite(peaks[at]) ? Double.NaN : peaks[at]);
        return peaks;
    }

    private int shortLevel(int sample, int highest, long limitNs) {
        for (int level = highest; level > 0; level--) {
            int row = columns.levels.rowOf(level, sample);
            if (columns.groupLast.get(row) - columns.groupStart.get(row) < limitNs) {
                return level;
            }
        }
        return 0;
    }
}
