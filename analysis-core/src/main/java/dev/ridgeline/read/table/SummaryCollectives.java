package dev.ridgeline.read.table;

import dev.ridgeline.batch.CaptureSink;
import dev.ridgeline.io.Progress;
import dev.ridgeline.model.CollectiveTiming;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.SliceKind;
import dev.ridgeline.read.io.AscendLanes;
import dev.ridgeline.read.io.BatchWriter;
import java.io.IOException;
import java.util.List;

/** Makes collectives of the vendor's timings, for a capture that has no other record of them. */
public final class SummaryCollectives {
    private SummaryCollectives() {}

    public static void add(List<CollectiveTiming> timings, CaptureSink sink, Progress progress) throws IOException {
        BatchWriter feed = new BatchWriter(sink, progress);
        AscendLanes lanes = new AscendLanes(feed);
        for (CollectiveTiming timing : timings) {
            if (timing.roughStartNs > 0 && timing.elapsedNs >= 0) {
                feed.slice(
                        lanes.collectives(sink.facts().device, ""),
                        timing.roughStartNs,
                        timing.roughStartNs + timing.elapsedNs,
                        timing.name,
                        SliceKind.COLLECTIVE);
                feed.addSlice();
                feed.batch.addDetail(
                        timing.roughStartNs,
                        feed.string(timing.name),
                        Missing.INDEX,
                        Missing.INDEX,
                        feed.string(timing.step),
                        Missing.VALUE);
                feed.endRow();
            }
        }
        feed.flush();
    }
}
