package dev.ridgeline.ui.timeline;

import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.model.Unknown;
import dev.ridgeline.timeline.Raster;
import dev.ridgeline.timeline.RowSampler;
import dev.ridgeline.timeline.SliceRow;
import dev.ridgeline.ui.details.Details;
import dev.ridgeline.ui.support.Palette;
import java.util.List;
import java.util.Optional;

/** A lane of slices, one row under another. */
abstract class RowsTrack extends Track {
    private final List<? extends SliceRow> rows;
    /** Added to the rows' times, it gives positions from the run's origin. */
    private final long shiftNs;

    RowsTrack(String title, int level, List<? extends SliceRow> rows, long shiftNs) {
        super(title, level);
        this.rows = rows;
        this.shiftNs = shiftNs;
    }

    abstract int colorOf(int row, int slice);

    abstract String labelOf(int row, int slice);

    abstract Details detailsOf(int row, int slice);

    @Override
    final int height() {
        return Math.max(1, rows.size()) * ROW_HEIGHT + 1;
    }

    @Override
    void draw(Frame frame, int top) {
        RowSampler view = new RowSampler(frame.view().shifted(-shiftNs));
        for (int row = Math.max(0, -top / ROW_HEIGHT);
                row < rows.size() && top + row * ROW_HEIGHT < frame.raster().height();
                row++) {
            int index = row;
            int rowTop = top + row * ROW_HEIGHT;
            frame.raster()
                    .drawRow(
                            rows.get(row),
                            view,
                            rowTop + 1,
                            rowTop + ROW_HEIGHT,
                            Palette.BACKGROUND,
                            new Raster.Style() {
                                @Override
                                public int colorOf(int slice, int name) {
                                    return RowsTrack.this.colorOf(index, slice);
                                }

                                @Override
                                public void placed(int from, int to, int slice) {
                                    frame.label(from, to, rowTop, () -> labelOf(index, slice), colorOf(slice, slice));
                                }
                            });
        }
    }

    @Override
    final Optional<Hit> hit(long timeNs, long toleranceNs, int y) {
        int row = y / ROW_HEIGHT;
        int slice = row < rows.size() ? rows.get(row).sliceNear(timeNs - shiftNs, toleranceNs) : Unknown.INDEX;
        if (slice == Unknown.INDEX) {
            return Optional.empty();
        }
        TimeSpan span = new TimeSpan(rows.get(row).startNs(slice), rows.get(row).endNs(slice)).shifted(shiftNs);
        return Optional.of(new Hit(this, row, span, () -> detailsOf(row, slice)));
    }
}
