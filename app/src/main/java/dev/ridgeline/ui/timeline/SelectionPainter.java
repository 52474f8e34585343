package dev.ridgeline.ui.timeline;

import dev.ridgeline.text.Units;
import dev.ridgeline.timeline.Viewport;
import dev.ridgeline.ui.run.SelectedItem;
import dev.ridgeline.ui.run.SelectedRange;
import dev.ridgeline.ui.run.TimelinePosition;
import dev.ridgeline.ui.theme.Palette;
import dev.ridgeline.ui.tracks.RenderedFrame;
import dev.ridgeline.ui.tracks.Track;
import dev.ridgeline.ui.tracks.TrackLayout;
import java.util.List;
import java.util.Optional;
import javafx.scene.canvas.GraphicsContext;

/** Draws the selection over a frame: a range's shade, a slice's box, and its arrows. */
final class SelectionPainter {
    /** Far-off ends are pulled in to this distance, since the pen is slow on huge shapes. */
    private static final double OFF_SCREEN = 4_000;

    private static final double HEAD = 7;
    private static final double PATH_HEIGHT = 5;

    private final GraphicsContext pen;
    private final RenderedFrame frame;
    private final Viewport view;

    SelectionPainter(GraphicsContext pen, RenderedFrame frame) {
        this.pen = pen;
        this.frame = frame;
        this.view = frame.request.view();
    }

    void drawRange(SelectedRange range) {
        double from = xOf(range.span().startNs());
        double to = xOf(range.span().endNs());
        pen.setFill(Palette.ACCENT.paint(0.16));
        for (TrackLayout.Placed placed : frame.tracks) {
            if (range.tracks().contains(placed.track().key())) {
                double top =
                        placed.pinned() ? placed.top() : Math.max(placed.top(), frame.request.layout().pinnedHeight);
                pen.fillRect(from, top, to - from, Math.max(0, placed.bottom() - top));
            }
        }
        pen.setFill(Palette.ACCENT.paint());
        pen.fillRect(from, 0, 1, frame.request.height());
        pen.fillRect(to, 0, 1, frame.request.height());
    }

    /** In the ruler. */
    void drawLength(SelectedRange range) {
        double from = Math.max(0, xOf(range.span().startNs()));
        double to = Math.min(view.width(), xOf(range.span().endNs()));
        if (from <= to) {
            String text = Units.duration(range.span().durationNs());
            double width = text.length() * RenderedFrame.CHARACTER_WIDTH + 10;
            double left = Math.max(0, Math.min(view.width() - width, Math.rint((from + to - width) / 2)));
            pen.setFill(Palette.ACCENT.paint());
            pen.fillRect(from, Ruler.HEIGHT - 2, to - from + 1, 2);
            pen.fillRoundRect(left, 19, width, 16, 4, 4);
            pen.setFill(Palette.BACKGROUND.paint());
            pen.fillText(text, left + 5, 27);
        }
    }

    /** A bar under each piece of the critical path. Of pieces within one pixel, the first stands for all. */
    void drawPath(List<PathHighlight.Stop> stops) {
        pen.setFill(Palette.MARKER.paint());
        double drawnTo = 0;
        for (PathHighlight.Stop stop : stops) {
            double from = xOf(stop.position().span().startNs());
            double to = Math.max(from + 1, xOf(stop.position().span().endNs()));
            if (to > drawnTo && from < view.width()) {
                drawnTo = to;
                topOf(stop.position())
                        .filter(top -> top >= frame.request.layout().pinnedHeight || isPinned(stop.position()))
                        .ifPresent(top ->
                                pen.fillRect(from, top + Track.ROW_HEIGHT - PATH_HEIGHT, to - from, PATH_HEIGHT));
            }
        }
    }

    void drawFocus(SelectedItem focus) {
        pen.setStroke(Palette.TEXT.paint());
        pen.setFill(Palette.TEXT.paint());
        pen.setLineWidth(focus.arrows().size() > 6 ? 0.6 : 1.2);
        focus.arrows().forEach(this::drawArrow);
        pen.setLineWidth(2);
        TimelinePosition position = focus.position();
        double from = xOf(position.span().startNs());
        topOf(position)
                .filter(top -> frame.tracks.stream()
                        .anyMatch(placed -> placed.track().key().equals(position.track())
                                && (placed.pinned() || top >= frame.request.layout().pinnedHeight)))
                .ifPresent(top -> pen.strokeRect(
                        from, top + 1, Math.max(2, xOf(position.span().endNs()) - from), Track.ROW_HEIGHT - 1));
        pen.setLineWidth(1);
    }

    /** An end on a collapsed lane goes to its heading. */
    private void drawArrow(SelectedItem.Arrow arrow) {
        topOf(arrow.from())
                .ifPresent(fromTop -> topOf(arrow.to()).ifPresent(toTop -> {
                    double fromX = xOf(arrow.from().span().startNs());
                    double toX = xOf(arrow.to().span().startNs());
                    double fromY = Math.max(-OFF_SCREEN, Math.min(OFF_SCREEN, fromTop)) + Track.ROW_HEIGHT / 2.0;
                    double toY = Math.max(-OFF_SCREEN, Math.min(OFF_SCREEN, toTop)) + Track.ROW_HEIGHT / 2.0;
                    double bend = Math.max(24, Math.min(120, Math.abs(toX - fromX) / 2));
                    pen.beginPath();
                    pen.moveTo(fromX, fromY);
                    pen.bezierCurveTo(fromX + bend, fromY, toX - bend, toY, toX - HEAD, toY);
                    pen.stroke();
                    pen.fillOval(fromX - 2, fromY - 2, 4, 4);
                    pen.fillPolygon(
                            new double[] {toX, toX - HEAD, toX - HEAD},
                            new double[] {toY, toY - HEAD / 2, toY + HEAD / 2},
                            3);
                }));
    }

    private Optional<Integer> topOf(TimelinePosition position) {
        return frame.request
                .layout()
                .nearest(position.track())
                .map(placed -> placed.top()
                        - (placed.pinned() ? 0 : frame.request.scrollY())
                        + (placed.expanded() && placed.track().key().equals(position.track())
                                ? position.row() * Track.ROW_HEIGHT
                                : 0));
    }

    private boolean isPinned(TimelinePosition position) {
        return frame.request
                .layout()
                .nearest(position.track())
                .filter(TrackLayout.Placed::pinned)
                .isPresent();
    }

    private double xOf(long timeNs) {
        return Math.floor(Math.max(-OFF_SCREEN, Math.min(view.width() + OFF_SCREEN, view.pixelOf(timeNs))));
    }
}
