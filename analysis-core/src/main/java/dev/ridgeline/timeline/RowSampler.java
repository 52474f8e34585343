package dev.ridgeline.timeline;

/** Reduces a row to what each pixel column shows, at a cost that follows the view's width and not the row's length. */
public final class RowSampler {
    /** Takes stretches of columns from left to right. */
    public interface Columns {
        /** One slice that fills the columns from {@code from} up to {@code to}. */
        void whole(int from, int to, int slice);

        /**
         * A column that holds parts of slices, or short ones.
         *
         * @param slice one of them
         * @param busy the covered fraction, which is 0 for instants
         */
        void mixed(int column, int slice, float busy);
    }

    private RowSampler() {}

    public static void sample(SliceRow row, Viewport view, Columns out) {
        int slice = row.firstVisibleFrom(view.startNs());
        int column = 0;
        while (slice < row.end() && row.startNs(slice) < view.endNs()) {
            column = Math.max(column, columnOf(view, row.startNs(slice)));
            long fromNs = view.timeAt(column);
            int past = row.endNs(slice) >= view.endNs() ? view.width() : columnOf(view, row.endNs(slice));
            if (row.startNs(slice) <= fromNs && past > column) {
                out.whole(column, past, slice);
                column = past;
                slice += row.endNs(slice) <= view.timeAt(column) ? 1 : 0;
            } else {
                long toNs = view.timeAt(column + 1);
                int last = row.firstStartingAtOrAfter(toNs, slice + 1) - 1;
                long lastEndNs = row.endNs(last);
                long busyNs = row.busyBeforeNs(last)
                        - row.busyBeforeNs(slice)
                        + Math.min(lastEndNs, toNs)
                        - row.startNs(last)
                        - Math.max(0, fromNs - row.startNs(slice));
                out.mixed(column++, last, (float) busyNs / (float) (toNs - fromNs));
                slice = lastEndNs > toNs ? last : last + 1;
            }
            if (column >= view.width()) {
                return;
            }
        }
    }

    /** The column whose stretch of time holds this one. It agrees with {@code timeAt}, whatever the rounding. */
    private static int columnOf(Viewport view, long timeNs) {
        int column = (int) Math.max(0, Math.min(view.width() - 1, view.pixelOf(timeNs)));
        while (column > 0 && view.timeAt(column) > timeNs) {
            column--;
        }
        while (column + 1 < view.width() && view.timeAt(column + 1) <= timeNs) {
            column++;
        }
        return column;
    }
}
