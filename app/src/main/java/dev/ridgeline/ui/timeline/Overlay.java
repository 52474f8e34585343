package dev.ridgeline.ui.timeline;

import dev.ridgeline.store.UserData;
import dev.ridgeline.timeline.Viewport;
import dev.ridgeline.ui.run.Focus;
import dev.ridgeline.ui.run.Range;
import dev.ridgeline.ui.run.TrackKeys;
import dev.ridgeline.ui.support.Ink;
import dev.ridgeline.ui.support.Messages;
import dev.ridgeline.ui.support.Texts;
import dev.ridgeline.ui.support.Ticks;
import dev.ridgeline.ui.tracks.Frame;
import dev.ridgeline.ui.tracks.RankTrack;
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
final class Overlay extends Canvas {
    static final int NAMES_WIDTH = 220;
    static final int RULER_HEIGHT = 36;
    static final Font SMALL = Font.font(11);

    private static final int INDENT = 12;
    private static final int PIXELS_PER_TICK = 120;
    private static final int NARROWEST_STEP = 12;
    private static final Font BOLD = Font.font(Font.getDefault().getFamily(), FontWeight.BOLD, 12);

    private final GraphicsContext pen = getGraphicsContext2D();

    void draw(
            Frame frame, Outline outline, List<UserData.Marker> markers, Optional<Focus> focus, Optional<Range> range) {
        Viewport view = frame.request().view();
        pen.clearRect(0, 0, getWidth(), getHeight());
        pen.setTextBaseline(VPos.CENTER);
        pen.setFont(SMALL);
        pen.save();
        pen.translate(NAMES_WIDTH, RULER_HEIGHT);
        drawLabels(frame);
        Highlights highlights = new Highlights(pen, frame);
        range.ifPresent(highlights::drawRange);
        focus.ifPresent(highlights::drawFocus);
        pen.translate(0, -RULER_HEIGHT);
        drawRuler(view);
        drawSteps(view, outline);
        markers.forEach(marker -> drawMarker(view, marker));
        range.ifPresent(highlights::drawLength);
        pen.restore();
        drawNames(frame);
    }

    private void drawLabels(Frame frame) {
        Viewport view = frame.request().view();
        pen.setStroke(Ink.MUTED.paint());
        for (Frame.Outline outline : frame.outlines()) {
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
        for (Frame.Text label : frame.labels()) {
            pen.setFill(Ink.paint(label.color()));
            pen.fillText(label.text(), Math.rint(label.x()), label.top() + Track.ROW_HEIGHT / 2.0 + 0.5, label.width());
        }
    }

    private void drawRuler(Viewport view) {
        fill(0, 0, view.width(), RULER_HEIGHT, Ink.BACKGROUND.paint());
        fill(0, RULER_HEIGHT - 1, view.width(), 1, Ink.RULE.paint());
        for (Ticks.Tick tick : Ticks.ofTime(view.startNs(), view.endNs(), (double) view.width() / PIXELS_PER_TICK)) {
            double x = Math.floor(view.pixelOf(tick.value()));
            fill(x, 3, 1, 14, Ink.RULE.paint());
            pen.setFill(Ink.MUTED.paint());
            if (x + Texts.cells(tick.label()) * Frame.CHARACTER_WIDTH + 10 < view.width()) {
                pen.fillText(tick.label(), x + 4, 10);
            }
        }
    }

    private void drawSteps(Viewport view, Outline outline) {
        for (Outline.Step step : outline.steps()) {
            double from = Math.floor(view.pixelOf(step.span().startNs()));
            double to = view.pixelOf(step.span().endNs());
            if (to > 0 && from < view.width() && to - from >= NARROWEST_STEP) {
                fill(from, 19, 1, getHeight(), Ink.MUTED.paint(0.45));
                String named = Messages.get("chart.step", step.label());
                String label =
                        to - Math.max(0, from) > Texts.cells(named) * Frame.CHARACTER_WIDTH + 6 ? named : step.label();
                if (to - Math.max(0, from) > Texts.cells(label) * Frame.CHARACTER_WIDTH + 6) {
                    pen.setFill(Ink.TEXT.paint());
                    pen.fillText(label, Math.max(0, from) + 4, 27);
                }
            }
        }
    }

    private void drawMarker(Viewport view, UserData.Marker marker) {
        double x = Math.floor(view.pixelOf(marker.positionNs()));
        if (x >= 0 && x < view.width()) {
            String name = Texts.fit(marker.name(), 30);
            fill(x, 19, 1, getHeight(), Ink.MARKER.paint());
            fill(x, 19, Texts.cells(name) * Frame.CHARACTER_WIDTH + 10, 16, Ink.MARKER.paint());
            pen.setFill(Ink.BACKGROUND.paint());
            pen.fillText(name, x + 5, 27);
        }
    }

    private void drawNames(Frame frame) {
        fill(0, 0, NAMES_WIDTH, getHeight(), Ink.BACKGROUND.paint());
        int pinnedHeight = frame.request().layout().pinnedHeight();
        frame.tracks().stream().filter(placed -> !placed.pinned()).forEach(placed -> drawName(placed, pinnedHeight));
        fill(0, 0, NAMES_WIDTH, RULER_HEIGHT + pinnedHeight, Ink.BACKGROUND.paint());
        frame.tracks().stream().filter(TrackLayout.Placed::pinned).forEach(placed -> drawName(placed, 0));
        fill(0, RULER_HEIGHT + pinnedHeight - 2, getWidth(), pinnedHeight > 0 ? 2 : 0, Ink.ACCENT.paint(0.6));
        fill(0, RULER_HEIGHT - 1, NAMES_WIDTH, 1, Ink.RULE.paint());
        fill(NAMES_WIDTH - 1, 0, 1, getHeight(), Ink.RULE.paint());
        // A rank's heading can be far above its lanes.
        frame.tracks().stream()
                .filter(placed -> !placed.pinned() && placed.level() > 0)
                .findFirst()
                .filter(placed -> placed.equals(frame.tracks().get(0)))
                .flatMap(placed -> frame.request()
                        .layout()
                        .nearest(TrackKeys.rank(placed.track().key())))
                .ifPresent(rank -> write(rank.title(), BOLD, Ink.TEXT, 20, RULER_HEIGHT - 10));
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
                    (track instanceof RankTrack ? Ink.RANK_BAND : Ink.GROUP_BAND).paint());
        } else {
            // A tall lane keeps its name in sight.
            middle = Math.max(middle, Math.min(RULER_HEIGHT + ceiling + 10, top + placed.height() - 10));
            fill(left, top + placed.height() - 1, NAMES_WIDTH - left, 1, Ink.RULE.paint(0.4));
        }
        if (track.canCollapse()) {
            drawChevron(left - 10, middle, placed.expanded());
        }
        String title = track instanceof RankTrack rank && rank.rank().partial()
                ? Messages.get("rank.partial", placed.title())
                : placed.title();
        if (track instanceof RankTrack rank
                && rank.isLoaded()
                && rank.children().isEmpty()) {
            title = Messages.get("rank.empty", title);
        }
        write(
                title,
                track instanceof RankTrack ? BOLD : SMALL,
                placed.level() < 2 ? Ink.TEXT : Ink.MUTED,
                left,
                middle);
    }

    private void write(String text, Font font, Ink ink, double left, double middle) {
        pen.setFont(font);
        pen.setFill(ink.paint());
        pen.fillText(
                Texts.fitAroundMiddle(text, (NAMES_WIDTH - left - 6) / Frame.CHARACTER_WIDTH),
                left,
                middle,
                NAMES_WIDTH - left - 6);
    }

    private void drawChevron(double x, double y, boolean expanded) {
        pen.setFill(Ink.MUTED.paint());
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
