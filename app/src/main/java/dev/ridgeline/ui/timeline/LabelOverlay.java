package dev.ridgeline.ui.timeline;

import dev.ridgeline.store.UserData;
import dev.ridgeline.timeline.Viewport;
import dev.ridgeline.ui.format.AxisTicks;
import dev.ridgeline.ui.format.TextFitting;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.run.SelectedItem;
import dev.ridgeline.ui.run.SelectedRange;
import dev.ridgeline.ui.run.TrackKeys;
import dev.ridgeline.ui.theme.Palette;
import dev.ridgeline.ui.tracks.RankTrack;
import dev.ridgeline.ui.tracks.RenderedFrame;
import dev.ridgeline.ui.tracks.Track;
import dev.ridgeline.ui.tracks.TrackLayout;
import java.util.List;
import java.util.Optional;
import javafx.geometry.VPos;
import javafx.scene.canvas.Canvas;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.paint.Color;
import javafx.scene.text.Font;
import javafx.scene.text.FontWeight;

/** Draws all that is text or line over a frame's pixels. */
final class LabelOverlay extends Canvas {
    static final int NAMES_WIDTH = 220;
    static final int RULER_HEIGHT = 36;
    static final Font SMALL = Font.font(11);

    private static final int INDENT = 12;
    private static final int PIXELS_PER_TICK = 120;
    private static final int NARROWEST_STEP = 12;
    private static final Font BOLD = Font.font(Font.getDefault().getFamily(), FontWeight.BOLD, 12);

    private final GraphicsContext pen = getGraphicsContext2D();

    void draw(
            RenderedFrame frame,
            RunOutline outline,
            List<UserData.Marker> markers,
            Optional<SelectedItem> focus,
            Optional<SelectedRange> range,
            List<PathHighlight.Stop> path) {
        Viewport view = frame.request.view();
        pen.clearRect(0, 0, getWidth(), getHeight());
        pen.setTextBaseline(VPos.CENTER);
        pen.setFont(SMALL);
        pen.save();
        pen.translate(NAMES_WIDTH, RULER_HEIGHT);
        drawLabels(frame);
        SelectionPainter highlights = new SelectionPainter(pen, frame);
        range.ifPresent(highlights::drawRange);
        highlights.drawPath(path);
        focus.ifPresent(highlights::drawFocus);
        pen.translate(0, -RULER_HEIGHT);
        drawRuler(view);
        drawSteps(view, outline);
        markers.forEach(marker -> drawMarker(view, marker));
        range.ifPresent(highlights::drawLength);
        pen.restore();
        drawNames(frame);
    }

    private void drawLabels(RenderedFrame frame) {
        Viewport view = frame.request.view();
        pen.setStroke(Palette.MUTED.paint());
        for (RenderedFrame.Outline outline : frame.outlines()) {
            double from = Math.floor(Math.max(-2, view.pixelOf(outline.span().startNs())));
            pen.strokeRect(
                    from + 0.5,
                    outline.top() + 1.5,
                    Math.floor(Math.min(
                                    view.width() + 2,
                                    view.pixelOf(outline.span().endNs())))
                            - from,
                    Track.ROW_HEIGHT - 2);
        }
        for (RenderedFrame.Text label : frame.labels()) {
            pen.setFill(Palette.paint(label.color()));
            pen.fillText(label.text(), Math.rint(label.x()), label.top() + Track.ROW_HEIGHT / 2.0 + 0.5, label.width());
        }
    }

    private void drawRuler(Viewport view) {
        fill(0, 0, view.width(), RULER_HEIGHT, Palette.BACKGROUND.paint());
        fill(0, RULER_HEIGHT - 1, view.width(), 1, Palette.RULE.paint());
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

    private void drawSteps(Viewport view, RunOutline outline) {
        for (RunOutline.NumberedStep step : outline.steps()) {
            double from = Math.floor(view.pixelOf(step.span().startNs()));
            double to = view.pixelOf(step.span().endNs());
            if (to > 0 && from < view.width() && to - from >= NARROWEST_STEP) {
                fill(from, 19, 1, getHeight(), Palette.MUTED.paint(0.45));
                String named = WindowText.get("chart.step", step.label());
                String label = to - Math.max(0, from) > TextFitting.cells(named) * RenderedFrame.CHARACTER_WIDTH + 6
                        ? named
                        : step.label();
                if (to - Math.max(0, from) > TextFitting.cells(label) * RenderedFrame.CHARACTER_WIDTH + 6) {
                    pen.setFill(Palette.TEXT.paint());
                    pen.fillText(label, Math.max(0, from) + 4, 27);
                }
            }
        }
    }

    private void drawMarker(Viewport view, UserData.Marker marker) {
        double x = Math.floor(view.pixelOf(marker.positionNs()));
        if (x >= 0 && x < view.width()) {
            String name = TextFitting.fit(marker.name(), 30);
            fill(x, 19, 1, getHeight(), Palette.MARKER.paint());
            fill(x, 19, TextFitting.cells(name) * RenderedFrame.CHARACTER_WIDTH + 10, 16, Palette.MARKER.paint());
            pen.setFill(Palette.BACKGROUND.paint());
            pen.fillText(name, x + 5, 27);
        }
    }

    private void drawNames(RenderedFrame frame) {
        fill(0, 0, NAMES_WIDTH, getHeight(), Palette.BACKGROUND.paint());
        int pinnedHeight = frame.request.layout().pinnedHeight;
        frame.tracks.stream().filter(placed -> !placed.pinned()).forEach(placed -> drawName(placed, pinnedHeight));
        fill(0, 0, NAMES_WIDTH, RULER_HEIGHT + pinnedHeight, Palette.BACKGROUND.paint());
        frame.tracks.stream().filter(TrackLayout.Placed::pinned).forEach(placed -> drawName(placed, 0));
        fill(0, RULER_HEIGHT + pinnedHeight - 2, getWidth(), pinnedHeight > 0 ? 2 : 0, Palette.ACCENT.paint(0.6));
        fill(0, RULER_HEIGHT - 1, NAMES_WIDTH, 1, Palette.RULE.paint());
        fill(NAMES_WIDTH - 1, 0, 1, getHeight(), Palette.RULE.paint());
        // A rank's heading can be far above its lanes.
        frame.tracks.stream()
                .filter(placed -> !placed.pinned() && placed.level() > 0)
                .findFirst()
                .filter(placed -> placed.equals(frame.tracks.get(0)))
                .flatMap(placed -> frame.request
                        .layout()
                        .nearest(TrackKeys.rank(placed.track().key())))
                .ifPresent(rank -> write(rank.title(), BOLD, Palette.TEXT, 20, RULER_HEIGHT - 10));
    }

    private void drawName(TrackLayout.Placed placed, int ceiling) {
        Track track = placed.track();
        double top = RULER_HEIGHT + placed.top();
        double left = 20 + placed.level() * INDENT;
        double middle = top + (track.isHeading() ? placed.height() - 1 : Track.ROW_HEIGHT + 1) / 2.0;
        if (track.isHeading()) {
            fill(
                    0,
                    top,
                    NAMES_WIDTH,
                    placed.height() - 1,
                    (track instanceof RankTrack ? Palette.RANK_BAND : Palette.GROUP_BAND).paint());
        } else {
            // A tall lane keeps its name in sight.
            middle = Math.max(middle, Math.min(RULER_HEIGHT + ceiling + 10, top + placed.height() - 10));
            fill(left, top + placed.height() - 1, NAMES_WIDTH - left, 1, Palette.RULE.paint(0.4));
        }
        if (track.canCollapse()) {
            drawChevron(left - 10, middle, placed.expanded());
        }
        String title = track instanceof RankTrack rank && rank.rank.partial()
                ? WindowText.get("rank.partial", placed.title())
                : placed.title();
        if (track instanceof RankTrack rank
                && rank.isLoaded()
                && rank.children().isEmpty()) {
            title = WindowText.get("rank.empty", title);
        }
        write(
                title,
                track instanceof RankTrack ? BOLD : SMALL,
                placed.level() < 2 ? Palette.TEXT : Palette.MUTED,
                left,
                middle);
    }

    private void write(String text, Font font, Palette colour, double left, double middle) {
        pen.setFont(font);
        pen.setFill(colour.paint());
        pen.fillText(
                TextFitting.fitAroundMiddle(text, (NAMES_WIDTH - left - 6) / RenderedFrame.CHARACTER_WIDTH),
                left,
                middle,
                NAMES_WIDTH - left - 6);
    }

    private void drawChevron(double x, double y, boolean expanded) {
        pen.setFill(Palette.MUTED.paint());
        pen.fillPolygon(
                expanded ? new double[] {x - 4, x + 4, x} : new double[] {x - 2, x - 2, x + 3},
                expanded ? new double[] {y - 2, y - 2, y + 3} : new double[] {y - 4, y + 4, y},
                3);
    }

    private void fill(double x, double y, double width, double height, Color color) {
        pen.setFill(color);
        pen.fillRect(x, y, width, height);
    }
}
