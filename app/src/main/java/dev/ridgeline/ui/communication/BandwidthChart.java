package dev.ridgeline.ui.communication;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.analysis.groups.GroupAnalysis;
import dev.ridgeline.analysis.groups.GroupTraffic;
import dev.ridgeline.model.CollectiveKind;
import dev.ridgeline.text.AxisTicks;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.Units;
import dev.ridgeline.ui.charts.CanvasChart;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.theme.Palette;
import dev.ridgeline.ui.widgets.Widgets;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.function.LongToDoubleFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javafx.geometry.Rectangle2D;
import javafx.scene.Node;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.text.TextAlignment;

/** Bus bandwidth against message size: a point for each group, operation and size. The chosen group's are ringed. */
final class BandwidthChart extends CanvasChart {
    private static final double TOP = 22;
    private static final double AXIS = 22;
    private static final double RADIUS = 4;

    private final CommunicationViewModel model;
    private final List<GroupTraffic.SizeClass> points;

    BandwidthChart(CommunicationViewModel model, List<GroupTraffic.SizeClass> points) {
        super(210);
        this.model = model;
        this.points = points;
        setId("bandwidth");
        model.group.subscribe((before, now) -> redraw());
    }

    static List<GroupTraffic.SizeClass> pointsOf(GroupAnalysis groups) {
        return groups.groups().stream()
                .flatMap(group -> group.sizes().stream())
                .filter(size -> size.traffic().busBandwidth() != null)
                .toList();
    }

    Stream<Node> legend() {
        return points.stream()
                .map(point -> point.kind().isPointToPoint() ? CollectiveKind.SEND_RECEIVE : point.kind())
                .distinct()
                .sorted()
                .map(kind -> Widgets.namedSwatch(Palette.of(kind), WindowText.of(Message.word(kind))));
    }

    @Override
    protected void draw(GraphicsContext pen, double width, double height) {
        double highest =
                1.1 * points.stream().mapToDouble(BandwidthChart::rateOf).max().orElseThrow();
        DoubleSummaryStatistics sizes = points.stream()
                .mapToDouble(point -> Math.log10((double) point.meanBytes()))
                .summaryStatistics();
        double least = Math.floor(sizes.getMin());
        double most = Math.floor(sizes.getMax()) + 1;
        DoubleUnaryOperator xOf = power -> LEFT + (width - LEFT - 30) * (power - least) / (most - least);
        LongToDoubleFunction yOf =
                bytesPerSecond -> TOP + (height - TOP - AXIS) * (1 - (double) bytesPerSecond / highest);
        drawGrid(pen, AxisTicks.ofBytes(Math.max(1, Math.round(highest)), 5), yOf, width);
        write(pen, WindowText.get("communication.perSecond"), 0, 7, TextAlignment.LEFT);
        for (double power = least; power <= most; power++) {
            write(
                    pen,
                    Units.bytes(Math.round(Math.pow(10, power))).replace(".0", ""),
                    xOf.applyAsDouble(power),
                    height - 9,
                    TextAlignment.CENTER);
        }
        Predicate<GroupTraffic.SizeClass> isChosen =
                point -> model.group.get().filter(point.group()::equals).isPresent();
        for (GroupTraffic.SizeClass point :
                points.stream().sorted(Comparator.comparing(isChosen::test)).toList()) {
            double x = xOf.applyAsDouble(Math.log10((double) point.meanBytes())) - RADIUS;
            double y = yOf.applyAsDouble(Math.round(rateOf(point))) - RADIUS;
            pen.setFill(Palette.of(point.kind()).paint(0.85));
            pen.fillOval(x, y, 2 * RADIUS, 2 * RADIUS);
            if (isChosen.test(point)) {
                pen.setStroke(Palette.TEXT.paint());
                pen.strokeOval(x - 2, y - 2, 2 * RADIUS + 4, 2 * RADIUS + 4);
            }
            addMark(
                    new Rectangle2D(x - 2, y - 2, 2 * RADIUS + 4, 2 * RADIUS + 4),
                    () -> describe(point),
                    () -> model.group.set(Optional.of(point.group())),
                    () -> model.reveal(point.traffic()));
        }
    }

    private static String describe(GroupTraffic.SizeClass point) {
        return WindowText.get(
                        "communication.point",
                        CommunicationView.titleOf(point.group()),
                        point.kind(),
                        Units.bytes(point.meanBytes()),
                        Units.twoDecimals(requireNonNull(point.traffic().algorithmBandwidth())),
                        Units.twoDecimals(requireNonNull(point.traffic().busBandwidth())))
                + "\n" + WindowText.get("chart.hint");
    }

    /** In bytes a second. */
    private static double rateOf(GroupTraffic.SizeClass point) {
        return 1e9 * requireNonNull(point.traffic().busBandwidth());
    }
}
