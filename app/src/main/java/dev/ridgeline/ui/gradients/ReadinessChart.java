package dev.ridgeline.ui.gradients;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.analysis.backward.Gradient;
import dev.ridgeline.analysis.backward.PhaseSpan;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.text.AxisTicks;
import dev.ridgeline.text.Units;
import dev.ridgeline.timeline.Viewport;
import dev.ridgeline.ui.charts.CanvasChart;
import dev.ridgeline.ui.format.TextFitting;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.run.ColouredSegment;
import dev.ridgeline.ui.run.DerivedSpan;
import dev.ridgeline.ui.run.RunSession;
import dev.ridgeline.ui.theme.Palette;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongToDoubleFunction;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.geometry.Rectangle2D;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.text.TextAlignment;

/** Gradients becoming ready over the backward pass, as cumulative bytes, with the buckets that carry them below. */
final class ReadinessChart extends CanvasChart {
    private static final double TOP = 22;
    private static final double AXIS = 22;
    private static final double BUCKETS_HEIGHT = 72;

    private final GradientsViewModel model;
    private Viewport view = new Viewport(0, 1, 1);

    ReadinessChart(GradientsViewModel model) {
        super(290);
        this.model = model;
        setId("readiness");
        model.shown().subscribe((before, now) -> redraw());
    }

    @Override
    protected void draw(GraphicsContext pen, double width, double height) {
        Optional<GradientsViewModel.Shown> shown = model.shown().getValue();
        List<TimeSpan> passes = shown.stream()
                .flatMap(step -> step.detail().passes().stream())
                .filter(pass -> pass.phase() == PhaseSpan.Phase.BACKWARD)
                .map(PhaseSpan::span)
                .toList();
        Optional<TimeSpan> whole = Stream.concat(
                        passes.stream(),
                        shown.stream().flatMap(step -> step.buckets().stream()).map(DerivedSpan::span))
                .reduce(TimeSpan::spanning);
        if (whole.isEmpty()) {
            write(pen, WindowText.get("gradients.nothingInStep"), width / 2, height / 2, TextAlignment.CENTER);
            return;
        }
        view = new Viewport(whole.get().startNs(), Math.max(1, whole.get().durationNs()), (int) (width - LEFT - 28));
        for (TimeSpan pass : passes) {
            pen.setFill(Palette.COMPUTE.paint(0.1));
            pen.fillRect(xOf(pass.startNs()), 0, xOf(pass.endNs()) - xOf(pass.startNs()), height - AXIS);
            String label = WindowText.of(PhaseSpan.Phase.BACKWARD) + "  " + Units.duration(pass.durationNs());
            write(
                    pen,
                    passes.size() == 1
                            ? label
                            : TextFitting.fit(label, (xOf(pass.endNs()) - xOf(pass.startNs())) / 6.5),
                    xOf(pass.startNs()) + 6,
                    10,
                    TextAlignment.LEFT);
        }
        for (AxisTicks.Tick tick : AxisTicks.ofTime(0, view.durationNs(), width / 120)) {
            write(pen, tick.label(), xOf(view.startNs() + tick.value()), height - 9, TextAlignment.CENTER);
            pen.fillRect(xOf(view.startNs() + tick.value()), height - AXIS, 1, 4);
        }
        pen.fillRect(LEFT, height - AXIS, width - LEFT, 0.5);
        double curveBottom = height - AXIS - BUCKETS_HEIGHT - 12;
        drawGradients(pen, shown.get(), curveBottom, width);
        drawBuckets(pen, shown.get(), curveBottom + 8);
    }

    /** Where the sizes were not recorded, it counts gradients. */
    private void drawGradients(GraphicsContext pen, GradientsViewModel.Shown step, double bottom, double width) {
        List<Gradient> ready = step.detail().gradients().stream()
                .filter(gradient -> gradient.readyNs() != null)
                .toList();
        if (ready.isEmpty()) {
            write(
                    pen,
                    WindowText.get("gradients.notRecorded"),
                    (LEFT + width) / 2,
                    (TOP + bottom) / 2,
                    TextAlignment.CENTER);
            return;
        }
        boolean sized = ready.stream().allMatch(gradient -> gradient.bytes() != null);
        ToLongFunction<Gradient> amountOf = gradient -> sized ? requireNonNull(gradient.bytes()) : 1;
        long total = Math.max(1, ready.stream().mapToLong(amountOf).sum());
        LongToDoubleFunction heightOf = amount -> bottom - (bottom - TOP) * (double) amount / (double) total;
        drawGrid(
                pen,
                AxisTicks.ofBytes(total, 4).stream()
                        .map(tick -> sized
                                ? tick
                                : new AxisTicks.Tick(tick.value(), WindowText.get("gradients.counted", tick.value())))
                        .toList(),
                heightOf,
                width);
        pen.setStroke(Palette.COMPUTE.paint());
        pen.setFill(Palette.COMPUTE.paint());
        pen.setLineWidth(1.8);
        pen.beginPath();
        pen.moveTo(LEFT, bottom);
        long sum = 0;
        for (Gradient gradient : ready) {
            double x = xOf(requireNonNull(gradient.readyNs()));
            pen.lineTo(x, heightOf.applyAsDouble(sum));
            sum += amountOf.applyAsLong(gradient);
            double y = heightOf.applyAsDouble(sum);
            pen.lineTo(x, y);
            if (ready.size() <= 200) {
                pen.fillOval(x - 2.5, y - 2.5, 5, 5);
            }
            addMark(
                    new Rectangle2D(x - 5, y - 5, 10, 10),
                    () -> WindowText.get("gradient.title", gradient.index())
                            + (sized ? "  " + Units.bytes(amountOf.applyAsLong(gradient)) : "") + "\n"
                            + WindowText.get("chart.hint"),
                    () -> model.selectGradient(step, gradient, null),
                    () -> model.selectGradient(step, gradient, RunSession.Move.ZOOM));
        }
        pen.lineTo(LEFT + view.width(), heightOf.applyAsDouble(sum));
        pen.stroke();
    }

    /** A few buckets get a line each; many share four lines in turn. */
    private void drawBuckets(GraphicsContext pen, GradientsViewModel.Shown step, double top) {
        int lines = step.buckets().size() <= 6 ? Math.max(3, step.buckets().size()) : 4;
        double pitch = BUCKETS_HEIGHT / lines;
        write(
                pen,
                step.buckets().isEmpty() ? "" : WindowText.get("lane.buckets"),
                LEFT - 8,
                top + BUCKETS_HEIGHT / 2,
                TextAlignment.RIGHT);
        for (int index = 0; index < step.buckets().size(); index++) {
            int bucket = index;
            DerivedSpan item = step.buckets().get(index);
            double y = Math.round(top + index % lines * pitch);
            for (ColouredSegment segment : item.segments()) {
                pen.setFill(segment.colour().paint());
                pen.fillRect(
                        xOf(segment.startNs()),
                        y,
                        Math.max(1, xOf(segment.endNs()) - xOf(segment.startNs())),
                        Math.rint(pitch) - 2);
            }
            double left = xOf(item.span().startNs());
            double right = xOf(item.span().endNs());
            if (step.buckets().size() <= 6) {
                boolean before = left > LEFT + 30;
                write(
                        pen,
                        "b" + index,
                        before ? left - 5 : right + 5,
                        y + pitch / 2 - 1,
                        before ? TextAlignment.RIGHT : TextAlignment.LEFT);
            }
            addMark(
                    new Rectangle2D(left - 2, y, right - left + 5, pitch),
                    () -> describe(item),
                    () -> model.selectBucket(step, bucket, null),
                    () -> model.selectBucket(step, bucket, RunSession.Move.ZOOM));
        }
    }

    private static String describe(DerivedSpan bucket) {
        Map<Palette, Long> parts = bucket.segments().stream()
                .collect(Collectors.groupingBy(
                        ColouredSegment::colour,
                        Collectors.summingLong(segment -> segment.endNs() - segment.startNs())));
        return WindowText.get(
                        "gradients.bucketTip",
                        bucket.details().get().title(),
                        Units.duration(parts.getOrDefault(Palette.HIDDEN, 0L)),
                        Units.duration(parts.getOrDefault(Palette.EXPOSED, 0L)),
                        Units.duration(parts.getOrDefault(Palette.WAITING, 0L)))
                + "\n" + WindowText.get("chart.hint");
    }

    private double xOf(long timeNs) {
        return LEFT + Math.rint(view.pixelOf(timeNs));
    }
}
