package dev.ridgeline.read.sqlite;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.dialect.AscendNames;
import dev.ridgeline.model.Missing;
import dev.ridgeline.read.io.DecimalParser;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;
import org.sqlite.core.Codes;
import org.sqlite.core.DB;

/** The current row of a query. Each call reads the next column, so columns are read in the order they were selected. */
final class DatabaseRow {
    private final DB driver;
    private final long statement;
    private int column;

    /** The driver's own calls are used, because a ResultSet adds a lock and checks to every cell. */
    DatabaseRow(DB driver, long statement) {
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

    /** {@link Missing#VALUE} for NULL. Integers stored as text convert exactly. */
    long number() throws SQLException {
        long value = driver.column_long(statement, ++column);
        return value == 0 && isNull() ? Missing.VALUE : value;
    }

    /** Also unknown where it is too large to be a time. */
    long time() throws SQLException {
        long value = number();
        return value >= -DecimalParser.LIMIT && value <= DecimalParser.LIMIT ? value : Missing.VALUE;
    }

    /** Also unknown for the vendor's ways of saying "none". */
    long id() throws SQLException {
        long value = number();
        return value < 0 || value == AscendNames.NO_ID ? Missing.VALUE : value;
    }

    /** A small id, such as a device's or a rank's. */
    @Nullable
    Integer index() throws SQLException {
        long value = id();
        return value == Missing.VALUE || value > Integer.MAX_VALUE ? null : (int) value;
    }

    /** NaN for NULL. */
    double real() throws SQLException {
        double value = driver.column_double(statement, ++column);
        return value == 0 && isNull() ? Double.NaN : value;
    }

    /** A value in larger units, as nanoseconds. */
    long scaled(int shift) throws SQLException {
        double value = real();
        return Double.isFinite(value) ? DecimalParser.scaled(Double.toString(value), shift) : Missing.VALUE;
    }

    /** Empty for NULL. */
    String text() throws SQLException {
        return requireNonNullElse(driver.column_text(statement, ++column), "");
    }

    private boolean isNull() throws SQLException {
        return driver.column_type(statement, column) == Codes.SQLITE_NULL;
    }
}
