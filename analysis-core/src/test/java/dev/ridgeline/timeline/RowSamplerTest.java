package dev.ridgeline.timeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class RowSamplerTest {
    @Property(tries = 1500, seed = "13")
    void everyColumnShowsWhatAScanWouldFind(@ForAll long seed) {
        Random random = new Random(seed);
        ArrayRow row = new ArrayRow();
        long baseNs = 1_736_412_474_757_059_740L;
        for (long at = baseNs; at < baseNs + 3000; at += random.nextInt(1 + random.nextInt(60))) {
            long startNs = at;
            at += random.nextInt(1 + random.nextInt(random.nextInt(10) == 0 ? 600 : 12));
            row.add(startNs, at);
        }
        Viewport view = new Viewport(
                baseNs + random.nextInt(-200, 3000),
                1 + random.nextInt(1 + random.nextInt(4000)),
                1 + random.nextInt(120));
        int[] shown = new int[view.width()];
        float[] busy = new float[view.width()];
        Arrays.fill(shown, -1);

        RowSampler.sample(row, view, new RowSampler.Columns() {
            @Override
            public void whole(int from, int to, int slice) {
                Arrays.fill(shown, from, to, slice);
                Arrays.fill(busy, from, to, 1);
            }

            @Override
            public void mixed(int column, int slice, float fraction) {
                shown[column] = slice;
                busy[column] = fraction;
            }
        });

        for (int column = 0; column < view.width(); column++) {
            long from = view.timeAt(column);
            long to = view.timeAt(column + 1);
            if (to > from) {
                List<Integer> touching = IntStream.range(0, row.end())
                        .filter(slice ->
                                row.startNs(slice) < to && (row.endNs(slice) > from || row.startNs(slice) >= from))
                        .boxed()
                        .toList();
                long covered = touching.stream()
                        .mapToLong(slice -> Math.min(to, row.endNs(slice)) - Math.max(from, row.startNs(slice)))
                        .sum();
                assertThat(shown[column]).isIn(touching.isEmpty() ? List.of(-1) : touching);
                assertThat(busy[column]).isCloseTo((float) covered / (to - from), within(1e-4f));
            }
        }
    }

    @Test
    void aNanosecondInAnHourIsStillDrawn() {
        ArrayRow row = new ArrayRow();
        row.add(1_800_000_000_000L, 1_800_000_000_001L);
        Raster raster = new Raster(100, 1);

        raster.drawRow(row, new Viewport(0, 3_600_000_000_000L, 100), 0, 1, 0xFFFFFFFF, slice -> 0xFF000000);

        assertThat(IntStream.range(0, 100).filter(x -> (raster.pixels()[x] & 0xFF) < 200))
                .containsExactly(50);
    }
}
