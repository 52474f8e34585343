package dev.ridgeline.ui.timeline;

import dev.ridgeline.ui.format.TextFitting;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.run.TrackKeys;
import dev.ridgeline.ui.theme.Palette;
import dev.ridgeline.ui.theme.Theme;
import dev.ridgeline.ui.tracks.RankTrack;
import dev.ridgeline.ui.tracks.RenderedFrame;
import dev.ridgeline.ui.tracks.Track;
import dev.ridgeline.ui.tracks.TrackLayout;
import java.util.List;
import javafx.geometry.VPos;
import javafx.scene.canvas.Canvas;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.paint.Color;
import javafx.scene.text.Font;
import javafx.scene.text.FontWeight;

/** The column of the tracks' names. */
final class TrackNames extends Canvas {
    static final int WIDTH = 220;
    private static final int INDENT = 12;
    private static final Font BOLD = Font.font(Font.getDefault().getFamily(), FontWeight.BOLD, 12);
    private final GraphicsContext pen = getGraphicsContext2D();
    private List<Object> drawn = List.of();

    TrackNames() {
        setWidth(WIDTH);
    }

    /** Panning leaves it as it is. */
    void draw(RenderedFrame frame) {
        List<Object> wanted = List.of(frame.tracks, getHeight(), Theme.isDark());
        if (!wanted.equals(drawn)) {
            drawn = wanted;
            pen.setTextBaseline(VPos.CENTER);
            drawNames(frame);
        }
    }

    private void drawNames(RenderedFrame frame) {
        fill(0, 0, WIDTH, getHeight(), Palette.BACKGROUND.paint());
        int pinnedHeight = frame.request.layout().pinnedHeight;
        frame.tracks.stream().filter(placed -> !placed.pinned()).forEach(placed -> drawName(placed, pinnedHeight));
        fill(0, 0, WIDTH, Ruler.HEIGHT + pinnedHeight, Palette.BACKGROUND.paint());
        frame.tracks.stream().filter(TrackLayout.Placed::pinned).forEach(placed -> drawName(placed, 0));
        fill(0, Ruler.HEIGHT + pinnedHeight - 2, WIDTH, pinnedHeight > 0 ? 2 : 0, Palette.ACCENT.paint(0.6));
        fill(0, Ruler.HEIGHT - 1, WIDTH, 1, Palette.RULE.paint());
        fill(WIDTH - 1, 0, 1, getHeight(), Palette.RULE.paint());
        // A rank's heading can be far above its lanes.
        frame.tracks.stream()
                .filter(placed -> !placed.pinned() && placed.level() > 0)
                .findFirst()
                .filter(placed -> placed.equals(frame.tracks.get(0)))
                .flatMap(placed -> frame.request
                        .layout()
                        .nearest(TrackKeys.rank(placed.track().key())))
                .ifPresent(rank -> write(rank.title(), BOLD, Palette.TEXT, 20, Ruler.HEIGHT - 10));
    }

    private void drawName(TrackLayout.Placed placed, int ceiling) {
        Track track = placed.track();
        double top = Ruler.HEIGHT + placed.top();
        double left = 20 + placed.level() * INDENT;
        double middle = top + (track.isHeading() ? placed.height() - 1 : Track.ROW_HEIGHT + 1) / 2.0;
        if (track.isHeading()) {
            fill(
                    0,
                    top,
                    WIDTH,
                    placed.height() - 1,
                    (track instanceof RankTrack ? Palette.RANK_BAND : Palette.GROUP_BAND).paint());
        } else {
            // A tall lane keeps its name in sight.
            middle = Math.max(middle, Math.min(Ruler.HEIGHT + ceiling + 10, top + placed.height() - 10));
            fill(left, top + placed.height() - 1, WIDTH - left, 1, Palette.RULE.paint(0.4));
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
                track instanceof RankTrack ? BOLD : Ruler.SMALL,
                placed.level() < 2 ? Palette.TEXT : Palette.MUTED,
                left,
                middle);
    }

    private void write(String text, Font font, Palette colour, double left, double middle) {
        pen.setFont(font);
        pen.setFill(colour.paint());
        pen.fillText(
                TextFitting.fitAroundMiddle(text, (WIDTH - left - 6) / RenderedFrame.CHARACTER_WIDTH),
                left,
                middle,
                WIDTH - left - 6);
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
