package dev.ridgeline.read.sqlite;

import dev.ridgeline.model.Missing;
import java.io.IOException;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;

/**
 * The rows of the table of hardware counters, for some tasks at a time.
 * It has no index, so the first reading notes which tasks each block of rows has.
 */
final class CounterRows {
    static final String TABLE = "TASK_PMU_INFO";

    interface Handler {
        void accept(long task, long name, double value);
    }

    private final SourceDatabase database;
    private final Map<IdRange, IdRange> tasksOfBlock = new LinkedHashMap<>();

    /** @param rowsPerBlock 0 if it is read only once */
    CounterRows(SourceDatabase database, int rowsPerBlock) throws SQLException, IOException {
        this.database = database;
        if (database.has(TABLE, "value")) {
            for (IdRange block :
                    rowsPerBlock == 0 ? List.of(IdRange.ALL) : database.piecesOf(TABLE, "rowid", rowsPerBlock)) {
                tasksOfBlock.put(block, IdRange.ALL);
            }
        }
    }

    /** Returns how many rows it had to read. */
    long forEachOf(IdRange tasks, Handler handler) throws SQLException, IOException {
        long rowsRead = 0;
        for (Map.Entry<IdRange, IdRange> block : tasksOfBlock.entrySet()) {
            if (block.getValue().overlaps(tasks)) {
                LongSummaryStatistics seen = new LongSummaryStatistics();
                database.scan(TABLE, List.of("globalTaskId", "name", "value"), block.getKey(), row -> {
                    long task = row.number();
                    if (task != Missing.VALUE) {
                        seen.accept(task);
                        if (tasks.contains(task)) {
                            handler.accept(task, row.number(), row.real());
                        }
                    }
                });
                block.setValue(new IdRange(seen.getMin(), seen.getMax()));
                rowsRead += seen.getCount();
            }
        }
        return rowsRead;
    }
}
