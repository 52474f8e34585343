package dev.ridgeline.timeline;

import dev.ridgeline.io.Progress;
import dev.ridgeline.model.Missing;
import dev.ridgeline.store.arrow.ArrowColumn;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.stream.IntStream;

/** The slices of one capture whose names match a query, at a bit a slice. They are ordered by start, and then by id. */
public final class SearchMatches {
    private static final int BLOCK = 1 << 16;

    private final CaptureTimeline timeline;
    private final long[] words;
    /** By slice id. It is shared, and must not be changed. */
    public final BitSet slices;

    public final int count;

    private SearchMatches(CaptureTimeline timeline, long[] words) {
        this.timeline = timeline;
        this.words = words;
        this.slices = BitSet.valueOf(words);
        this.count = slices.cardinality();
    }

    /** Each distinct name is tested once, and then the name column is scanned on all cores. */
    public static SearchMatches find(CaptureTimeline timeline, NameQuery query, Progress progress) {
        byte[] nameMatches = new byte[timeline.nameCount()];
        int[] names = IntStream.range(0, nameMatches.length)
                .parallel()
                .filter(name -> query.matches(timeline.name(name), progress))
                .toArray();
        Arrays.stream(names).forEach(name -> nameMatches[name] = 1);
        int scanned = names.length == 0 ? 0 : timeline.sliceCount;
        long[] words = new long[(scanned + Long.SIZE - 1) / Long.SIZE];
        IntStream.range(0, (scanned + BLOCK - 1) / BLOCK).parallel().forEach(block -> {
            progress.advance(0);
            scan(timeline.name, nameMatches, block * BLOCK, Math.min(scanned, (block + 1) * BLOCK), words);
        });
        return new SearchMatches(timeline, words);
    }

    /** Slices that something other than their names has picked. */
    public static SearchMatches of(CaptureTimeline timeline, BitSet slices) {
        return new SearchMatches(
                timeline, Arrays.copyOf(slices.toLongArray(), (timeline.sliceCount + Long.SIZE - 1) / Long.SIZE));
    }

    /** The first match after that place in the order; {@link Missing#INDEX} if there is none. */
    public int after(long startNs, int slice) {
        int best = Missing.INDEX;
        int next = Missing.INDEX;
        for (SliceRow row : count == 0 ? List.<SliceRow>of() : timeline.rows()) {
            int from = firstAfter(row, startNs, slice);
            next = next >= from ? next : slices.nextSetBit(from);
            if (next < 0) {
                break;
            }
            if (next < row.end() && (best < 0 || timeline.start.get(next) < timeline.start.get(best))) {
                best = next;
            }
        }
        return best;
    }

    /** The last match before that place in the order; {@link Missing#INDEX} if there is none. */
    public int before(long startNs, int slice) {
        int best = Missing.INDEX;
        int previous = Integer.MAX_VALUE;
        List<SliceRow> rows = timeline.rows();
        for (int index = rows.size() - 1; index >= 0 && previous >= 0; index--) {
            int to = firstAfter(rows.get(index), startNs, slice - 1);
            previous = previous < to ? previous : slices.previousSetBit(to - 1);
            if (previous >= rows.get(index).first()
                    && (best < 0 || timeline.start.get(previous) > timeline.start.get(best))) {
                best = previous;
            }
        }
        return best;
    }

    /** How many matches come before that place in the order. */
    public int countBefore(long startNs, int slice) {
        return count == 0
                ? 0
                : timeline.rows().stream()
                        .mapToInt(row -> countBetween(row.first(), firstAfter(row, startNs, slice - 1)))
                        .sum();
    }

    /** The earliest matches, in order. */
    public int[] first(int limit) {
        Comparator<int[]> order = Comparator.<int[]>comparingLong(head -> timeline.start.get(head[0]))
                .thenComparingInt(head -> head[0]);
        PriorityQueue<int[]> heads = new PriorityQueue<>(order);
        int next = slices.nextSetBit(0);
        for (SliceRow row : timeline.rows()) {
            if (next >= 0 && next < row.end()) {
                heads.add(new int[] {next, row.end()});
                next = slices.nextSetBit(row.end());
            }
        }
        int[] found = new int[Math.min(limit, count)];
        for (int index = 0; index < found.length; index++) {
            int[] head = heads.remove();
            found[index] = head[0];
            head[0] = slices.nextSetBit(head[0] + 1);
            if (head[0] >= 0 && head[0] < head[1]) {
                heads.add(head);
            }
        }
        return found;
    }

    private static void scan(ArrowColumn names, byte[] nameMatches, int from, int to, long[] words) {
        for (int slice = from; slice < to; slice++) {
            words[slice >>> 6] |= (long) nameMatches[names.getInt(slice)] << slice;
        }
    }

    private static int firstAfter(SliceRow row, long startNs, int slice) {
        int same = row.firstStartingAtOrAfter(startNs, row.first());
        int later = row.firstStartingAtOrAfter(startNs + 1, same);
        return slice >= later ? later : Math.max(same, slice + 1);
    }

    private int countBetween(int from, int to) {
        int found = 0;
        for (int at = from; at < to; at = (at | 63) + 1) {
            found += Long.bitCount(words[at >>> 6] >>> at << (Long.SIZE - Math.min(to - at, Long.SIZE - (at & 63))));
        }
        return found;
    }
}
