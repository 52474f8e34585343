package dev.ridgeline.ui.fusion;

import dev.ridgeline.advice.CostFit;
import dev.ridgeline.text.AxisTicks;
import dev.ridgeline.text.Units;
import dev.ridgeline.ui.charts.CanvasChart;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.theme.Palette;
import java.util.function.LongToDoubleFunction;
import javafx.geometry.Rectangle2D;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.text.TextAlignment;

/** The cost as a line, with the collectives that were measured. One that waited lies above it, at the edge if need be. */
final class CostChart extends CanvasChart {
    private static final double TOP = 10;
    private static final double AXIS = 22;
    private static final int MOST_SAMPLES = 2_000;

    private final CostFit fit;
    private final long mostBytes;

    /** @param leastRangeBytes how far the line should reach even without samples there */
    CostChart(CostFit fit, long leastRangeBytes) {
        super(220);
        this.fit = fit;
        this.mostBytes = Math.max(
                1,
                Math.round(1.08
                        * (double) Math.max(
                                leastRangeBytes,
                                fit.samples().stream()
                                        .mapToLong(CostFit.Sample::bytes)
                                        .max()
                                        .orElse(0))));
        setId("cost");
    }

    @Override
    protected void draw(GraphicsContext pen, double width, double height) {
        long highNs = Math.max(1, Math.round(1.6 * fit.cost().of(mostBytes)));
        LongToDoubleFunction yOf =
                ns -> TOP + (height - TOP - AXIS) * (1 - (double) Math.min(ns, highNs) / (double) highNs);
        LongToDoubleFunction xOf = bytes -> LEFT + (width - LEFT - 8) * (double) bytes / (double) mostBytes;
        drawGrid(pen, AxisTicks.ofTime(0, highNs, 5), yOf, width);
        for (AxisTicks.Tick tick : AxisTicks.ofBytes(mostBytes, width / 110)) {
            write(
                    pen,
                    tick.label(),
                    Math.min(width - 20, xOf.applyAsDouble(tick.value())),
                    height - 9,
                    TextAlignment.CENTER);
        }
        pen.setStroke(Palette.ACCENT.paint());
        pen.setLineWidth(1.8);
        pen.strokeLine(
                LEFT,
                yOf.applyAsDouble(fit.alphaNs()),
                xOf.applyAsDouble(mostBytes),
                yOf.applyAsDouble(Math.round(fit.cost().of(mostBytes))));
        for (int index = 0;
                index < fit.samples().size();
                index += 1 + fit.samples().size() / MOST_SAMPLES) {
            CostFit.Sample sample = fit.samples().get(index);
            double x = xOf.applyAsDouble(sample.bytes());
            double y = yOf.applyAsDouble(sample.elapsedNs());
            pen.setFill(((double) sample.elapsedNs() > 1.5 * fit.cost().of(sample.bytes())
                            ? Palette.WAITING_STRIPE
                            : Palette.TEXT)
                    .paint(0.85));
            if (sample.elapsedNs() > highNs) {
                pen.fillPolygon(new double[] {x - 5, x, x + 5}, new double[] {y + 3, y - 6, y + 3}, 3);
            } else {
                pen.fillOval(x - 3.5, y - 3.5, 7, 7);
            }
            addMark(
                    new Rectangle2D(x - 6, y - 6, 12, 12),
                    () -> WindowText.get(
                            "fusion.sampleTip",
                            Units.bytes(sample.bytes()),
                            Units.duration(sample.elapsedNs()),
                            Units.duration(Math.round(fit.cost().of(sample.bytes())))),
                    () -> {},
                    () -> {});
        }
    }
}
