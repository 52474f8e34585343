package dev.ridgeline.read.sqlite;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.model.Missing;
import java.sql.SQLException;
import org.sqlite.core.Codes;
import org.sqlite.core.DB;

/** A row that SQLite hands over. The driver's own calls are used, because a ResultSet adds a lock and checks to every cell. */
final class StatementRow extends DatabaseRow {
    private final DB driver;
    private final long statement;
    private int column;

    StatementRow(DB driver, long statement) {
        this.driver = driver;
        this.statement = statement;
    }

    boolean next() throws SQLException {
        column = -1;
        int status = driver.step(statement);
        if (status != Codes.SQLITE_ROW && status != Codes.SQLITE_DONE) {
            throw DB.newSQLException(status, "a row could not be read");
        }
        return status == Codes.SQLITE_ROW;
    }

    @Override
    long number() throws SQLException {
        long value = driver.column_long(statement, ++column);
        return value == 0 && isNull() ? Missing.VALUE : value;
    }

    @Override
    double real() throws SQLException {
        double value = driver.column_double(statement, ++column);
        return value == 0 && isNull() ? Double.NaN : value;
    }

    @Override
    String text() throws SQLException {
        return requireNonNullElse(driver.column_text(statement, ++column), "");
    }

    private boolean isNull() throws SQLException {
        return driver.column_type(statement, column) == Codes.SQLITE_NULL;
    }
}
