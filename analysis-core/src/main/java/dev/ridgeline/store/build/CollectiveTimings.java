package dev.ridgeline.store.build;

import dev.ridgeline.batch.LongRecords;
import dev.ridgeline.model.CollectiveTiming;
import dev.ridgeline.model.Missing;
import dev.ridgeline.store.arrow.TableWriter;
import dev.ridgeline.store.tables.Transports;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.io.IOException;

/** The vendor's transit and wait times, found by name: the starts in its side files have been through a double. */
final class CollectiveTimings {
    static final int NONE = -1;

    private static final int START = 0;
    private static final int GROUP = 1;
    private static final int TRANSIT = 2;
    private static final int WAIT = 3;
    private static final int WIRE_BYTES = 4;
    private static final int FIRST_TRANSPORT = 5;
    private static final int PREVIOUS_WITH_NAME = 9;

    private final LongRecords entries = new LongRecords(PREVIOUS_WITH_NAME + 1);
    private final Int2IntOpenHashMap newestOfName = new Int2IntOpenHashMap();

    void add(int name, int group, CollectiveTiming timing) {
        int at = entries.append();
        System.arraycopy(
                new long[] {
                    Math.max(0, timing.roughStartNs),
                    group,
                    timing.transferNs(),
                    timing.waitNs,
                    timing.wireBytes,
                    timing.sdmaBytes,
                    timing.sdmaNs,
                    timing.rdmaBytes,
                    timing.rdmaNs,
                    newestOfName.getOrDefault(name, NONE)
                },
                0,
                entries.fields(),
                at,
                PREVIOUS_WITH_NAME + 1);
        newestOfName.put(name, at);
    }

    /** The entry of that name that starts nearest, or {@link #NONE}. */
    int find(int name, long startNs) {
        long[] fields = entries.fields();
        int best = newestOfName.getOrDefault(name, NONE);
        for (int at = best; at != NONE; at = (int) fields[at + PREVIOUS_WITH_NAME]) {
            if (Math.abs(fields[at + START] - startNs) < Math.abs(fields[best + START] - startNs)) {
                best = at;
            }
        }
        return best;
    }

    int group(int entry) {
        return entry == NONE ? Missing.INDEX : (int) entries.fields()[entry + GROUP];
    }

    long transitNs(int entry) {
        return entry == NONE ? Missing.VALUE : entries.fields()[entry + TRANSIT];
    }

    long waitNs(int entry) {
        return entry == NONE ? Missing.VALUE : entries.fields()[entry + WAIT];
    }

    long wireBytes(int entry) {
        return entry == NONE ? Missing.VALUE : entries.fields()[entry + WIRE_BYTES];
    }

    /** Adds the collective's row, if the vendor says what its transports moved. */
    void writeTransports(int entry, int slice, TableWriter<Transports> table) throws IOException {
        long[] fields = entries.fields();
        int at = entry + FIRST_TRANSPORT;
        if (entry != NONE && (fields[at] > 0 || fields[at + 2] > 0)) {
            table.set(Transports.SLICE, slice)
                    .set(Transports.SDMA_BYTES, fields[at])
                    .set(Transports.SDMA_NS, fields[at + 1])
                    .set(Transports.RDMA_BYTES, fields[at + 2])
                    .set(Transports.RDMA_NS, fields[at + 3])
                    .endRow();
        }
    }

    boolean isEmpty() {
        return entries.length() == 0;
    }
}
