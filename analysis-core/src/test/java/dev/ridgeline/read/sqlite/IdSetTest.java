package dev.ridgeline.read.sqlite;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class IdSetTest {
    @Property(seed = "1", tries = 100)
    void agreesWithAPlainSetAroundAnyStartingPoint(@ForAll List<@IntRange(min = -130, max = 130) Integer> offsets) {
        IdSet set = new IdSet();
        Set<Long> plain = new HashSet<>();
        for (long start : new long[] {0, 1L << 32, Long.MIN_VALUE}) {
            for (int offset : offsets) {
                assertThat(set.contains(start + offset)).isEqualTo(plain.contains(start + offset));
                assertThat(set.add(start + offset)).isEqualTo(plain.add(start + offset));
            }
        }
    }
}
