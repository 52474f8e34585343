package dev.ridgeline.read.table;

import dev.ridgeline.dialect.GraphNames;
import dev.ridgeline.model.SliceKind;
import dev.ridgeline.model.Unknown;
import dev.ridgeline.read.io.AscendLanes;
import dev.ridgeline.read.io.RowFeed;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Puts graph mode's iterations on the timeline, as the vendor's step trace does. An unknown time leaves its slices out. */
final class Iterations {
    private final RowFeed feed;
    private final AscendLanes lanes;

    Iterations(RowFeed feed, AscendLanes lanes) {
        this.feed = feed;
        this.lanes = lanes;
    }

    void add(@Nullable Integer device, String number, long startNs, long forwardNs, long backwardEndNs, long endNs)
            throws IOException {
        add(device, GraphNames.ITERATION, "Iteration " + number, startNs, endNs);
        add(device, GraphNames.FORWARD_AND_BACKWARD, "FP_BP Time " + number, forwardNs, backwardEndNs);
        add(device, GraphNames.REFRESH, "Iteration Refresh " + number, backwardEndNs, endNs);
    }

    void add(@Nullable Integer device, String category, String name, long startNs, long endNs) throws IOException {
        if (startNs != Unknown.VALUE && endNs != Unknown.VALUE) {
            feed.slice(lanes.stepTrace(device, "Iterations"), startNs, endNs, name, SliceKind.DERIVED).category =
                    feed.string(category);
            feed.addSlice();
        }
    }
}
