package dev.ridgeline.store.build;

import dev.ridgeline.model.EventBatch;
import dev.ridgeline.model.Unknown;
import dev.ridgeline.store.arrow.TableWriter;
import dev.ridgeline.store.spill.RecordCursor;
import dev.ridgeline.store.tables.SampleGroups;
import dev.ridgeline.store.tables.Samples;
import java.io.IOException;
import java.nio.file.Path;

/** Writes the samples and their groups. */
final class SampleTable {
    private static final int START = SampleGroups.START_NS.ordinal();
    private static final int LAST = SampleGroups.LAST_NS.ordinal();
    private static final int HIGHEST = SampleGroups.HIGHEST.ordinal();
    private static final int LOWEST = SampleGroups.LOWEST.ordinal();
    private static final int LAST_VALUE = SampleGroups.LAST_VALUE.ordinal();

    final DenseRange range = new DenseRange();
    private final long[] item = new long[SampleGroups.values().length];

    private int count;

    int count() {
        return count;
    }

    void write(Path folder, Staging staging, LanePlan plan) throws IOException {
        try (TableWriter<Samples> table = new TableWriter<>(folder.resolve(Samples.FILE), Samples.class);
                GroupTable<SampleGroups> groups = new GroupTable<>(
                        folder.resolve(SampleGroups.FILE),
                        SampleGroups.class,
                        SampleGroups.SHIFT,
                        item.length,
                        SampleTable::merge,
                        staging.scratch)) {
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
