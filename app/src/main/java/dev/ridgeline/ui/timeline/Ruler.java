package dev.ridgeline.ui.timeline;

import dev.ridgeline.store.UserData;
import dev.ridgeline.text.AxisTicks;
import dev.ridgeline.timeline.Viewport;
import dev.ridgeline.ui.format.TextFitting;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.run.SelectedRange;
import dev.ridgeline.ui.theme.Palette;
import dev.ridgeline.ui.tracks.RenderedFrame;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.geometry.VPos;
import javafx.scene.canvas.Canvas;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.paint.Color;
import javafx.scene.text.Font;

/** The times, the steps and the markers above the lanes. */
final class Ruler extends Canvas {
    static final int HEIGHT = 36;
    static final Font SMALL = Font.font(11);
    private static final int PIXELS_PER_TICK = 120;
    private static final int NARROWEST_STEP = 12;
    private static final int SECOND_LINE = 19;

    /** It goes on down through the lanes. */
    record Line(double x, Color colour) {}

    private final GraphicsContext pen = getGraphicsContext2D();

    Ruler() {
        setHeight(HEIGHT);
    }

    List<Line> draw(
            RenderedFrame frame, RunOutline outline, List<UserData.Marker> markers, Optional<SelectedRange> range) {
        Viewport view = frame.request.view();
        List<Line> lines = new ArrayList<>();
        pen.clearRect(0, 0, getWidth(), HEIGHT);
        pen.setTextBaseline(VPos.CENTER);
        pen.setFont(SMALL);
        drawTicks(view);
        outline.steps().forEach(step -> drawStep(view, step).ifPresent(lines::add));
        markers.forEach(marker -> drawMarker(view, marker).ifPresent(lines::add));
        lines.forEach(line -> fill(line.x, SECOND_LINE, 1, HEIGHT, line.colour));
        range.ifPresent(new SelectionPainter(pen, frame)::drawLength);
        return lines;
    }

    private Optional<Line> drawStep(Viewport view, RunOutline.NumberedStep step) {
        double from = Math.floor(view.pixelOf(step.span().startNs()));
        double to = view.pixelOf(step.span().endNs());
        if (to <= 0 || from >= view.width() || to - from < NARROWEST_STEP) {
            return Optional.empty();
        }
        pen.setFill(Palette.TEXT.paint());
        Stream.of(WindowText.get("chart.step", step.label()), step.label())
                .filter(label -> to - Math.max(0, from) > TextFitting.cells(label) * RenderedFrame.CHARACTER_WIDTH + 6)
                .findFirst()
                .ifPresent(label -> pen.fillText(label, Math.max(0, from) + 4, 27));
        return from < 0 ? Optional.empty() : Optional.of(new Line(from, Palette.MUTED.paint(0.45)));
    }

    private Optional<Line> drawMarker(Viewport view, UserData.Marker marker) {
        double x = Math.floor(view.pixelOf(marker.positionNs()));
        if (x < 0 || x >= view.width()) {
            return Optional.empty();
        }
        String name = TextFitting.fit(marker.name(), 30);
        fill(x, SECOND_LINE, TextFitting.cells(name) * RenderedFrame.CHARACTER_WIDTH + 10, 16, Palette.MARKER.paint());
        pen.setFill(Palette.BACKGROUND.paint());
        pen.fillText(name, x + 5, 27);
        return Optional.of(new Line(x, Palette.MARKER.paint()));
    }

    private void drawTicks(Viewport view) {

        fill(0, HEIGHT - 1, view.width(), 1, Palette.RULE.paint());
        for (AxisTicks.Tick tick :
                AxisTicks.ofTime(view.startNs(), view.endNs(), (double) view.width() / PIXELS_PER_TICK)) {
            double x = Math.floor(view.pixelOf(tick.value()));
            fill(x, 3, 1, 14, Palette.RULE.paint());
            pen.setFill(Palette.MUTED.paint());
            if (x + TextFitting.cells(tick.label()) * RenderedFrame.CHARACTER_WIDTH + 10 < view.width()) {
                pen.fillText(tick.label(), x + 4, 10);
            }
        }
    }

    private void fill(double x, double y, double width, double height, Color color) {
        pen.setFill(color);
        pen.fillRect(x, y, width, height);
    }
}
