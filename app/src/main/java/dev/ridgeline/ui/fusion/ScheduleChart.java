package dev.ridgeline.ui.fusion;

import dev.ridgeline.advice.FusionResult;
import dev.ridgeline.advice.NamedPlan;
import dev.ridgeline.analysis.backward.PhaseSpan;
import dev.ridgeline.fusion.BucketSchedule;
import dev.ridgeline.fusion.Gradients;
import dev.ridgeline.text.AxisTicks;
import dev.ridgeline.text.Units;
import dev.ridgeline.ui.charts.CanvasChart;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.theme.Palette;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import javafx.geometry.Point2D;
import javafx.geometry.Rectangle2D;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.paint.Color;
import javafx.scene.text.TextAlignment;

/**
 * The current and the chosen split, one above the other, against the backward pass. Gradients that are ready at nearly
 * one time could not be told apart there, so the cuts are made on a ruler below, where each gradient has the same width.
 */
final class ScheduleChart extends CanvasChart {
    private static final double NAMES = 112;
    private static final double RIGHT = 108;
    private static final double BAR = 24;
    private static final double BACKWARD_Y = 26;
    private static final double CURRENT_Y = 64;
    private static final double CHOSEN_Y = 102;
    private static final double RULER_Y = 166;
    private static final double RULER = 46;
    private static final double GRIP = 6;

    private final FusionViewModel model;
    private long spanNs = 1;
    private int count = 1;
    private int dragged = -1;
    private int chosenCut = -1;

    ScheduleChart(FusionViewModel model) {
        super(RULER_Y + RULER + 24);
        this.model = model;
        setId("schedules");
        setFocusTraversable(true);
        model.shown().subscribe((before, now) -> redraw());
        addEventHandler(MouseEvent.MOUSE_PRESSED, this::press);
        addEventHandler(MouseEvent.MOUSE_DRAGGED, event -> {
            if (dragged >= 0) {
                model.moveCut(dragged, gradientBefore(event.getX()));
            }
        });
        addEventHandler(MouseEvent.MOUSE_RELEASED, event -> {
            if (dragged >= 0) {
                dragged = -1;
                model.commit();
            }
        });
        setOnKeyPressed(this::onKey);
    }

    /** Where the cut after a gradient lies on the ruler. */
    Point2D cutAt(int gradient) {
        return new Point2D(NAMES + (getWidth() - NAMES - RIGHT) * (gradient + 1) / count, RULER_Y + RULER / 2);
    }

    @Override
    protected void draw(GraphicsContext pen, double width, double height) {
        FusionResult advice = model.shown().getValue().orElseThrow();
        Gradients gradients = advice.solved().typical();
        NamedPlan chosen = advice.chosen().orElseThrow();
        Optional<NamedPlan> current = advice.plan(NamedPlan.CURRENT);
        count = gradients.count();
        long neededNs = Math.max(
                1, Math.max(chosen.finishNs(), current.map(NamedPlan::finishNs).orElse(0L)));
        // The scale holds still under the pointer.
        spanNs = dragged >= 0 ? Math.max(spanNs, neededNs) : neededNs;
        for (AxisTicks.Tick tick : AxisTicks.ofTime(0, spanNs, width / 130)) {
            pen.setFill(Palette.RULE.paint(0.6));
            pen.fillRect(xOf(tick.value()), 18, 1, CHOSEN_Y + BAR - 14);
            write(pen, tick.label(), xOf(tick.value()), 9, TextAlignment.CENTER);
        }
        write(pen, WindowText.of(PhaseSpan.Phase.BACKWARD), NAMES - 10, BACKWARD_Y + BAR / 2, TextAlignment.RIGHT);
        pen.setFill(Palette.COMPUTE.paint());
        pen.fillRect(NAMES, BACKWARD_Y, Math.max(1, xOf(gradients.lastReadyNs()) - NAMES), BAR);
        pen.setFill(Palette.BACKGROUND.paint(0.8));
        IntStream.range(0, count)
                .mapToDouble(index -> xOf(gradients.readyNs(index)))
                .distinct()
                .forEach(x -> pen.fillRect(x - 1, BACKWARD_Y + BAR - 7, 1, 7));
        current.ifPresent(plan -> drawPlan(pen, plan, gradients, CURRENT_Y));
        drawPlan(pen, chosen, gradients, CHOSEN_Y);
        pen.setFill(Palette.TEXT.paint(0.6));
        pen.fillRect(xOf(gradients.lastReadyNs()), BACKWARD_Y, 1, CHOSEN_Y + BAR + 4 - BACKWARD_Y);
        drawRuler(pen, gradients, chosen);
    }

    private void drawPlan(GraphicsContext pen, NamedPlan plan, Gradients gradients, double y) {
        write(pen, WindowText.get("plan." + plan.name()), NAMES - 10, y + BAR / 2, TextAlignment.RIGHT);
        write(
                pen,
                WindowText.get("fusion.tail", Units.duration(plan.tailNs())),
                xOf(plan.finishNs()) + 6,
                y + BAR / 2,
                TextAlignment.LEFT);
        List<BucketSchedule.Slot> slots = plan.schedule().slots();
        double endOfBackward = xOf(gradients.lastReadyNs());
        for (int index = 0; index < slots.size(); index++) {
            BucketSchedule.Slot slot = slots.get(index);
            double left = xOf(slot.startNs());
            double right = Math.max(left + 1, xOf(slot.endNs()) - 1);
            pen.setFill(Palette.EXPOSED.paint());
            pen.fillRect(left, y, right - left, BAR);
            pen.setFill(Palette.HIDDEN.paint());
            pen.fillRect(left, y, Math.max(0, Math.min(right, endOfBackward) - left), BAR);
            if (right - left > 62) {
                pen.setFill(Color.WHITE);
                pen.setTextAlign(TextAlignment.CENTER);
                pen.fillText(Units.bytes(slot.bytes()), (left + right) / 2, y + BAR / 2);
            }
            int bucket = index;
            addMark(
                    new Rectangle2D(left, y, right - left + 1, BAR),
                    () -> WindowText.get(
                            "fusion.bucketTip",
                            bucket,
                            plan.ends().get(bucket),
                            Units.bytes(slot.bytes()),
                            Units.duration(slot.startNs()),
                            Units.duration(slot.endNs())),
                    () -> {},
                    model.session::revealAdvisedStep);
        }
    }

    private void drawRuler(GraphicsContext pen, Gradients gradients, NamedPlan plan) {
        write(pen, WindowText.get("fusion.gradients"), NAMES - 10, RULER_Y + RULER / 2, TextAlignment.RIGHT);
        double pitch = (getWidth() - NAMES - RIGHT) / count;
        double largest = Math.sqrt(
                (double) Math.max(1, Arrays.stream(gradients.sizes()).max().orElseThrow()));
        pen.setFill(Palette.GROUP_BAND.paint());
        pen.fillRect(NAMES, RULER_Y, pitch * count, RULER);
        pen.setFill(Palette.STEEL.paint());
        for (int index = 0; index < count; index++) {
            int gradient = index;
            double tall = 2 + (RULER - 4) * Math.sqrt((double) gradients.bytes(index, index + 1)) / largest;
            pen.fillRect(
                    NAMES + index * pitch + (pitch > 4 ? 1 : 0),
                    RULER_Y + RULER - tall,
                    pitch > 4 ? pitch - 2 : Math.max(1, pitch),
                    tall);
            addMark(
                    new Rectangle2D(NAMES + index * pitch, RULER_Y, pitch, RULER),
                    () -> WindowText.get(
                            "fusion.gradientTip",
                            gradient,
                            Units.bytes(gradients.bytes(gradient, gradient + 1)),
                            Units.duration(gradients.readyNs(gradient))),
                    () -> {},
                    () -> {});
        }
        double labelled = 0;
        for (int cut = 0; cut < plan.ends().size() - 1; cut++) {
            int end = plan.ends().get(cut);
            double x = Math.rint(cutAt(end).getX());
            pen.setStroke(Palette.ACCENT.paint(0.35));
            pen.strokeLine(
                    x, RULER_Y - GRIP, xOf(plan.schedule().slots().get(cut).startNs()), CHOSEN_Y + BAR);
            pen.setFill((cut == chosenCut ? Palette.MARKER : Palette.ACCENT).paint());
            pen.fillRect(x - 1, RULER_Y - GRIP, 2, RULER + GRIP);
            pen.fillOval(x - GRIP, RULER_Y - 2 * GRIP, 2 * GRIP, 2 * GRIP);
            if (x > labelled + 26) {
                write(pen, Integer.toString(end), x, RULER_Y + RULER + 10, TextAlignment.CENTER);
                labelled = x;
            }
        }
    }

    private void press(MouseEvent event) {
        if (event.getY() < RULER_Y - 2 * GRIP || event.getX() < NAMES || event.getX() > getWidth() - RIGHT) {
            return;
        }
        requestFocus();
        List<Integer> ends = model.ends();
        int near = IntStream.range(0, ends.size() - 1)
                .boxed()
                .filter(cut -> Math.abs(cutAt(ends.get(cut)).getX() - event.getX()) <= GRIP)
                .min(Comparator.comparingDouble(
                        cut -> Math.abs(cutAt(ends.get(cut)).getX() - event.getX())))
                .orElse(-1);
        if (event.getButton() == MouseButton.SECONDARY || event.getClickCount() == 2) {
            chosenCut = -1;
            model.toggleCut(near >= 0 ? ends.get(near) : gradientBefore(event.getX()));
        } else {
            dragged = near;
            chosenCut = near;
            redraw();
        }
    }

    private void onKey(KeyEvent event) {
        List<Integer> ends = model.ends();
        if (chosenCut < 0 || chosenCut >= ends.size() - 1) {
            return;
        }
        if (event.getCode() == KeyCode.LEFT || event.getCode() == KeyCode.RIGHT) {
            model.moveCut(chosenCut, ends.get(chosenCut) + (event.getCode() == KeyCode.LEFT ? -1 : 1));
            model.commit();
            event.consume();
        } else if (event.getCode() == KeyCode.DELETE || event.getCode() == KeyCode.BACK_SPACE) {
            model.toggleCut(ends.get(chosenCut));
            chosenCut = -1;
        }
    }

    private int gradientBefore(double x) {
        return (int) Math.max(
                0, Math.min(count - 2, Math.round((x - NAMES) * count / (getWidth() - NAMES - RIGHT)) - 1));
    }

    private double xOf(long timeNs) {
        return NAMES + Math.rint((getWidth() - NAMES - RIGHT) * (double) timeNs / (double) spanNs);
    }
}
