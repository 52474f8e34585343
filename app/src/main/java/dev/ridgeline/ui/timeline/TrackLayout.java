package dev.ridgeline.ui.timeline;

import dev.ridgeline.model.Searches;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The tracks that are showing, one under another. It never changes, so any thread may read it. */
final class TrackLayout {
    static final TrackLayout EMPTY = new TrackLayout(List.of());

    /** A track, and its top counted from that of the first. */
    record Placed(Track track, int top) {}

    private final List<Placed> placed = new ArrayList<>();
    private final long[] tops;
    private int height;

    TrackLayout(List<? extends Track> roots) {
        roots.forEach(this::add);
        tops = placed.stream().mapToLong(Placed::top).toArray();
    }

    int height() {
        return height;
    }

    /** The tracks that reach into this stretch of heights. */
    List<Placed> between(int top, int bottom) {
        int first = Math.max(0, Searches.firstAbove(tops, tops.length, top) - 1);
        return top >= height
                ? List.of()
                : placed.subList(first, Math.max(first, Searches.firstAbove(tops, tops.length, bottom - 1L)));
    }

    Optional<Placed> at(int y) {
        return between(y, y + 1).stream().findFirst();
    }

    private void add(Track track) {
        placed.add(new Placed(track, height));
        height += track.height();
        if (track instanceof Heading heading && heading.expanded) {
            heading.children.forEach(this::add);
        }
    }
}
