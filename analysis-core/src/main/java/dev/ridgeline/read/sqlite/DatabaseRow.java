package dev.ridgeline.read.sqlite;

import dev.ridgeline.dialect.AscendNames;
import dev.ridgeline.model.Missing;
import dev.ridgeline.read.io.DecimalParser;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** The current row of a query or a scan. Each call reads the next column, so columns are read in the order they were asked for. */
abstract class DatabaseRow {
    /** {@link Missing#VALUE} for NULL. Integers stored as text convert exactly. */
    abstract long number() throws SQLException;

    /** NaN for NULL. */
    abstract double real() throws SQLException;

    /** Empty for NULL. */
    abstract String text() throws SQLException;

    /** Also unknown where it is too large to be a time. */
    final long time() throws SQLException {
        long value = number();
        return value >= -DecimalParser.LIMIT && value <= DecimalParser.LIMIT ? value : Missing.VALUE;
    }

    /** Also unknown for the vendor's ways of saying "none". */
    final long id() throws SQLException {
        long value = number();
        return value < 0 || value == AscendNames.NO_ID ? Missing.VALUE : value;
    }

    /** A small id, such as a device's or a rank's. */
    final @Nullable Integer index() throws SQLException {
        long value = id();
        return value == Missing.VALUE || value > Integer.MAX_VALUE ? null : (int) value;
    }

    /** A value in larger units, as nanoseconds. */
    final long scaled(int shift) throws SQLException {
        double value = real();
        return Double.isFinite(value) ? DecimalParser.scaled(Double.toString(value), shift) : Missing.VALUE;
    }
}
