package dev.ridgeline.timeline;

import dev.ridgeline.io.Progress;
import dev.ridgeline.model.LaneRole;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.SliceKind;
import dev.ridgeline.model.TimeSpan;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Totals one capture's part of a selection by name. */
final class TotalsByName {
    /** Small enough for the copies of its columns to stay in the cache. */
    private static final int BLOCK = 1 << 12;

    private static final int COUNT = 0;
    private static final int TOTAL = 1;
    private static final int SELF = 2;
    private static final int MAX = 3;
    private static final int WIDTH = 4;

    /** Slices that lie wholly inside the span. */
    private record Block(Lane lane, SliceRow row, int from, int to) {}

    /** A slice that an end of the span cuts. */
    private record Cut(Lane lane, int depth, int slice) {}

    private final CaptureTimeline timeline;
    private final long shiftNs;
    private final List<Lane> lanes;
    private final TimeSpan span;
    private final Progress progress;
    private final List<Block> blocks = new ArrayList<>();
    private final List<Cut> cuts = new ArrayList<>();
    private final Set<SliceRow> rowsWithOutermost = ConcurrentHashMap.newKeySet();
    private final Set<Integer> lanesWithDerived = ConcurrentHashMap.newKeySet();

    /** @param span on the capture's clock */
    TotalsByName(RangeTotals.Lanes selected, TimeSpan span, Progress progress) {
        this.timeline = selected.timeline();
        this.shiftNs = selected.shiftNs();
        this.lanes = selected.lanes().stream()
                .filter(lane -> lane.role() != LaneRole.DERIVED)
                .toList();
        this.span = span;
        this.progress = progress;
        for (Lane lane : lanes) {
            for (int depth = 0; depth < lane.rows().size(); depth++) {
                plan(lane, depth);
            }
        }
    }

    /** The same name can be reported more than once, and from any thread. */
    void run(Consumer<RangeTotals.Name> out) {
        long slices = blocks.stream().mapToLong(block -> block.to - block.from).sum();
        int workers = (int) Math.min(
                Runtime.getRuntime().availableProcessors(),
                1 + slices / Math.max(16 * BLOCK, 4L * timeline.nameCount()));
        AtomicInteger next = new AtomicInteger();
        IntStream.range(0, workers).parallel().forEach(worker -> {
            Sums worked = new Sums();
            long[] sums = worked.sums;
            for (int block = next.getAndIncrement(); block < blocks.size(); block = next.getAndIncrement()) {
                progress.advance(0);
                worked.add(blocks.get(block));
            }
            for (int at = 0; at < sums.length; at += WIDTH) {
                if (sums[at + COUNT] > 0) {
                    out.accept(new RangeTotals.Name(
                            timeline.name(at / WIDTH),
                            sums[at + COUNT],
                            sums[at + TOTAL],
                            sums[at + SELF],
                            sums[at + MAX]));
                }
            }
        });
        cuts.parallelStream().map(this::partInside).forEach(out);
    }

    /** After {@link #run}. Outermost slices cover all others, unless one of them is derived. */
    void addTo(CoveredTime cover) {
        for (Lane lane : lanes) {
            int parent = lanesWithDerived.contains(lane.index()) ? CoveredTime.ANY_PARENT : Missing.INDEX;
            lane.rows().stream()
                    .filter(row -> parent == CoveredTime.ANY_PARENT || rowsWithOutermost.contains(row))
                    .forEach(row -> cover.add(timeline, row, shiftNs, parent));
        }
    }

    private void plan(Lane lane, int depth) {
        SliceRow row = lane.rows().get(depth);
        int from = row.firstVisibleFrom(span.startNs());
        int to = row.firstStartingAtOrAfter(span.endNs(), from);
        if (from < to && row.startNs(from) < span.startNs()) {
            addCut(new Cut(lane, depth, from++));
        }
        if (from < to && row.endNs(to - 1) > span.endNs()) {
            addCut(new Cut(lane, depth, --to));
        }
        while (from < to) {
            int past = Math.min(to, (from / BLOCK + 1) * BLOCK);
            blocks.add(new Block(lane, row, from, past));
            from = past;
        }
    }

    private void addCut(Cut cut) {
        if (timeline.parent.getInt(cut.slice) == Missing.INDEX) {
            rowsWithOutermost.add(cut.lane.rows().get(cut.depth));
        }
        if (timeline.kindOf(cut.slice) == SliceKind.DERIVED) {
            lanesWithDerived.add(cut.lane.index());
        } else {
            cuts.add(cut);
        }
    }

    private RangeTotals.Name partInside(Cut cut) {
        progress.advance(0);
        TimeSpan whole = timeline.spanOf(cut.slice);
        TimeSpan inside =
                new TimeSpan(Math.max(whole.startNs(), span.startNs()), Math.min(whole.endNs(), span.endNs()));
        CoveredTime children = new CoveredTime(inside);
        cut.lane
                .rows()
                .subList(cut.depth + 1, cut.lane.rows().size())
                .forEach(row -> children.add(timeline, row, 0, cut.slice));
        long insideNs = inside.durationNs();
        return new RangeTotals.Name(timeline.nameOf(cut.slice), 1, insideNs, insideNs - children.measure(), insideNs);
    }

    /** One thread's sums, by name. */
    private final class Sums {
        final long[] sums = new long[WIDTH * timeline.nameCount()];
        private final int length = Math.min(BLOCK, timeline.sliceCount);
        private final byte[] kinds = new byte[length];
        private final int[] names = new int[length];
        private final int[] parents = new int[length];
        private final long[] durations = new long[length];
        private final long[] selves = new long[length];

        void add(Block block) {
            int count = block.to - block.from;
            timeline.kind.copy(block.from, count, kinds);
            timeline.name.copy(block.from, count, names);
            timeline.parent.copy(block.from, count, parents);
            timeline.duration.copy(block.from, count, durations);
            timeline.self.copy(block.from, count, selves);
            if (addCopied(count) < count) {
                lanesWithDerived.add(block.lane.index());
            }
            if (anyIsOutermost(count)) {
                rowsWithOutermost.add(block.row);
            }
        }

        /** Returns how many of them count. */
        private int addCopied(int count) {
            int derived = SliceKind.DERIVED.ordinal();
            int counted = 0;
            for (int slice = 0; slice < count; slice++) {
                if (kinds[slice] != derived) {
                    int at = WIDTH * names[slice];
                    sums[at + COUNT]++;
                    sums[at + TOTAL] += durations[slice];
                    sums[at + SELF] += selves[slice];
                    if (durations[slice] > sums[at + MAX]) {
                        sums[at + MAX] = durations[slice];
                    }
                    counted++;
                }
            }
            return counted;
        }

        private boolean anyIsOutermost(int count) {
            int signs = 0;
            for (int slice = 0; slice < count; slice++) {
                signs |= parents[slice];
            }
            return signs < 0;
        }
    }
}
