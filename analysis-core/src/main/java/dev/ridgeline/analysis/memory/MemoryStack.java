package dev.ridgeline.analysis.memory;

import dev.ridgeline.model.BinarySearch;
import dev.ridgeline.model.Missing;
import dev.ridgeline.text.Message;
import dev.ridgeline.timeline.Viewport;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A capture's memory in pixel columns, stacked by who holds it. Each column shows its fullest moment, so no peak is lost, and its layers add up
 * to what was allocated then.
 *
 * @param momentsNs on the capture's own clock
 * @param allocated {@link Missing#VALUE} outside the curve, as the other two are where nothing is known
 * @param layers from the bottom. The first is what is older than the recording, and the last all other holders
 */
public record MemoryStack(
        LongList momentsNs, LongList allocated, LongList reserved, LongList process, List<Layer> layers) {
    private static final int NAMED_LAYERS = 7;

    /** What a block is counted under. */
    public enum Grouping {
        PHASE,
        OPERATOR,
        /** The class of its innermost module. */
        MODULE
    }

    /** One holder's bytes in each column. */
    public record Layer(Message name, LongList bytes) {}

    /** @param view on the capture's own clock */
    public static MemoryStack of(CaptureMemory memory, Viewport view, Grouping grouping) {
        AllocatorCurve curve = memory.curve;
        long[] moments = new long[view.width()];
        long[] allocated = new long[view.width()];
        long[] reserved = new long[view.width()];
        long[] process = new long[view.width()];
        int next = curve.pointAt(view.startNs()) + 1;
        for (int column = 0; column < view.width(); column++) {
            long startNs = view.timeAt(column);
            while (next < curve.points && curve.timeNs(next) <= startNs) {
                next++;
            }
            int fullest = next - 1;
            reserved[column] = fullest < 0 ? Missing.VALUE : curve.reservedBytes(fullest);
            for (long endNs = view.timeAt(column + 1); next < curve.points && curve.timeNs(next) < endNs; next++) {
                fullest = fullest < 0 || curve.allocatedBytes(next) > curve.allocatedBytes(fullest) ? next : fullest;
                reserved[column] = Math.max(reserved[column], curve.reservedBytes(next));
            }
            moments[column] = fullest < 0 ? startNs : Math.max(startNs, curve.timeNs(fullest));
            allocated[column] = fullest < 0 ? Missing.VALUE : curve.allocatedBytes(fullest);
            process[column] =
                    memory.process().map(samples -> samples.bytesAt(startNs)).orElse(Missing.VALUE);
        }
        return new MemoryStack(
                LongList.of(moments),
                LongList.of(allocated),
                LongList.of(reserved),
                LongList.of(process),
                layersOf(memory, moments, allocated, grouping));
    }

    private static List<Layer> layersOf(CaptureMemory memory, long[] moments, long[] allocated, Grouping grouping) {
        long[] older = Arrays.stream(allocated).map(bytes -> Math.max(0, bytes)).toArray();
        long[] others = new long[moments.length];
        List<Layer> layers = new ArrayList<>();
        List<Map.Entry<Optional<Message>, long[]>> holders =
                new ArrayList<>(bytesByHolder(memory, moments, grouping).entrySet());
        holders.sort(Comparator.comparingLong(
                holder -> -Arrays.stream(holder.getValue()).max().orElse(0)));
        for (Map.Entry<Optional<Message>, long[]> holder : holders) {
            long[] bytes = holder.getValue();
            Arrays.setAll(older, column -> Math.max(0, older[column] - bytes[column]));
            if (holder.getKey().isPresent() && layers.size() < NAMED_LAYERS) {
                layers.add(new Layer(holder.getKey().get(), LongList.of(bytes)));
            } else {
                Arrays.setAll(others, column -> others[column] + bytes[column]);
            }
        }
        layers.add(
                0,
                new Layer(
                        memory.blocks.areRecorded
                                ? Message.of("memory.layer.older")
                                : Message.of("memory.layer.allocated"),
                        LongList.of(older)));
        layers.add(new Layer(Message.of("memory.layer.others"), LongList.of(others)));
        return layers;
    }

    /** Most blocks live between two columns' moments, and nobody asks whose they are. */
    private static Map<Optional<Message>, long[]> bytesByHolder(
            CaptureMemory memory, long[] moments, Grouping grouping) {
        Blocks blocks = memory.blocks;
        Map<Optional<Object>, long[]> changes = new LinkedHashMap<>();
        int column = 0;
        for (int block = 0; block < blocks.count && blocks.allocatedNs(block) <= moments[moments.length - 1]; block++) {
            while (moments[column] < blocks.allocatedNs(block)) {
                column++;
            }
            long releasedNs = blocks.releasedNs(block);
            if (releasedNs > moments[column]) {
                long[] own = changes.computeIfAbsent(
                        Optional.ofNullable(holderOf(memory, block, grouping)), unseen -> new long[moments.length + 1]);
                own[column] += blocks.bytes(block);
                own[BinarySearch.firstAbove(moments, moments.length, releasedNs - 1)] -= blocks.bytes(block);
            }
        }
        Map<Optional<Message>, long[]> held = new LinkedHashMap<>();
        changes.forEach((holder, own) -> {
            Arrays.parallelPrefix(own, Long::sum);
            held.put(
                    holder.map(name -> name instanceof Enum ? Message.word(name) : Message.verbatim(name)),
                    Arrays.copyOf(own, moments.length));
        });
        return held;
    }

    private static @Nullable Object holderOf(CaptureMemory memory, int block, Grouping grouping) {
        return switch (grouping) {
            case PHASE -> memory.phases().at(memory.blocks.allocatedNs(block));
            case OPERATOR -> memory.blocks.nameOf(block);
            case MODULE -> {
                int call = memory.code.get().moduleCallOf(memory.blocks.opOf(block));
                yield call == Missing.INDEX ? null : memory.code.get().classOf(call);
            }
        };
    }
}
