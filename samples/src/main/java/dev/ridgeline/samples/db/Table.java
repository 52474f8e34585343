package dev.ridgeline.samples.db;

import java.sql.PreparedStatement;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Inserts rows into one table, a batch at a time. */
final class Table {
    private static final int BATCH_ROWS = 2_000;

    private final PreparedStatement insert;
    private int waitingRows;

    Table(PreparedStatement insert) {
        this.insert = insert;
    }

    void add(@Nullable Object... values) throws SQLException {
        for (int i = 0; i < values.length; i++) {
            insert.setObject(i + 1, values[i]);
        }
        insert.addBatch();
        if (++waitingRows == BATCH_ROWS) {
            flush();
        }
    }

    void flush() throws SQLException {
        insert.executeBatch();
        waitingRows = 0;
    }
}
