package dev.ridgeline.query.tables;

/** The type of a column, under its name in SQL. */
public enum SqlType {
    BOOLEAN,
    BIGINT,
    HUGEINT,
    DOUBLE,
    VARCHAR,
    JSON,
    BIGINT_LIST,
    VARCHAR_LIST;

    public String sql() {
        return name().replace("_LIST", "[]");
    }

    /** Whether a scan hands its values over as JSON text. */
    public boolean isJsonText() {
        return compareTo(JSON) >= 0;
    }
}
