package dev.ridgeline.analysis.memory;

import dev.ridgeline.analysis.backward.PhaseSpan;
import dev.ridgeline.attribution.HostOps;
import dev.ridgeline.attribution.PythonCode;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.TimeSpan;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The blocks of one capture that are alive at a moment, and who holds them. */
public final class LiveBlocks {
    /**
     * @param allocatedNs from the run's origin, as is the release
     * @param op its slice, if the timeline has it
     * @param calledBy the outermost operator around that op, where that is another
     * @param modules from the outermost
     * @param stack from the innermost frame
     */
    public record Block(
            @Nullable String name,
            long bytes,
            long allocatedNs,
            @Nullable Long releasedNs,
            PhaseSpan.@Nullable Phase phase,
            @Nullable Integer op,
            @Nullable String calledBy,
            List<String> modules,
            List<String> stack) {
        public @Nullable String line() {
            return PythonCode.lineIn(stack);
        }
    }

    /**
     * The blocks of one operator or module.
     *
     * @param name null for those of none
     * @param path a module's, from the outermost; empty for an operator
     * @param withChildrenBytes also has those of the modules inside it
     * @param largest null for a module that holds nothing itself
     */
    public record Holder(
            @Nullable String name,
            List<String> path,
            long count,
            long bytes,
            long withChildrenBytes,
            @Nullable Block largest) {}

    private final CaptureMemory memory;
    private final Blocks blocks;
    private final int[] alive;

    /** @param allocatedIn other blocks are left out */
    public LiveBlocks(CaptureMemory memory, long timeNs, TimeSpan allocatedIn) {
        this.memory = memory;
        this.blocks = memory.blocks;
        alive = blocks.aliveAt(timeNs, allocatedIn).toArray();
    }

    /** The largest first. */
    public List<Block> largest(int most) {
        long[] sizes = Arrays.stream(alive).mapToLong(blocks::bytes).toArray();
        int[] bySize = IntStream.range(0, alive.length).toArray();
        IntArrays.stableSort(bySize, (left, right) -> Long.compare(sizes[right], sizes[left]));
        // They are looked up in the order of the table, which is read batch by batch.
        return Arrays.stream(bySize)
                .limit(most)
                .sorted()
                .mapToObj(place -> describe(alive[place]))
                .sorted(Comparator.comparingLong(block -> -block.bytes))
                .toList();
    }

    /** The most bytes first. */
    public List<Holder> byOperator() {
        return sumsBy(block -> Optional.ofNullable(blocks.nameOf(block))).entrySet().stream()
                .map(sum -> sum.getValue().as(sum.getKey().orElse(null), List.of(), sum.getValue().bytes))
                .sorted(Comparator.comparingLong(holder -> -holder.bytes))
                .toList();
    }

    /** A block counts for its innermost module. A gradient belongs to the module whose backward made it. */
    public List<Holder> byModule() {
        PythonCode code = memory.code.get();
        Map<List<String>, Sum> own = sumsBy(block -> code.pathOf(code.moduleCallOf(blocks.opOf(block))));
        Map<List<String>, Long> withChildren = new LinkedHashMap<>();
        own.forEach((path, sum) -> IntStream.rangeClosed(Math.min(1, path.size()), path.size())
                .forEach(depth -> withChildren.merge(path.subList(0, depth), sum.bytes, Long::sum)));
        return withChildren.entrySet().stream()
                .map(all -> {
                    List<String> path = all.getKey();
                    return own.getOrDefault(path, new Sum())
                            .as(path.isEmpty() ? null : path.get(path.size() - 1), path, all.getValue());
                })
                .sorted(Comparator.comparingLong(holder -> -holder.withChildrenBytes))
                .toList();
    }

    private <K> Map<K, Sum> sumsBy(IntFunction<K> keyOf) {
        Map<K, Sum> sums = new LinkedHashMap<>();
        Arrays.stream(alive)
                .forEach(block -> sums.computeIfAbsent(keyOf.apply(block), unseen -> new Sum())
                        .add(block));
        return sums;
    }

    private Block describe(int block) {
        long allocatedNs = blocks.allocatedNs(block);
        long releasedNs = blocks.releasedNs(block);
        int op = blocks.opOf(block);
        HostOps ops = memory.ops.get();
        PythonCode code = memory.code.get();
        int outermost = ops.outermostOperatorOf(op);
        return new Block(
                blocks.nameOf(block),
                blocks.bytes(block),
                allocatedNs + memory.shiftNs,
                releasedNs == Long.MAX_VALUE ? null : Long.valueOf(releasedNs + memory.shiftNs),
                memory.phases().at(allocatedNs),
                op == Missing.INDEX ? null : Integer.valueOf(op),
                outermost == op ? null : ops.nameOf(outermost),
                code.pathOf(code.moduleCallOf(op)),
                code.stackOf(op));
    }

    private final class Sum {
        private long count;
        private long bytes;
        private long largestBytes = -1;
        private int largest;

        void add(int block) {
            count++;
            bytes += blocks.bytes(block);
            if (blocks.bytes(block) > largestBytes) {
                largestBytes = blocks.bytes(block);
                largest = block;
            }
        }

        Holder as(@Nullable String name, List<String> path, long withChildrenBytes) {
            return new Holder(name, path, count, bytes, withChildrenBytes, count == 0 ? null : describe(largest));
        }
    }
}
