package dev.ridgeline.ui.tracks;

import dev.ridgeline.ui.support.Ink;
import java.util.List;

/** The lanes of one process. Collapsed, it shows where any of them is busy. */
final class GroupTrack extends Track {
    private static final int SUMMED_LANES = 8;

    private final List<Track> lanes;
    private final boolean startsExpanded;

    GroupTrack(String key, String title, List<Track> lanes, boolean startsExpanded) {
        super(key, title);
        this.lanes = lanes;
        this.startsExpanded = startsExpanded;
    }

    @Override
    public List<Track> children() {
        return lanes;
    }

    @Override
    public boolean isHeading() {
        return true;
    }

    @Override
    boolean startsExpanded() {
        return startsExpanded;
    }

    @Override
    int height(boolean expanded) {
        return ROW_HEIGHT + 2;
    }

    @Override
    void drawRow(Frame.Brush brush, int row, boolean expanded) {
        brush.fill(0, height(expanded) - 1, Ink.GROUP_BAND);
        if (!expanded) {
            brush.drawRows(
                    lanes.stream()
                            .filter(StoredTrack.class::isInstance)
                            .limit(SUMMED_LANES)
                            .flatMap(lane -> ((StoredTrack) lane).silhouette(brush))
                            .toList(),
                    7,
                    13,
                    Ink.GROUP_BAND);
        }
    }
}
