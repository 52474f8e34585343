package dev.ridgeline.samples.db;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** A new SQLite file, filled by batched inserts in one transaction. */
final class Database implements AutoCloseable {
    private final Connection connection;
    private final List<Table> tables = new ArrayList<>();

    Database(Path file) throws IOException, SQLException {
        Files.deleteIfExists(file);
        connection = DriverManager.getConnection("jdbc:sqlite:" + file.toUri());
        connection.setAutoCommit(false);
    }

    /** Creates a table, given its columns as in SQL. */
    Table table(String name, String columns) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE " + name + " (" + columns + ")");
        }
        String placeholders = columns.replaceAll("[^,]+", "?");
        Table table = new Table(connection.prepareStatement("INSERT INTO " + name + " VALUES (" + placeholders + ")"));
        tables.add(table);
        return table;
    }

    void commit() throws SQLException {
        for (Table table : tables) {
            table.flush();
        }
        connection.commit();
    }

    /** Also closes the tables' statements. */
    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
