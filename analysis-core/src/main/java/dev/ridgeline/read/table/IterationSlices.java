package dev.ridgeline.read.table;

import dev.ridgeline.dialect.GraphModeNames;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.SliceKind;
import dev.ridgeline.read.io.AscendLanes;
import dev.ridgeline.read.io.BatchWriter;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Puts graph mode's iterations on the timeline, as the vendor's step trace does. An unknown time leaves its slices out. */
final class IterationSlices {
    private final BatchWriter feed;
    private final AscendLanes lanes;

    IterationSlices(BatchWriter feed, AscendLanes lanes) {
        this.feed = feed;
        this.lanes = lanes;
    }

    void add(@Nullable Integer device, String number, long startNs, long forwardNs, long backwardEndNs, long endNs)
            throws IOException {
        add(device, GraphModeNames.ITERATION, "Iteration " + number, startNs, endNs);
        add(device, GraphModeNames.FORWARD_AND_BACKWARD, "FP_BP Time " + number, forwardNs, backwardEndNs);
        add(device, GraphModeNames.REFRESH, "Iteration Refresh " + number, backwardEndNs, endNs);
    }

    void add(@Nullable Integer device, String category, String name, long startNs, long endNs) throws IOException {
        if (startNs != Missing.VALUE && endNs != Missing.VALUE) {
            feed.slice(lanes.stepTrace(device, "Iterations"), startNs, endNs, name, SliceKind.DERIVED).category =
                    feed.string(category);
            feed.addSlice();
        }
    }
}
