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
import java.util.stream.IntStream;

/** Kernels in order of start, in columns. */
public final class KernelSequence {
    /** Longer pauses are no better sign of a boundary. */
    private static final long LONGEST_GAP_NS = 1_000_000_000;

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

    int[] placesOf(int name) {
        return IntStream.range(0, size())
                .filter(place -> names.getInt(place) == name)
                .toArray();
    }
}
