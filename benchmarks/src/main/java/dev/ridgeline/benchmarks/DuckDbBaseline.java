package dev.ridgeline.benchmarks;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;

/** The fastest peer that installs anywhere: DuckDB reads the events into one flat table in memory, with no lanes, nesting or links. */
public final class DuckDbBaseline {
    private DuckDbBaseline() {}

    public static void main(String[] arguments) throws SQLException {
        String sql = """
                CREATE TABLE events AS SELECT * FROM read_json(?, format = 'array', columns = {name: 'VARCHAR', ph: 'VARCHAR', cat: 'VARCHAR',
                  pid: 'VARCHAR', tid: 'VARCHAR', ts: 'VARCHAR', dur: 'DOUBLE', args: 'JSON'})""";
        try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
                PreparedStatement load = duckDb.prepareStatement(sql)) {
            load.setString(1, arguments[0]);
            load.execute();
        }
    }
}
