package dev.ridgeline.timeline;

import dev.ridgeline.model.LaneRole;
import dev.ridgeline.model.Progress;
import dev.ridgeline.model.SliceKind;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.model.Unknown;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Totals one capture's part of a selection by name. */
final class NameTally {
    private static final int BLOCK = 1 << 16;
    private static final int COUNT = 0;
    private static final int TOTAL = 1;
    private static final int SELF = 2;
    private static final int MAX = 3;
    private static final int WIDTH = 4;

    /** Slices that lie wholly inside the span. */
    private record Block(Lane lane, int from, int to) {}

    /** A slice that an end of the span cuts. */
    private record Cut(Lane lane, int depth, int slice) {}

    private final CaptureTimeline timeline;
    private final long shiftNs;
    private final List<Lane> lanes;
    private final TimeSpan span;
    private final Progress progress;
    private final List<Block> blocks = new ArrayList<>();
    private final List<Cut> cuts = new ArrayList<>();
    private final Set<Integer> lanesWithDerived = ConcurrentHashMap.newKeySet();

    /** @param span on the capture's clock */
    NameTally(RangeTotals.Lanes selected, TimeSpan span, Progress progress) {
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
                Runtime.getRuntime().availableProcessors(), 1 + slices / Math.max(BLOCK, 4L * timeline.nameCount()));
        AtomicInteger next = new AtomicInteger();
        IntStream.range(0, workers).parallel().forEach(worker -> {
            long[] sums = new long[WIDTH * timeline.nameCount()];
            for (int block = next.getAndIncrement(); block < blocks.size(); block = next.getAndIncrement()) {
                progress.advance(0);
                add(blocks.get(block), sums);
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
    void addTo(Cover cover) {
        for (Lane lane : lanes) {
            int parent = lanesWithDerived.contains(lane.index()) ? Cover.ANY_PARENT : Unknown.INDEX;
            lane.rows().forEach(row -> cover.add(timeline, row, shiftNs, parent));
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
        for (; from < to; from += BLOCK) {
            blocks.add(new Block(lane, from, Math.min(to, from + BLOCK)));
        }
    }

    private void addCut(Cut cut) {
        if (timeline.kindOf(cut.slice) == SliceKind.DERIVED) {
            lanesWithDerived.add(cut.lane.index());
        } else {
            cuts.add(cut);
        }
    }

    private void add(Block block, long[] sums) {
        boolean hasDerived = false;
        for (int slice = block.from; slice < block.to; slice++) {
            if (timeline.kindOf(slice) == SliceKind.DERIVED) {
                hasDerived = true;
            } else {
                int at = WIDTH * timeline.name.getInt(slice);
                long durationNs = timeline.duration.get(slice);
                sums[at + COUNT]++;
                sums[at + TOTAL] += durationNs;
                sums[at + SELF] += timeline.self.get(slice);
                sums[at + MAX] = Math.max(sums[at + MAX], durationNs);
            }
        }
        if (hasDerived) {
            lanesWithDerived.add(block.lane.index());
        }
    }

    private RangeTotals.Name partInside(Cut cut) {
        progress.advance(0);
        TimeSpan whole = timeline.spanOf(cut.slice);
        TimeSpan inside =
                new TimeSpan(Math.max(whole.startNs(), span.startNs()), Math.min(whole.endNs(), span.endNs()));
        Cover children = new Cover(inside);
        cut.lane
                .rows()
                .subList(cut.depth + 1, cut.lane.rows().size())
                .forEach(row -> children.add(timeline, row, 0, cut.slice));
        long insideNs = inside.durationNs();
        return new RangeTotals.Name(timeline.nameOf(cut.slice), 1, insideNs, insideNs - children.measure(), insideNs);
    }
}
