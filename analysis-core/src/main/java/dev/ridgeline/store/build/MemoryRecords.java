package dev.ridgeline.store.build;

import dev.ridgeline.batch.LongRecords;
import dev.ridgeline.batch.MemoryRecord;
import dev.ridgeline.model.Missing;
import dev.ridgeline.store.spill.RecordCursor;
import dev.ridgeline.store.spill.RecordSorter;
import it.unimi.dsi.fastutil.ints.Int2LongMap;
import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;

/** A source's memory records, each kind sorted by time, and how many each device has. */
final class MemoryRecords implements Closeable {
    private static final MemoryRecord.Kind[] KINDS = MemoryRecord.Kind.values();

    private final List<RecordSorter> sorters;
    private final List<Int2LongOpenHashMap> countOfDevice =
            Stream.generate(Int2LongOpenHashMap::new).limit(KINDS.length).toList();

    MemoryRecords(SpillSpace spillSpace) {
        sorters = Stream.generate(() -> spillSpace.sorter(MemoryRecord.WIDTH, MemoryRecord.DEVICE))
                .limit(KINDS.length)
                .toList();
    }

    /** Takes a batch's records, and what its strings and lanes are numbered in the source. */
    void addAll(LongRecords records, int[] stringIds, int[] laneIds) throws IOException {
        long[] fields = records.fields();
        for (int from = 0; from < records.length(); from += MemoryRecord.WIDTH) {
            MemoryRecord.Kind kind = KINDS[(int) fields[from + MemoryRecord.KIND]];
            int name = (int) fields[from + MemoryRecord.NAME];
            boolean isEvent = kind == MemoryRecord.Kind.DEVICE_EVENT || kind == MemoryRecord.Kind.HOST_EVENT;
            fields[from + MemoryRecord.NAME] = name == Missing.INDEX ? name : (isEvent ? laneIds : stringIds)[name];
            countOfDevice.get(kind.ordinal()).addTo((int) fields[from + MemoryRecord.DEVICE], 1);
            RecordSorter sorter = sorters.get(kind.ordinal());
            int to = sorter.append();
            System.arraycopy(fields, from, sorter.fields(), to, MemoryRecord.WIDTH);
        }
    }

    /** Whether there is such a record of that device, or of none. */
    boolean has(MemoryRecord.Kind kind, int device) {
        return countOfDevice.get(kind.ordinal()).containsKey(device)
                || countOfDevice.get(kind.ordinal()).containsKey(Missing.INDEX);
    }

    boolean hasAnyOf(int device) {
        return countOfDevice.stream().anyMatch(counts -> counts.containsKey(device));
    }

    /** In ascending order. The host's events are of no device. */
    IntStream devices() {
        return Arrays.stream(KINDS)
                .filter(kind -> kind != MemoryRecord.Kind.HOST_EVENT)
                .flatMapToInt(kind -> countOfDevice.get(kind.ordinal()).keySet().intStream())
                .filter(device -> device != Missing.INDEX)
                .distinct()
                .sorted();
    }

    /** {@link Missing#INDEX} if no record names a device. */
    int busiestDevice() {
        return countOfDevice.stream()
                .flatMap(counts -> counts.int2LongEntrySet().stream())
                .filter(count -> count.getIntKey() != Missing.INDEX)
                .max(Comparator.comparingLong(Int2LongMap.Entry::getLongValue))
                .map(Int2LongMap.Entry::getIntKey)
                .orElse(Missing.INDEX);
    }

    RecordCursor sorted(MemoryRecord.Kind kind) throws IOException {
        return sorters.get(kind.ordinal()).sorted();
    }

    @Override
    public void close() throws IOException {
        IOUtils.close(sorters.toArray(Closeable[]::new));
    }
}
