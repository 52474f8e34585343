package dev.ridgeline.ui.fusion;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.advice.FusionResult;
import dev.ridgeline.advice.NamedPlan;
import dev.ridgeline.fusion.BucketCapSearch;
import dev.ridgeline.fusion.CollectiveCost;
import dev.ridgeline.fusion.Gradients;
import dev.ridgeline.text.AxisTicks;
import dev.ridgeline.text.Units;
import dev.ridgeline.ui.charts.CanvasChart;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.theme.Palette;
import java.util.List;
import java.util.Optional;
import java.util.function.LongToDoubleFunction;
import java.util.function.ToLongFunction;
import javafx.geometry.Rectangle2D;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.text.TextAlignment;

/** The finish for every single cap, on a logarithmic axis. A click takes that cap's split. */
final class CapChart extends CanvasChart {
    private static final double TOP = 10;
    private static final double AXIS = 22;

    private final FusionViewModel model;

    CapChart(FusionViewModel model) {
        super(220);
        this.model = model;
        setId("caps");
        model.caps().subscribe((before, now) -> redraw());
    }

    @Override
    protected void draw(GraphicsContext pen, double width, double height) {
        FusionResult advice = model.shown().getValue().orElseThrow();
        Optional<BucketCapSearch> search = model.caps().getValue();
        if (search.isEmpty()) {
            return;
        }
        CollectiveCost cost = requireNonNull(advice.cost()).cost();
        Gradients gradients = advice.solved().lists().largest();
        ToLongFunction<BucketCapSearch.Point> finishOf =
                point -> Math.round(point.finish().ns(cost));
        List<BucketCapSearch.Point> points = search.get().points();
        long bestNs = advice.plan(NamedPlan.RECOMMENDED).orElseThrow().finishNs();
        long singleNs = finishOf.applyAsLong(points.get(points.size() - 1));
        // Tiny caps can be so bad that they would flatten everything else.
        long highNs = Math.min(
                points.stream().mapToLong(finishOf).max().orElseThrow(),
                singleNs + (singleNs - gradients.lastReadyNs()));
        long lowNs = Math.min(bestNs, gradients.lastReadyNs());
        LongToDoubleFunction yOf = ns -> TOP
                + (height - TOP - AXIS)
                        * (1 - (double) (Math.min(ns, highNs) - lowNs) / (double) Math.max(1, highNs - lowNs));
        double last = Math.log10(2.0 * (double) Math.max(100, gradients.bytes(0, gradients.count())));
        double first = Math.max(0, last - 4.3);
        LongToDoubleFunction xOf = bytes -> LEFT
                + (width - LEFT - 8)
                        * Math.max(0, Math.min(1, (Math.log10((double) Math.max(1, bytes)) - first) / (last - first)));
        drawGrid(pen, AxisTicks.ofTime(lowNs, Math.max(lowNs + 1, highNs), 5), yOf, width);
        for (int power = (int) Math.ceil(first); power <= last; power++) {
            long bytes = Math.round(Math.pow(10, power));
            write(
                    pen,
                    Units.bytes(bytes).replaceFirst("\\.0+ ", " "),
                    Math.min(width - 20, xOf.applyAsDouble(bytes)),
                    height - 9,
                    TextAlignment.CENTER);
        }
        pen.setFill(Palette.HIDDEN.paint());
        pen.fillRect(LEFT, yOf.applyAsDouble(bestNs) - 1, width - LEFT, 2);
        pen.setStroke(Palette.ACCENT.paint());
        pen.setLineWidth(1.8);
        pen.beginPath();
        for (BucketCapSearch.Point point : points) {
            double left = xOf.applyAsDouble(point.lowestBytes());
            double right = xOf.applyAsDouble(point.highestBytes());
            double y = yOf.applyAsDouble(finishOf.applyAsLong(point));
            if (right > LEFT) {
                pen.lineTo(left, y);
                pen.lineTo(right, y);
                addMark(
                        new Rectangle2D(left, 0, Math.max(1, right - left), height - AXIS),
                        () -> WindowText.get(
                                "fusion.capTip",
                                Units.bytes(point.lowestBytes()),
                                point.buckets(),
                                Units.duration(finishOf.applyAsLong(point))),
                        () -> model.useCap(point.lowestBytes()),
                        () -> {});
            }
        }
        pen.stroke();
        pen.setFill(Palette.ACCENT.paint());
        search.get()
                .best()
                .ifPresent(best -> pen.fillOval(
                        (xOf.applyAsDouble(best.lowestBytes()) + xOf.applyAsDouble(best.highestBytes())) / 2 - 4,
                        yOf.applyAsDouble(finishOf.applyAsLong(best)) - 4,
                        8,
                        8));
    }
}
