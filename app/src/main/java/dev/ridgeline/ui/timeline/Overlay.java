package dev.ridgeline.ui.timeline;

import dev.ridgeline.timeline.Viewport;
import dev.ridgeline.ui.support.Palette;
import java.util.Optional;
import javafx.geometry.VPos;
import javafx.scene.canvas.Canvas;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.text.Font;
import javafx.scene.text.FontWeight;

/** Draws all that is text or line over a frame's pixels: labels, the selection, the tracks' names and the ruler. */
final class Overlay extends Canvas {
    static final int NAMES_WIDTH = 210;
    static final int RULER_HEIGHT = 24;

    private static final int INDENT = 12;
    private static final Font SMALL = Font.font(11);
    private static final Font BOLD = Font.font(Font.getDefault().getFamily(), FontWeight.BOLD, 12);

    private final GraphicsContext pen = getGraphicsContext2D();

    void draw(Frame frame, Optional<Track.Hit> selected) {
        pen.clearRect(0, 0, getWidth(), getHeight());
        pen.setTextBaseline(VPos.CENTER);
        pen.save();
        pen.translate(NAMES_WIDTH, RULER_HEIGHT);
        drawLabels(frame);
        selected.ifPresent(hit -> drawSelection(frame, hit));
        pen.restore();
        drawNames(frame);
        drawRuler(frame.view());
    }

    private void drawLabels(Frame frame) {
        pen.setStroke(Palette.paint(Palette.MUTED_TEXT));
        for (Frame.Outline outline : frame.outlines()) {
            pen.strokeRect(
                    Math.floor(outline.from()) + 0.5,
                    outline.top() + 1.5,
                    Math.floor(outline.to()) - Math.floor(outline.from()),
                    Track.ROW_HEIGHT - 2);
        }
        pen.setFont(SMALL);
        for (Frame.Text label : frame.labels()) {
            pen.setFill(Palette.paint(label.color()));
            pen.fillText(label.text(), label.x(), label.top() + Track.ROW_HEIGHT / 2.0 + 0.5, label.width());
        }
    }

    private void drawSelection(Frame frame, Track.Hit hit) {
        double from = Math.max(-2, frame.view().pixelOf(hit.span().startNs()));
        double to = Math.min(
                frame.view().width() + 2, frame.view().pixelOf(hit.span().endNs()));
        pen.setStroke(Palette.paint(Palette.SELECTION));
        pen.setLineWidth(2);
        for (TrackLayout.Placed placed : frame.tracks()) {
            if (placed.track().equals(hit.track()) && from <= to) {
                pen.strokeRect(
                        Math.floor(from),
                        placed.top() + hit.row() * Track.ROW_HEIGHT + 1,
                        Math.max(2, Math.ceil(to - from)),
                        Track.ROW_HEIGHT - 1);
            }
        }
    }

    private void drawNames(Frame frame) {
        fill(0, 0, NAMES_WIDTH, getHeight(), Palette.BACKGROUND);
        for (TrackLayout.Placed placed : frame.tracks()) {
            Track track = placed.track();
            double top = RULER_HEIGHT + placed.top();
            double middle = top + (track instanceof Heading ? track.height() : Track.ROW_HEIGHT) / 2.0;
            double left = 20 + track.level * INDENT;
            if (track instanceof Heading heading) {
                fill(0, top, NAMES_WIDTH, track.height(), heading.band());
                drawChevron(left - 10, middle, heading.expanded);
            }
            pen.setFont(track.level == 0 ? BOLD : SMALL);
            pen.setFill(Palette.paint(track.level < 2 ? Palette.TEXT : Palette.MUTED_TEXT));
            pen.fillText(track.level == 0 ? track.title : Frame.fit(track.title, NAMES_WIDTH - left - 4), left, middle);
        }
        fill(NAMES_WIDTH - 1, 0, 1, getHeight(), Palette.RULE);
    }

    private void drawChevron(double x, double y, boolean expanded) {
        pen.setFill(Palette.paint(Palette.MUTED_TEXT));
        pen.fillPolygon(
                expanded ? new double[] {x - 4, x + 4, x} : new double[] {x - 2, x - 2, x + 3},
                expanded ? new double[] {y - 2, y - 2, y + 3} : new double[] {y - 4, y + 4, y},
                3);
    }

    private void drawRuler(Viewport view) {
        fill(0, 0, getWidth(), RULER_HEIGHT, Palette.BACKGROUND);
        fill(0, RULER_HEIGHT - 1, getWidth(), 1, Palette.RULE);
        pen.setFont(SMALL);
        for (Ruler.Tick tick : Ruler.ticks(view)) {
            double x = NAMES_WIDTH + Math.floor(tick.x());
            fill(x, RULER_HEIGHT - 16, 1, 15, Palette.RULE);
            pen.setFill(Palette.paint(Palette.MUTED_TEXT));
            pen.fillText(tick.label(), x + 4, RULER_HEIGHT / 2.0);
        }
    }

    private void fill(double x, double y, double width, double height, int color) {
        pen.setFill(Palette.paint(color));
        pen.fillRect(x, y, width, height);
    }
}
