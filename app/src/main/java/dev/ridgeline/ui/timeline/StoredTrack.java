package dev.ridgeline.ui.timeline;

import dev.ridgeline.timeline.Lane;
import dev.ridgeline.ui.details.Details;

/** One of the vendor's lanes, drawn from the capture's columns. */
final class StoredTrack extends RowsTrack {
    private final OpenCapture capture;

    StoredTrack(OpenCapture capture, Lane lane) {
        super(lane.name(), 2, lane.rows(), capture.shiftNs);
        this.capture = capture;
    }

    @Override
    int colorOf(int row, int slice) {
        return capture.colorOf(slice);
    }

    @Override
    String labelOf(int row, int slice) {
        return capture.timeline.nameOf(slice);
    }

    @Override
    Details detailsOf(int row, int slice) {
        return capture.describe(slice);
    }
}
