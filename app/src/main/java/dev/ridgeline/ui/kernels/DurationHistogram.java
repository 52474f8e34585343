package dev.ridgeline.ui.kernels;

import dev.ridgeline.text.AxisTicks;
import dev.ridgeline.text.Units;
import dev.ridgeline.ui.charts.CanvasChart;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.theme.Palette;
import java.util.Arrays;
import java.util.LongSummaryStatistics;
import java.util.function.LongToDoubleFunction;
import java.util.stream.IntStream;
import javafx.geometry.Rectangle2D;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.text.TextAlignment;
import org.jspecify.annotations.Nullable;

/** How many kernels took how long. */
final class DurationHistogram extends CanvasChart {
    private static final int BINS = 40;
    private static final double TOP = 22;
    private static final double AXIS = 22;

    /** Equal bins that start at a time. */
    record Bins(long fromNs, long widthNs, int[] counts) {
        static Bins of(long[] durationsNs) {
            LongSummaryStatistics range = Arrays.stream(durationsNs).summaryStatistics();
            // Kernels that all take the same time stand in the middle.
            long marginNs = (range.getMax() - range.getMin()) < range.getMax() / 50 ? range.getMax() / 50 + 1 : 0;
            long fromNs = Math.max(0, range.getMin() - marginNs);
            Bins bins = new Bins(fromNs, (range.getMax() + marginNs - fromNs) / BINS + 1, new int[BINS]);
            Arrays.stream(durationsNs)
                    .forEach(durationNs -> bins.counts[(int) ((durationNs - fromNs) / bins.widthNs)]++);
            return bins;
        }

        long startOf(int bin) {
            return fromNs + bin * widthNs;
        }
    }

    private @Nullable Bins bins;

    DurationHistogram() {
        super(220);
        setId("kernel-durations");
    }

    void show(long[] durationsNs) {
        bins = durationsNs.length == 0 ? null : Bins.of(durationsNs);
        redraw();
    }

    @Override
    protected void draw(GraphicsContext pen, double width, double height) {
        Bins shown = bins;
        if (shown == null) {
            return;
        }
        int most = Arrays.stream(shown.counts).max().orElseThrow();
        double binWidth = (width - LEFT - 24) / BINS;
        LongToDoubleFunction yOf = count -> height - AXIS - (height - AXIS - TOP) * (double) count / most;
        drawGrid(pen, AxisTicks.ofCount(most, 5), yOf, width);
        write(pen, WindowText.get("kernels.count"), 0, 7, TextAlignment.LEFT);
        AxisTicks.ofTime(shown.fromNs, shown.startOf(BINS), width / 100)
                .forEach(tick -> write(
                        pen,
                        tick.label(),
                        LEFT + binWidth * (double) (tick.value() - shown.fromNs) / (double) shown.widthNs,
                        height - 9,
                        TextAlignment.CENTER));
        pen.setFill(Palette.COMPUTE.paint());
        IntStream.range(0, BINS).filter(bin -> shown.counts[bin] > 0).forEach(bin -> {
            double top = Math.min(height - AXIS - 2, yOf.applyAsDouble(shown.counts[bin]));
            pen.fillRect(LEFT + bin * binWidth, top, Math.max(1, binWidth - 1), height - AXIS - top);
            addMark(
                    new Rectangle2D(LEFT + bin * binWidth, TOP, binWidth, height - AXIS - TOP),
                    () -> WindowText.get(
                            "kernels.bin",
                            Units.duration(shown.startOf(bin)),
                            Units.duration(shown.startOf(bin + 1)),
                            shown.counts[bin]),
                    () -> {},
                    () -> {});
        });
    }
}
