package dev.ridgeline.timeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ridgeline.testing.Imported;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RowSamplerTest {
    private static final long BASE_NS = 1_736_412_474_757_059_740L;

    @Property(tries = 1500, seed = "13")
    void everyColumnShowsWhatAScanWouldFind(@ForAll long seed) {
        Random random = new Random(seed);
        InMemorySliceRow row = new InMemorySliceRow();
        for (long at = BASE_NS; at < BASE_NS + 3000; at += random.nextInt(1 + random.nextInt(60))) {
            long startNs = at;
            at += random.nextInt(1 + random.nextInt(random.nextInt(10) == 0 ? 600 : 12));
            row.add(startNs, at);
        }
        Viewport view = new Viewport(
                BASE_NS + random.nextInt(-200, 3000),
                1 + random.nextInt(1 + random.nextInt(4000)),
                1 + random.nextInt(120));

        Shown shown = new Shown(row, view, null);

        for (int column = 0; column < view.width(); column++) {
            long from = view.timeAt(column);
            long to = view.timeAt(column + 1);
            if (to > from) {
                List<Integer> touching = touching(row, from, to);
                assertThat(shown.slices[column]).isIn(touching.isEmpty() ? List.of(-1) : touching);
                assertThat(shown.busy[column]).isCloseTo((double) covered(row, from, to) / (to - from), within(1e-4));
            }
        }
    }

    @Test
    void groupsOfAStoredRowHideNothingAndInventNothing(@TempDir Path folder) throws IOException {
        Random random = new Random(5);
        CaptureTimeline timeline = new CaptureTimeline(
                Imported.of(folder, RandomTraces.bursts(random, 3, 1500)).capture(0));
        BitSet marked = new BitSet();
        random.ints(12, 0, timeline.sliceCount).forEach(marked::set);

        for (int trial = 0; trial < 150; trial++) {
            SliceRow row = timeline.rows().get(random.nextInt(timeline.rows().size()));
            long lengthNs = row.endNs(row.end() - 1) + 1000;
            Viewport view = new Viewport(
                    random.nextLong(-1000, lengthNs / 2),
                    100 + (lengthNs >> random.nextInt(8)),
                    1 + random.nextInt(100));
            Shown shown = new Shown(row, view, marked);
            double shownNs = 0;
            for (int column = 0; column < view.width(); column++) {
                List<Integer> touching = touching(row, view.timeAt(column), view.timeAt(column + 1));
                List<Integer> near = touching(row, view.timeAt(column - 1), view.timeAt(column + 2));
                assertThat(shown.slices[column]).isIn(touching.isEmpty() ? List.of(-1) : near);
                if (touching.stream().anyMatch(marked::get)) {
                    assertThat(marked.get(shown.slices[column])).isTrue();
                }
                shownNs += shown.busy[column] * (view.timeAt(column + 1) - view.timeAt(column));
            }
            assertThat(shownNs)
                    .isCloseTo(
                            covered(row, view.startNs(), view.endNs()),
                            within(view.nsPerPixel() + view.durationNs() / 50.0));
        }
    }

    @Test
    void aNanosecondInAnHourIsStillDrawn() {
        InMemorySliceRow row = new InMemorySliceRow();
        row.add(1_800_000_000_000L, 1_800_000_000_001L);
        TimelineRaster raster = new TimelineRaster(100, 1);

        raster.drawRow(
                row,
                new RowSampler(new Viewport(0, 3_600_000_000_000L, 100)),
                0,
                1,
                0xFFFFFFFF,
                (slice, name) -> 0xFF000000);

        assertThat(IntStream.range(0, 100).filter(x -> (raster.pixels[x] & 0xFF) < 200))
                .containsExactly(50);
    }

    private static List<Integer> touching(SliceRow row, long from, long to) {
        return IntStream.range(row.first(), row.end())
                .filter(slice -> row.startNs(slice) < to && (row.endNs(slice) > from || row.startNs(slice) >= from))
                .boxed()
                .toList();
    }

    private static long covered(SliceRow row, long from, long to) {
        return touching(row, from, to).stream()
                .mapToLong(slice -> Math.min(to, row.endNs(slice)) - Math.max(from, row.startNs(slice)))
                .sum();
    }

    private static final class Shown implements RowSampler.Columns {
        final SliceRow row;
        final int[] slices;
        final double[] busy;

        Shown(SliceRow row, Viewport view, BitSet marked) {
            this.row = row;
            slices = new int[view.width()];
            busy = new double[view.width()];
            Arrays.fill(slices, -1);
            new RowSampler(view).sample(row, marked, this);
        }

        @Override
        public void whole(int from, int to, int slice, int name) {
            IntStream.range(from, to).forEach(column -> mixed(column, slice, name, 1));
        }

        @Override
        public void mixed(int column, int slice, int name, float fraction) {
            assertThat(slices[column]).isEqualTo(-1);
            assertThat(name).isEqualTo(row.nameOf(slice));
            slices[column] = slice;
            busy[column] = fraction;
        }
    }
}
