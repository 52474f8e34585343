package dev.ridgeline.analysis.memory;

import dev.ridgeline.model.BinarySearch;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.store.arrow.ArrowColumn;
import dev.ridgeline.store.arrow.ArrowTable;
import dev.ridgeline.store.tables.MemoryReservations;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What the whole process, or one of CANN's components, has reserved. Neither is ever added to the allocator's curve.
 *
 * @param component null for the process
 * @param timesNs when it changes, on the capture's own clock
 */
public record Reservation(@Nullable String component, LongArrayList timesNs, LongArrayList bytes) {
    static List<Reservation> allIn(ArrowTable<MemoryReservations> table, IntFunction<String> names) {
        ArrowColumn times = table.column(MemoryReservations.TIME_NS);
        ArrowColumn components = table.column(MemoryReservations.COMPONENT);
        ArrowColumn sizes = table.column(MemoryReservations.BYTES);
        Map<Integer, Reservation> all = new LinkedHashMap<>();
        for (int row = 0; row < table.rows(); row++) {
            Reservation own = all.computeIfAbsent(
                    components.getInt(row),
                    name -> new Reservation(
                            name == Missing.INDEX ? null : names.apply(name),
                            new LongArrayList(),
                            new LongArrayList()));
            own.timesNs.add(times.get(row));
            own.bytes.add(sizes.get(row));
        }
        return List.copyOf(all.values());
    }

    /** Null before the first sample. */
    public @Nullable Long bytesAt(long timeNs) {
        int sample = sampleAt(timeNs);
        return sample < 0 ? null : bytes.getLong(sample);
    }

    /** The earliest of the largest samples that hold at some time of the spans. */
    Optional<Peak> peakIn(List<TimeSpan> spans) {
        return spans.stream()
                .flatMap(span -> IntStream.rangeClosed(
                                Math.max(0, sampleAt(span.startNs())), sampleAt(span.endNs() - 1))
                        .mapToObj(sample ->
                                new Peak(bytes.getLong(sample), Math.max(span.startNs(), timesNs.getLong(sample)))))
                .reduce(Peak::higher);
    }

    private int sampleAt(long timeNs) {
        return BinarySearch.firstAbove(timesNs.elements(), timesNs.size(), timeNs) - 1;
    }
}
