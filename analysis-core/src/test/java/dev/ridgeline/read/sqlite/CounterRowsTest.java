package dev.ridgeline.read.sqlite;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ridgeline.testing.Captures;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CounterRowsTest {
    @Test
    void readingInPiecesGivesEachValueOnceAndReadsTheTableAboutTwice(@TempDir Path folder) throws Exception {
        Path file = folder.resolve("counters.db");
        Captures.sql(
                file,
                "CREATE TABLE TASK_PMU_INFO (globalTaskId INTEGER, name INTEGER, value NUMERIC)",
                // Counter by counter, as the profiler writes them.
                "WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 5999) "
                        + "INSERT INTO TASK_PMU_INFO SELECT i % 2000, i / 2000, i FROM n");
        SourceDatabase.read(file, folder, database -> {
            CounterRows rows = new CounterRows(database, 30);
            List<Long> values = new ArrayList<>();
            long rowsRead = 0;
            for (long first = 0; first < 2000; first += 100) {
                rowsRead += rows.forEachOf(new IdRange(first, first + 99), (task, name, value) -> {
                    assertThat(value).isEqualTo(name * 2000.0 + task);
                    values.add((long) value);
                });
            }
            assertThat(values.stream().sorted())
                    .isEqualTo(LongStream.range(0, 6000).boxed().toList());
            assertThat(rowsRead).isLessThan(3 * 6000);
        });
    }
}
