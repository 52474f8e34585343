package dev.ridgeline.ui.tracks;

import dev.ridgeline.ui.theme.Palette;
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
    void drawRow(RenderedFrame.RowPainter painter, int row, boolean expanded) {
        painter.fill(0, height(expanded) - 1, Palette.GROUP_BAND);
        if (!expanded) {
            painter.drawRows(
                    lanes.stream()
                            .filter(StoredTrack.class::isInstance)
                            .limit(SUMMED_LANES)
                            .flatMap(lane -> ((StoredTrack) lane).collapsedLayers(painter))
                            .toList(),
                    7,
                    13,
                    Palette.GROUP_BAND);
        }
    }
}
