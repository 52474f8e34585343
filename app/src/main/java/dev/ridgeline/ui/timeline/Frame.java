package dev.ridgeline.ui.timeline;

import dev.ridgeline.timeline.Raster;
import dev.ridgeline.timeline.Viewport;
import dev.ridgeline.ui.support.Palette;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * One picture of the lanes: pixels, and the text and outlines to go over them.
 *
 * @param tracks with their tops counted from the frame's
 */
record Frame(Viewport view, Raster raster, List<TrackLayout.Placed> tracks, List<Text> labels, List<Outline> outlines) {
    /** Text costs as much to draw as everything else together, so narrow slices get none. */
    private static final int NARROWEST_LABEL = 20;

    private static final int PADDING = 3;
    private static final double CHARACTER_WIDTH = 6.3;

    record Text(int x, int top, int width, String text, int color) {}

    record Outline(double from, double to, int top) {}

    /** Draws the tracks that lie within the raster when the list is scrolled that far. */
    static Frame draw(TrackLayout layout, Viewport view, int scrollY, Raster raster) {
        List<TrackLayout.Placed> tracks = layout.between(scrollY, scrollY + raster.height()).stream()
                .map(placed -> new TrackLayout.Placed(placed.track(), placed.top() - scrollY))
                .toList();
        Frame frame = new Frame(view, raster, tracks, new ArrayList<>(), new ArrayList<>());
        raster.fill(0, raster.height(), Palette.BACKGROUND);
        tracks.forEach(placed -> placed.track().draw(frame, placed.top()));
        return frame;
    }

    /** Cuts text to about that width; a Chinese character counts twice. */
    static String fit(String text, double width) {
        double room = width / CHARACTER_WIDTH;
        for (int at = 0; at < text.length(); at++) {
            room -= text.charAt(at) >= 0x2E80 ? 2 : 1;
            if (room < 0) {
                return at <= 2 ? text.substring(0, at) : text.substring(0, at - 1) + "…";
            }
        }
        return text;
    }

    void label(int from, int to, int top, Supplier<String> text, int background) {
        if (to - from >= NARROWEST_LABEL) {
            int width = to - from - 2 * PADDING;
            labels.add(new Text(
                    from + PADDING, top, width, fit(text.get(), width).replace('\n', ' '), Palette.textOn(background)));
        }
    }

    void outline(double from, double to, int top) {
        outlines.add(new Outline(Math.max(-1, from), Math.min(view.width() + 1, to), top));
    }
}
