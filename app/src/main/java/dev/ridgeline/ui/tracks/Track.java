package dev.ridgeline.ui.tracks;

import dev.ridgeline.timeline.RangeTotals;
import dev.ridgeline.ui.run.SelectedItem;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** One entry of the timeline's list. It never changes, and all but its shape is for background threads. */
public abstract class Track {
    public static final int ROW_HEIGHT = 18;

    /** A point on a track, and how far from it something may lie and still be selected. */
    public record PointerPosition(long timeNs, long toleranceNs, int row, boolean expanded) {}

    private final String key;
    private final String title;

    Track(String key, String title) {
        this.key = key;
        this.title = title;
    }

    public final String key() {
        return key;
    }

    public final String title() {
        return title;
    }

    /** What the filter looks in. */
    String searchText() {
        return title;
    }

    public List<Track> children() {
        return List.of();
    }

    /** Whether it is the parent of other tracks, known yet or not. */
    public boolean isHeading() {
        return false;
    }

    /** Whether it can be collapsed: a heading hides its children, and a lane lays its rows over each other. */
    public boolean canCollapse() {
        return isHeading() || rows(true) > 1;
    }

    /** Whether a range across it has anything to total. */
    public boolean hasSlices() {
        return isHeading();
    }

    boolean startsExpanded() {
        return true;
    }

    int rows(boolean expanded) {
        return 1;
    }

    int height(boolean expanded) {
        return rows(expanded) * ROW_HEIGHT + 1;
    }

    abstract void drawRow(RenderedFrame.RowPainter painter, int row, boolean expanded);

    public Optional<SelectedItem> pick(PointerPosition pointer) {
        return Optional.empty();
    }

    public Optional<String> describe(PointerPosition pointer) {
        return Optional.empty();
    }

    /** What comes next in the same row, or before for a negative direction. */
    public Optional<SelectedItem> adjacentItem(SelectedItem from, int direction) {
        return Optional.empty();
    }

    /** The lanes of slices that it shows, or is the parent of. */
    public Stream<RangeTotals.Lanes> lanes() {
        return children().stream().flatMap(Track::lanes);
    }
}
