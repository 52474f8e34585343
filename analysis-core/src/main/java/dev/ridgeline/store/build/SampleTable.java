package dev.ridgeline.store.build;

import dev.ridgeline.model.EventBatch;
import dev.ridgeline.model.Unknown;
import dev.ridgeline.store.arrow.TableWriter;
import dev.ridgeline.store.spill.RecordCursor;
import dev.ridgeline.store.tables.Samples;
import java.io.IOException;
import java.nio.file.Path;

/** Writes the samples table. */
final class SampleTable {
    final DenseRange range = new DenseRange();

    private int count;

    int count() {
        return count;
    }

    void write(Path folder, Staging staging, LanePlan plan) throws IOException {
        try (TableWriter<Samples> table = new TableWriter<>(folder.resolve(Samples.FILE), Samples.class)) {
            long timeBaseNs = staging.facts().timeBaseNs;
            int currentLane = Unknown.INDEX;
            int first = 0;
            for (RecordCursor sample = staging.samples.sorted(); sample.next(); ) {
                int lane = plan.placeOf(sample.getInt(EventBatch.Sample.LANE));
                if (lane != Unknown.INDEX) {
                    first = lane == currentLane ? first : table.rows();
                    currentLane = lane;
                    long timeNs = sample.get(EventBatch.Sample.TIME) + timeBaseNs;
                    range.add(timeNs);
                    table.set(Samples.TIME_NS, timeNs)
                            .set(Samples.VALUE, sample.get(EventBatch.Sample.VALUE_BITS))
                            .endRow();
                    plan.setRange(lane, first, table.rows() - first);
                }
            }
            table.finish();
            count = table.rows();
        }
    }
}
