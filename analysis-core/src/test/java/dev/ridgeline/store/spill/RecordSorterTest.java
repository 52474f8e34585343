package dev.ridgeline.store.spill;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.ridgeline.testing.Temporary;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class RecordSorterTest {
    @Property(tries = 150, seed = "7")
    void equalsAStableSortWhateverItSpills(
            @ForAll long seed,
            @ForAll @IntRange(max = 6000) int count,
            @ForAll @IntRange(min = 2000, max = 100_000) int bufferBytes)
            throws IOException {
        Random random = new Random(seed);
        List<List<Long>> records = LongStream.range(0, count)
                .mapToObj(place -> List.of((long) random.nextInt(5), random.nextLong(-20, 20), place))
                .toList();
        List<List<Long>> expected = records.stream()
                .sorted(Comparator.<List<Long>, Long>comparing(record -> record.get(0))
                        .thenComparing(record -> record.get(1)))
                .toList();

        try (Temporary temporary = Temporary.folder();
                RecordSorter sorter = new RecordSorter(3, 2, bufferBytes, temporary.path())) {
            for (List<Long> record : records) {
                sorter.add(record.get(0), record.get(1), record.get(2));
            }
            for (int walk = 0; walk < 2; walk++) {
                List<List<Long>> sorted = new ArrayList<>();
                for (RecordCursor cursor = sorter.sorted(); cursor.next(); ) {
                    sorted.add(List.of(cursor.get(0), cursor.get(1), cursor.get(2)));
                }
                assertThat(sorted).isEqualTo(expected);
            }
        }
    }

    @Example
    void mergingHoldsOnlyOneBlockOfEachRun() throws IOException {
        int runs = 200;
        int blockBytes = PackedBlock.RECORDS * 8 * Long.BYTES;
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        try (Temporary temporary = Temporary.folder();
                RecordSorter sorter = new RecordSorter(8, 2, 4 * blockBytes, temporary.path())) {
            for (long record = 0; record < runs * 4 * PackedBlock.RECORDS; record++) {
                sorter.add(0, record, 0, 0, 0, 0, 0, 0);
            }
            long before = threads.getCurrentThreadAllocatedBytes();

            sorter.sorted();

            assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(runs * blockBytes * 3 / 2);
        }
    }

    @Property(tries = 60, seed = "11")
    void valuesOfEverySizeSurviveTheSpillFile(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        int bits = random.nextInt(Long.SIZE);
        long[] values = random.longs(3000)
                .map(value -> value % 9 == 0 ? Long.MIN_VALUE : value >> bits)
                .toArray();
        try (Temporary temporary = Temporary.folder();
                RecordSorter sorter = new RecordSorter(3, 2, 20_000, temporary.path())) {
            for (long value : values) {
                sorter.add(0, value, ~value);
            }
            RecordCursor cursor = sorter.sorted();
            for (long value : LongStream.of(values).sorted().toArray()) {
                assertThat(cursor.next()).isTrue();
                assertThat(new long[] {cursor.get(1), cursor.get(2)}).containsExactly(value, ~value);
            }
            assertThat(cursor.next() || cursor.next()).isFalse();
        }
    }
}
