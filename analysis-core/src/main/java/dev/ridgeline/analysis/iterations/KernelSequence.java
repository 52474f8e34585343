package dev.ridgeline.analysis.iterations;

import dev.ridgeline.analysis.scan.TaskCursor;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.SliceMeaning;
import dev.ridgeline.store.tables.Tasks;
import it.unimi.dsi.fastutil.floats.FloatArrayList;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Kernels in order of start, in columns. */
public final class KernelSequence {
    /** Longer pauses are no better sign of a boundary. */
    private static final long LONGEST_GAP_NS = 1_000_000_000;

    /** A kernel, or with a {@code next} a pair of them, and how often it occurs. */
    record Sign(int name, int next, int count) {}

    final IntArrayList names = new IntArrayList();
    final FloatArrayList durationsNs = new FloatArrayList();
    final IntArrayList gapsNs = new IntArrayList();
    final Int2IntOpenHashMap countOfName = new Int2IntOpenHashMap();
    private final Int2ObjectMap<SliceMeaning> meaningOfName = new Int2ObjectOpenHashMap<>();
    private long busyUntilNs = Missing.VALUE;

    /** Takes collectives too, since the device is not idle during them. */
    public void add(TaskCursor task) {
        if (task.isKernel()) {
            int name = task.getInt(Tasks.NAME);
            names.add(name);
            durationsNs.add((float) task.get(Tasks.DURATION_NS));
            gapsNs.add(
                    busyUntilNs == Missing.VALUE
                            ? 0
                            : (int) Math.max(0, Math.min(LONGEST_GAP_NS, task.startNs() - busyUntilNs)));
            if (countOfName.addTo(name, 1) == 0) {
                meaningOfName.put(name, task.meaning());
            }
        }
        busyUntilNs = Math.max(busyUntilNs, task.endNs());
    }

    public int size() {
        return names.size();
    }

    SliceMeaning meaningOf(int name) {
        return meaningOfName.getOrDefault(name, SliceMeaning.NONE);
    }

    boolean has(SliceMeaning meaning) {
        return meaningOfName.containsValue(meaning);
    }

    /** Whether a kernel from one place up to another has that meaning. */
    boolean has(SliceMeaning meaning, int from, int to) {
        return IntStream.range(from, to).anyMatch(place -> meaningOf(names.getInt(place)) == meaning);
    }

    long attentions(int from, int to) {
        return IntStream.range(from, to)
                .mapToObj(place -> meaningOf(names.getInt(place)))
                .filter(meaning ->
                        meaning == SliceMeaning.SEQUENCE_ATTENTION || meaning == SliceMeaning.DECODE_ATTENTION)
                .count();
    }

    int countOf(SliceMeaning meaning) {
        return countOfName
                .keySet()
                .intStream()
                .filter(name -> meaningOf(name) == meaning)
                .map(countOfName)
                .max()
                .orElse(0);
    }

    /** Each name, and then each pair that is rarer than both its names: a small model may run no kernel just once. */
    Stream<Sign> signs() {
        Long2IntOpenHashMap countOfPair = new Long2IntOpenHashMap();
        successions(0, size() - 1).forEach(pair -> countOfPair.addTo(pair, 1));
        return Stream.concat(
                countOfName
                        .keySet()
                        .intStream()
                        .sorted()
                        .mapToObj(name -> new Sign(name, Missing.INDEX, countOfName.get(name))),
                countOfPair
                        .keySet()
                        .longStream()
                        .sorted()
                        .mapToObj(pair -> new Sign((int) (pair >>> 32), (int) pair, countOfPair.get(pair)))
                        .filter(pair ->
                                2 * pair.count <= Math.min(countOfName.get(pair.name), countOfName.get(pair.next))));
    }

    /** Of a pair, the places of its second kernel. */
    int[] placesOf(Sign sign) {
        return sign.next == Missing.INDEX
                ? IntStream.range(0, size())
                        .filter(place -> names.getInt(place) == sign.name)
                        .toArray()
                : IntStream.range(1, size())
                        .filter(place -> names.getInt(place - 1) == sign.name && names.getInt(place) == sign.next)
                        .toArray();
    }

    /** For each kernel from one place up to another, its name and the next one's. */
    LongStream successions(int from, int to) {
        return IntStream.range(from, to).mapToLong(place -> (long) names.getInt(place) << 32 | names.getInt(place + 1));
    }
}
