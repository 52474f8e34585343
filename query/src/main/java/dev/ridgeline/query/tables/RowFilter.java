package dev.ridgeline.query.tables;

import java.util.Map;

/** What a query asks of a table's rows. It only tells which need not be read: DuckDB still checks the others. */
public interface RowFilter {
    RowFilter ALL = bounds -> true;

    /** The least and the most that a column has in some rows. */
    record Bounds(double least, double most) {}

    /** False only if no row within these bounds, which are by column, can pass. */
    boolean mayPass(Map<String, Bounds> bounds);

    default RowFilter or(RowFilter other) {
        return this == ALL || other == ALL ? ALL : bounds -> mayPass(bounds) || other.mayPass(bounds);
    }
}
