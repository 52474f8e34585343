package dev.ridgeline.read.sqlite;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.io.Progress;
import dev.ridgeline.io.SourceStreams;
import dev.ridgeline.io.SqliteUris;
import dev.ridgeline.model.UserException;
import dev.ridgeline.result.RidgelineException;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.sqlite.JDBC;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteConnection;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteLimits;
import org.sqlite.SQLiteOpenMode;
import org.sqlite.core.Codes;
import org.sqlite.core.CoreStatement;
import org.sqlite.core.DB;

/** A source's SQLite file, opened so that nothing is written beside it. */
final class SourceDatabase implements AutoCloseable {
    interface RowHandler {
        void accept(DatabaseRow row) throws SQLException, IOException;
    }

    interface Reading {
        void read(SourceDatabase database) throws SQLException, IOException;
    }

    /** @param plain the file whose pages are the whole database; null if a log has newer ones */
    private record Opener(
            String uri, Properties properties, @Nullable Path plain) {
        Connection open() throws SQLException {
            SQLiteConnection connection = JDBC.createConnection("jdbc:sqlite:" + uri, properties);
            connection.setLimit(SQLiteLimits.SQLITE_LIMIT_LENGTH, MAX_VALUE_BYTES);
            return connection;
        }
    }

    static final int MAX_VALUE_BYTES = 16 << 20;

    private static final int LOCK_WAIT_MS = 2_000;
    private static final int WRITE_VERSION_OFFSET = 18;
    private static final int WAL_VERSION = 2;
    private static final int RESERVED_OFFSET = 20;

    private final Path file;
    private final Opener opener;
    private final Connection connection;
    private final Map<String, PreparedStatement> lookups = new HashMap<>();
    private Map<String, TableSchema> tables = Map.of();

    /** Null where only SQLite can read the rows. */
    private TablePages.@Nullable PagedFile pages;

    private SourceDatabase(Path file, Opener opener) throws SQLException {
        this.file = file;
        this.opener = opener;
        this.connection = opener.open();
    }

    /** Opens the file, has it read, and puts SQLite's failures into words. */
    static void read(Path file, Path scratch, Reading reading) throws IOException {
        Opener opener = openerOf(file, scratch);
        // The channel is closed last, since closing any channel on a file drops this process's locks on it.
        try (FileChannel channel = opener.plain == null ? null : FileChannel.open(opener.plain);
                SourceDatabase database = new SourceDatabase(file, opener)) {
            database.readSchema(channel);
            reading.read(database);
        } catch (SQLException failure) {
            throw explain(file, failure);
        }
    }

    /** For another thread, while this one is open: its transaction keeps the file as it is for both. */
    void readAlongside(Reading reading) throws IOException {
        try (SourceDatabase second = new SourceDatabase(file, opener)) {
            second.tables = tables;
            second.pages = pages;
            reading.read(second);
        } catch (SQLException failure) {
            throw explain(file, failure);
        }
    }

    boolean has(String table) {
        return tables.containsKey(table.toLowerCase(Locale.ROOT));
    }

    boolean has(String table, String column) {
        TableSchema schema = tables.get(table.toLowerCase(Locale.ROOT));
        return schema != null && schema.columns().contains(column.toLowerCase(Locale.ROOT));
    }

    /** A select list of our own column names, with NULL for those that the table lacks. */
    String select(String table, String alias, String... names) {
        return Arrays.stream(names)
                .map(name -> has(table, name) ? alias + ".\"" + name + "\"" : "NULL")
                .collect(Collectors.joining(", "));
    }

    /** Visits these columns of every row, if there is such a table. */
    void scan(String table, List<String> names, RowHandler handler) throws SQLException, IOException {
        scan(table, names, IdRange.ALL, handler);
    }

    /** Only the rows with those ids. */
    void scan(String table, List<String> names, IdRange rows, RowHandler handler) throws SQLException, IOException {
        TableSchema schema = tables.get(table.toLowerCase(Locale.ROOT));
        if (schema != null && schema.isPlain() && pages != null) {
            new TablePages(
                            pages,
                            schema.rowOf(names, (rowId, asked, type) -> cellOf(table, names.get(asked), rowId, type)),
                            handler)
                    .scan(schema.rootPage(), rows.first(), rows.last());
        } else if (schema != null) {
            query(
                    "SELECT " + select(table, "t", names.toArray(String[]::new)) + " FROM " + table + " t"
                            + (rows.equals(IdRange.ALL)
                                    ? ""
                                    : " WHERE t.rowid BETWEEN " + rows.first() + " AND " + rows.last()),
                    handler);
        }
    }

    void query(String sql, RowHandler handler) throws SQLException, IOException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            ((CoreStatement) statement).pointer.safeRunConsume((driver, pointer) -> {
                for (StatementRow row = new StatementRow(driver, pointer); row.next(); ) {
                    accept(handler, row);
                }
            });
        } catch (UncheckedIOException failure) {
            throw requireNonNull(failure.getCause());
        }
    }

    /** Cuts all ids into pieces of so many rows, by one of our own key columns. */
    List<IdRange> piecesOf(String table, String key, int rows) throws SQLException, IOException {
        LongList firsts = LongArrayList.of(Long.MIN_VALUE);
        for (int known = 0; known < firsts.size(); known++) {
            long from = firsts.getLong(known);
            query(
                    "SELECT " + key + " FROM " + table + " WHERE " + key + " >= " + from + " ORDER BY 1 LIMIT 1 OFFSET "
                            + rows,
                    row -> {
                        long next = row.number();
                        // The ids of a corrupt table need not ascend.
                        if (next > from) {
                            firsts.add(next);
                        }
                    });
        }
        return IntStream.range(0, firsts.size())
                .mapToObj(piece -> new IdRange(
                        firsts.getLong(piece),
                        piece + 1 < firsts.size() ? firsts.getLong(piece + 1) - 1 : Long.MAX_VALUE))
                .toList();
    }

    /** For temporary tables, which live outside the source. */
    void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    /** The values of a two-column dictionary by id; empty if there is no such table. */
    Long2ObjectMap<String> dictionary(String table, String valueColumn) throws SQLException, IOException {
        Long2ObjectMap<String> values = new Long2ObjectOpenHashMap<>();
        values.defaultReturnValue("");
        scan(table, List.of("id", valueColumn), row -> values.put(row.number(), row.text()));
        return values;
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }

    private static void accept(RowHandler handler, DatabaseRow row) throws SQLException {
        try {
            handler.accept(row);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private Object cellOf(String table, String column, long rowId, Class<?> type) throws SQLException {
        String sql = "SELECT " + select(table, "t", column) + " FROM " + table + " t WHERE t.rowid = ?";
        PreparedStatement lookup = lookups.get(sql);
        if (lookup == null) {
            lookup = connection.prepareStatement(sql);
            lookups.put(sql, lookup);
        }
        lookup.setLong(1, rowId);
        try (ResultSet cell = lookup.executeQuery()) {
            if (!cell.next()) {
                throw DB.newSQLException(Codes.SQLITE_CORRUPT, "the row ids are out of order");
            }
            return type == Long.class
                    ? (Object) cell.getLong(1)
                    : type == Double.class ? (Object) cell.getDouble(1) : requireNonNullElse(cell.getString(1), "");
        }
    }

    private void readSchema(@Nullable FileChannel channel) throws SQLException, IOException {
        // One transaction, so that a writer cannot change the file between our queries.
        connection.setAutoCommit(false);
        tables = TableSchema.allOf(this);
        ByteBuffer reserved = ByteBuffer.allocate(1);
        if (channel != null && channel.read(reserved, RESERVED_OFFSET) == 1) {
            query(
                    "SELECT page_size, page_count FROM pragma_page_size, pragma_page_count, pragma_encoding WHERE encoding = 'UTF-8'",
                    row -> {
                        int pageBytes = (int) row.number();
                        pages = new TablePages.PagedFile(
                                channel, pageBytes, pageBytes - (reserved.get(0) & 0xFF), row.number());
                    });
        }
    }

    /** SQLite makes side files even to read in WAL mode. A log that holds data needs them, so it is read in a copy. */
    private static Opener openerOf(Path file, Path scratch) throws IOException {
        byte[] header;
        try (InputStream in = SourceStreams.open(file, Progress.NONE)) {
            header = in.readNBytes(WRITE_VERSION_OFFSET + 1);
        }
        if (!new String(header, ISO_8859_1).startsWith("SQLite format 3\0") || header.length <= WRITE_VERSION_OFFSET) {
            throw new UserException("read.not_sqlite", file);
        }
        Path real = file.toRealPath();
        Path log = real.resolveSibling(real.getFileName() + "-wal");
        boolean hasLog = log.toFile().length() > 0;
        SQLiteConfig config = new SQLiteConfig();
        config.setBusyTimeout(LOCK_WAIT_MS);
        config.setOpenMode(SQLiteOpenMode.NOMUTEX);
        String uri;
        Path plain = real;
        if (hasLog || SourceStreams.isPacked(file)) {
            Path copy = Files.createTempDirectory(scratch, "database").resolve("copy.db");
            SourceStreams.unpack(file, copy);
            if (hasLog) {
                SourceStreams.unpack(log, copy.resolveSibling("copy.db-wal"));
            }
            uri = SqliteUris.of(copy.toUri());
            plain = hasLog ? null : copy;
        } else {
            config.setReadOnly(true);
            uri = SqliteUris.of(real.toUri())
                    + (header[WRITE_VERSION_OFFSET] == WAL_VERSION ? "?immutable=1" : "?mode=ro");
        }
        return new Opener(uri, config.toProperties(), plain);
    }

    private static RidgelineException explain(Path file, SQLException failure) {
        String key = switch (SQLiteErrorCode.getErrorCode(failure.getErrorCode() & 0xFF)) {
            case SQLITE_BUSY, SQLITE_LOCKED -> "read.database.locked";
            case SQLITE_CORRUPT, SQLITE_NOTADB -> "read.database.corrupt";
            case SQLITE_FULL -> "read.database.disk_full";
            default -> "read.database.unreadable";
        };
        return new UserException(key, file, failure);
    }
}
