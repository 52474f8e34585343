package dev.ridgeline.ui.kernels;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.analysis.kernels.ChipPeak;
import dev.ridgeline.analysis.kernels.KernelTotal;
import dev.ridgeline.analysis.kernels.KernelTotals;
import dev.ridgeline.model.Pipe;
import dev.ridgeline.text.AxisTicks;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.Units;
import dev.ridgeline.ui.charts.CanvasChart;
import dev.ridgeline.ui.format.TextFitting;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.theme.Palette;
import dev.ridgeline.ui.widgets.Widgets;
import java.math.BigDecimal;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.geometry.Rectangle2D;
import javafx.scene.Node;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.text.TextAlignment;
import org.jspecify.annotations.Nullable;

/**
 * Each row's rate against its FLOPs a byte, both on logarithmic scales. A point's area follows its time. A capture does not state the
 * memory's peak, so the sloping roof is the highest bandwidth that a row reached.
 */
final class RooflineChart extends CanvasChart {
    private static final double TOP = 22;
    private static final double AXIS = 34;

    private final List<KernelTotal> points;
    private final OptionalDouble peakTflops;
    private final Consumer<KernelTotal> choose;
    private final Consumer<KernelTotal> activate;
    private @Nullable KernelTotal ringed;

    RooflineChart(KernelTotals.Measured measured, Consumer<KernelTotal> choose, Consumer<KernelTotal> activate) {
        super(220);
        this.points = measured.report().rows().stream()
                .filter(row -> requireNonNullElse(row.work.tflops(), 0.0) > 0
                        && requireNonNullElse(row.work.gigabytesPerSecond(), 0.0) > 0)
                .toList();
        this.peakTflops =
                measured.peaks().stream().mapToDouble(ChipPeak::tflops).max();
        this.choose = choose;
        this.activate = activate;
        setId("roofline");
    }

    boolean isEmpty() {
        return points.isEmpty();
    }

    void ring(KernelTotal row) {
        ringed = row;
        redraw();
    }

    Stream<Node> legend() {
        return points.stream()
                .flatMap(row -> Stream.ofNullable(row.work.ratios.bound()))
                .distinct()
                .sorted()
                .map(bound -> Widgets.namedSwatch(colourOf(bound), WindowText.of(Message.word(bound))));
    }

    @Override
    protected void draw(GraphicsContext pen, double width, double height) {
        double terabytesPerSecond = points.stream()
                        .mapToDouble(row -> requireNonNull(row.work.gigabytesPerSecond()))
                        .max()
                        .orElseThrow()
                / 1000;
        DoubleSummaryStatistics intensities =
                points.stream().mapToDouble(RooflineChart::intensityOf).summaryStatistics();
        DoubleSummaryStatistics rates =
                points.stream().mapToDouble(RooflineChart::rateOf).summaryStatistics();
        peakTflops.ifPresent(peak -> {
            rates.accept(peak);
            intensities.accept(peak / terabytesPerSecond);
        });
        Decades across = Decades.around(intensities, LEFT, width - 24);
        Decades up = Decades.around(rates, height - AXIS, TOP);
        drawGrid(pen, up.ticks(), power -> up.placeOf(Math.pow(10, (double) power)), width);
        across.ticks()
                .forEach(tick -> write(
                        pen,
                        tick.label(),
                        across.placeOf(Math.pow(10, (double) tick.value())),
                        height - AXIS + 11,
                        TextAlignment.CENTER));
        write(pen, "TFLOPS", 0, 7, TextAlignment.LEFT);
        write(pen, WindowText.get("kernels.intensity"), (LEFT + width) / 2, height - 7, TextAlignment.CENTER);
        drawRoof(pen, across, up, terabytesPerSecond);
        for (KernelTotal row : points) {
            double radius = 3 + 8 * Math.sqrt(row.share() / points.get(0).share());
            Rectangle2D area = new Rectangle2D(
                    across.placeOf(intensityOf(row)) - radius,
                    up.placeOf(rateOf(row)) - radius,
                    2 * radius,
                    2 * radius);
            pen.setFill(colourOf(row.work.ratios.bound()).paint(0.75));
            pen.fillOval(area.getMinX(), area.getMinY(), area.getWidth(), area.getHeight());
            if (row.equals(ringed)) {
                pen.setStroke(Palette.TEXT.paint());
                pen.strokeOval(area.getMinX() - 2, area.getMinY() - 2, area.getWidth() + 4, area.getHeight() + 4);
            }
            addMark(area, () -> describe(row), () -> choose.accept(row), () -> activate.accept(row));
        }
    }

    private void drawRoof(GraphicsContext pen, Decades across, Decades up, double terabytesPerSecond) {
        double from = Math.max(across.least(), up.least() / terabytesPerSecond);
        double ridge = Math.min(across.most(), peakTflops.orElse(up.most()) / terabytesPerSecond);
        double roofY = up.placeOf(ridge * terabytesPerSecond);
        pen.setStroke(Palette.MUTED.paint());
        pen.setLineDashes(4, 4);
        pen.strokeLine(across.placeOf(from), up.placeOf(from * terabytesPerSecond), across.placeOf(ridge), roofY);
        pen.setLineDashes();
        write(
                pen,
                WindowText.get("kernels.reached", Units.twoDecimals(1000 * terabytesPerSecond)),
                LEFT,
                7,
                TextAlignment.LEFT);
        peakTflops.ifPresent(peak -> {
            pen.strokeLine(across.placeOf(ridge), roofY, across.to, roofY);
            write(pen, WindowText.get("kernels.roof", Math.round(peak)), across.to, roofY - 9, TextAlignment.RIGHT);
        });
    }

    /** Whole powers of ten, spread between two pixels. */
    private record Decades(int leastPower, int mostPower, double from, double to) {
        static Decades around(DoubleSummaryStatistics values, double from, double to) {
            return new Decades(
                    (int) Math.floor(Math.log10(values.getMin())),
                    (int) Math.floor(Math.log10(values.getMax())) + 1,
                    from,
                    to);
        }

        double least() {
            return Math.pow(10, leastPower);
        }

        double most() {
            return Math.pow(10, mostPower);
        }

        double placeOf(double value) {
            return from + (to - from) * (Math.log10(value) - leastPower) / (mostPower - leastPower);
        }

        /** A tick's value is its power. */
        List<AxisTicks.Tick> ticks() {
            return IntStream.rangeClosed(leastPower, mostPower)
                    .mapToObj(power -> new AxisTicks.Tick(
                            power, BigDecimal.ONE.scaleByPowerOfTen(power).toPlainString()))
                    .toList();
        }
    }

    private static double rateOf(KernelTotal row) {
        return requireNonNull(row.work.tflops());
    }

    private static double intensityOf(KernelTotal row) {
        return 1000 * rateOf(row) / requireNonNull(row.work.gigabytesPerSecond());
    }

    private static String describe(KernelTotal row) {
        return TextFitting.fit(row.label.text(), 120) + "\n"
                + WindowText.get(
                        "kernels.point",
                        Units.twoDecimals(rateOf(row)),
                        Units.twoDecimals(intensityOf(row)),
                        Units.duration(row.durationsNs.getSum()))
                + "\n" + WindowText.get("chart.hint");
    }

    private static Palette colourOf(Pipe.@Nullable Bound bound) {
        return bound == null
                ? Palette.COMPUTE
                : switch (bound) {
                    case CUBE -> Palette.COMPUTE;
                    case VECTOR -> Palette.FORWARD;
                    case SCALAR -> Palette.OPTIMIZER;
                    case MEMORY -> Palette.WAITING_STRIPE;
                    case LATENCY -> Palette.MUTED;
                };
    }
}
