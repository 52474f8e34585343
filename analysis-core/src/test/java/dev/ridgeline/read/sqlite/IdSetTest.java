package dev.ridgeline.read.sqlite;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class IdSetTest {
    @Test
    void smallAndOtherIdsStayApart() {
        IdSet set = new IdSet();
        for (long id : new long[] {0, 7, -7, (1L << 32) + 7, 1 << 27, (1 << 27) - 1}) {
            assertThat(set.contains(id)).isFalse();
            assertThat(set.add(id)).isTrue();
            assertThat(set.add(id)).isFalse();
            assertThat(set.contains(id)).isTrue();
        }
    }
}
