package dev.ridgeline.store.arrow;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class ArrowColumnTest {
    private static final int SHIFT = 8;
    private static final int BATCHES = 64;

    @Test
    void searchesThatMoveAlongAStreamedColumnReadEachBatchAFewTimes() {
        int[] loads = new int[1];
        ArrowColumn evens = new ArrowColumn(Long.BYTES, SHIFT, BATCHES, AccessMode.STREAMED, (batch, part, spare) -> {
            loads[0]++;
            ByteBuffer values = ByteBuffer.allocate(Long.BYTES << SHIFT).order(ByteOrder.LITTLE_ENDIAN);
            values.asLongBuffer()
                    .put(LongStream.range(0, 1 << SHIFT)
                            .map(row -> 2 * ((batch << SHIFT) + row))
                            .toArray());
            return values;
        });

        for (int value = 0; value <= 2 * (BATCHES << SHIFT); value++) {
            assertThat(evens.firstAtLeast(value, 0, BATCHES << SHIFT)).isEqualTo((value + 1) / 2);
        }

        assertThat(loads[0]).isLessThan(40 * BATCHES);
    }
}
