package dev.ridgeline.ui.timeline;

import dev.ridgeline.ui.support.Palette;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A rank, or a group of lanes. Only the JavaFX thread may look at its state. */
final class Heading extends Track {
    boolean expanded;

    /** Makes the children; it reads the store. Null once they have been asked for. */
    @Nullable
    Supplier<List<Track>> loader;

    List<Track> children = List.of();

    private Heading(String title, int level, boolean expanded) {
        super(title, level);
        this.expanded = expanded;
    }

    static Heading rank(String title, boolean expanded, Supplier<List<Track>> loader) {
        Heading heading = new Heading(title, 0, expanded);
        heading.loader = loader;
        return heading;
    }

    static Heading group(String title, boolean expanded, List<Track> lanes) {
        Heading heading = new Heading(title, 1, expanded);
        heading.children = lanes;
        return heading;
    }

    int band() {
        return level == 0 ? Palette.RANK_BAND : Palette.GROUP_BAND;
    }

    @Override
    int height() {
        return level == 0 ? ROW_HEIGHT + 4 : ROW_HEIGHT;
    }

    @Override
    void draw(Frame frame, int top) {
        frame.raster().fill(top, top + height(), band());
    }
}
