package dev.ridgeline.export.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ridgeline.text.Language;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ColumnFormatTest {
    private static final Map<String, Double> NANOSECONDS = Map.of("ns", 1.0, "µs", 1e3, "ms", 1e6, "s", 1e9);

    @Property(seed = "24", tries = 300)
    void cellsAreTrueToThreeDigitsAndTheirPointsAreUnderEachOther(
            @ForAll @Size(min = 1, max = 6)
                    List<@LongRange(min = -4_000_000_000_000L, max = 4_000_000_000_000L) Long> times) {
        ColumnFormat<Long> format = new ColumnFormat<>(TableColumn.time("total_ns", "total", time -> time), times);
        double unitNs = NANOSECONDS.get(format.unit);
        Set<Integer> afterUnits = new HashSet<>();
        for (long time : times) {
            String cell = format.cell(time, Language.EN);
            String digits = cell.replaceAll("[\\u2007\\u2008]", "");
            afterUnits.add(cell.replaceFirst("^[<>]?-?\\d+", "").length());
            assertThat(digits.matches("[<>].*") ? 0 : Double.parseDouble(digits) * unitNs)
                    .isCloseTo(time, within(Math.max(0.005 * Math.abs(time), 0.0001 * unitNs) * 1.001));
        }
        assertThat(afterUnits).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({
        "total_ns,129309000,ms,129",
        "total_ns,999600,ms,1.00",
        "total_ns,8885000,ms,8.89",
        "total_ns,2025000000,ms,2025",
        "total_ns,66212000000,s,66.2",
        "total_ns,500,ns,500",
        "start_ns,34620123,ms,34.620"
    })
    void aValueHasItsColumnsUnit(String key, long ns, String unit, String cell) {
        ColumnFormat<Long> format = new ColumnFormat<>(TableColumn.time(key, "total", time -> time), List.of(ns));
        assertThat(List.of(format.unit, format.cell(ns, Language.EN))).containsExactly(unit, cell);
    }

    @Test
    void whatIsTinyIsNotShownAsNothing() {
        ColumnFormat<Long> format =
                new ColumnFormat<>(TableColumn.time("gap_ns", "gap", time -> time), List.of(1L, 0L, 50_000_000L));
        assertThat(format.cell(1L, Language.EN)).isEqualTo("<0.0001");
        assertThat(format.cell(0L, Language.EN)).startsWith("0\u2008");
    }
}
