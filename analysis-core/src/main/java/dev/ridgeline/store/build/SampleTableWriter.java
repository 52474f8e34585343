package dev.ridgeline.store.build;

import dev.ridgeline.batch.EventBatch;
import dev.ridgeline.model.Missing;
import dev.ridgeline.store.arrow.TableWriter;
import dev.ridgeline.store.spill.RecordCursor;
import dev.ridgeline.store.tables.CaptureTable;
import dev.ridgeline.store.tables.SampleGroups;
import dev.ridgeline.store.tables.Samples;
import java.io.IOException;
import java.nio.file.Path;

/** Writes the samples and their groups. */
final class SampleTableWriter {
    private static final int START = SampleGroups.START_NS.ordinal();
    private static final int LAST = SampleGroups.LAST_NS.ordinal();
    private static final int HIGHEST = SampleGroups.HIGHEST.ordinal();
    private static final int LOWEST = SampleGroups.LOWEST.ordinal();
    private static final int LAST_VALUE = SampleGroups.LAST_VALUE.ordinal();

    final DenseRangeFinder range = new DenseRangeFinder();
    private final long[] item = new long[SampleGroups.values().length];

    private int count;

    int count() {
        return count;
    }

    void write(Path folder, EventCollector collector, LaneOrder plan) throws IOException {
        try (TableWriter<Samples> table = CaptureTable.SAMPLES.createIn(folder);
                ZoomLevelWriter<SampleGroups> groups = new ZoomLevelWriter<>(
                        folder,
                        CaptureTable.SAMPLE_GROUPS,
                        SampleGroups.SHIFT,
                        item.length,
                        SampleTableWriter::merge,
                        collector.spillSpace)) {
            long timeBaseNs = collector.facts().timeBaseNs;
            int currentLane = Missing.INDEX;
            int first = 0;
            for (RecordCursor sample = collector.samples.sorted(); sample.next(); ) {
                int lane = plan.placeOf(sample.getInt(EventBatch.Sample.LANE));
                if (lane != Missing.INDEX) {
                    first = lane == currentLane ? first : table.rows();
                    currentLane = lane;
                    long timeNs = sample.get(EventBatch.Sample.TIME) + timeBaseNs;
                    range.add(timeNs);
                    groups.add(asItem(timeNs, sample.get(EventBatch.Sample.VALUE_BITS)));
                    table.set(Samples.TIME_NS, timeNs)
                            .set(Samples.VALUE, sample.get(EventBatch.Sample.VALUE_BITS))
                            .endRow();
                    plan.setRange(lane, first, table.rows() - first);
                }
            }
            table.finish();
            groups.finish();
            count = table.rows();
        }
    }

    private long[] asItem(long timeNs, long valueBits) {
        item[START] = timeNs;
        item[LAST] = timeNs;
        item[HIGHEST] = valueBits;
        item[LOWEST] = valueBits;
        item[LAST_VALUE] = valueBits;
        return item;
    }

    private static void merge(long[] group, long[] next) {
        group[LAST] = next[LAST];
        group[LAST_VALUE] = next[LAST_VALUE];
        if (Double.longBitsToDouble(next[HIGHEST]) > Double.longBitsToDouble(group[HIGHEST])) {
            group[HIGHEST] = next[HIGHEST];
        }
        if (Double.longBitsToDouble(next[LOWEST]) < Double.longBitsToDouble(group[LOWEST])) {
            group[LOWEST] = next[LOWEST];
        }
    }
}
