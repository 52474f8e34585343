package dev.ridgeline.store;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.io.AtomicFiles;
import dev.ridgeline.io.SqliteUris;
import dev.ridgeline.model.UserException;
import dev.ridgeline.result.RidgelineException;
import dev.ridgeline.text.Message;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteErrorCode;

/** The connection to {@code catalog.db}: its schema version, its transactions, and its failures in words. */
final class CatalogDatabase implements AutoCloseable {
    interface Work<T> {
        T run() throws SQLException, IOException;
    }

    interface RowMapper<T> {
        T map(ResultSet row) throws SQLException;
    }

    static final String FILE = "catalog.db";
    private static final String COPY_FILE = "catalog-copy.db";
    private static final List<String> FIRST_TABLES =
            List.of("runs", "captures", "run_captures", "markers", "documents", "profiles", "settings");

    private static final int LOCK_WAIT_MS = 60_000;

    /** Each entry takes the schema one version on. Released entries are never edited. */
    private static final List<List<String>> MIGRATIONS = List.of(List.of(
            "CREATE TABLE runs (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, source TEXT NOT NULL, used_at INTEGER NOT NULL)",
            """
            CREATE TABLE captures (id TEXT PRIMARY KEY, fingerprint TEXT NOT NULL, rank INTEGER,
                device INTEGER, partial INTEGER NOT NULL, dense_start_ns INTEGER, dense_end_ns INTEGER)""",
            "CREATE INDEX captures_by_fingerprint ON captures (fingerprint)",
            """
            CREATE TABLE run_captures (run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
                capture TEXT NOT NULL REFERENCES captures ON DELETE CASCADE, source TEXT NOT NULL, role TEXT,
                clock_offset_ns INTEGER NOT NULL DEFAULT 0, clock_residual_ns INTEGER, clock_pairs INTEGER,
                PRIMARY KEY (run, capture))""",
            "CREATE INDEX run_captures_by_capture ON run_captures (capture)",
            "CREATE INDEX run_captures_by_source ON run_captures (run, source)",
            """
 CREATE TABLE markers (id INTEGER PRIMARY KEY, run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
     capture TEXT NOT NULL, rank INTEGER, time_ns INTEGER NOT NULL, name TEXT NOT NULL)""",
            """
 CREATE TABLE documents (run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
     kind TEXT NOT NULL, name TEXT NOT NULL, body TEXT NOT NULL, PRIMARY KEY (run, kind, name))""",
            "CREATE TABLE profiles (kind TEXT NOT NULL, name TEXT NOT NULL, body TEXT NOT NULL, PRIMARY KEY (kind, name))",
            "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)"));

    private final Path file;
    private final Connection connection;

    private boolean changedSinceCopy;

    /** Opens it as it is. {@link #migrate} must follow. */
    CatalogDatabase(Path file) {
        this.file = file;
        SQLiteConfig config = new SQLiteConfig();
        config.setBusyTimeout(LOCK_WAIT_MS);
        config.enforceForeignKeys(true);
        // The rollback journal, not WAL: that needs shared memory, which network and read-only mounts do not give.
        try {
            connection = config.createConnection("jdbc:sqlite:" + SqliteUris.of(file.toUri()));
        } catch (SQLException failure) {
            throw explain(failure);
        }
    }

    /** Whether the file is a sound catalog, or empty. A failure that is not damage is thrown. */
    static boolean isSound(Path file) {
        try (CatalogDatabase catalog = new CatalogDatabase(file)) {
            return catalog.read(() -> catalog.version() == 0
                    || (catalog.query("PRAGMA integrity_check", row -> row.getString(1))
                                    .equals(List.of("ok"))
                            && catalog.tables().containsAll(FIRST_TABLES)));
        } catch (RidgelineException failure) {
            if (isCausedBy(
                    failure,
                    SQLiteErrorCode.SQLITE_CORRUPT,
                    SQLiteErrorCode.SQLITE_NOTADB,
                    SQLiteErrorCode.SQLITE_ERROR)) {
                return false;
            }
            throw failure;
        }
    }

    static boolean isCausedBy(RidgelineException failure, SQLiteErrorCode... codes) {
        return failure.getCause() instanceof SQLException cause
                && List.of(codes).contains(codeOf(cause));
    }

    /**
     * Brings the schema up to date.
     *
     * @param fillNew runs in the transaction that creates the schema, so that an empty catalog never passes for the user's
     */
    <T> Optional<T> migrate(Work<T> fillNew) {
        return read(this::version) == MIGRATIONS.size()
                ? Optional.empty()
                : writeAndCopy(() -> {
                    // Read again under the lock: another process may have done it.
                    int version = version();
                    for (List<String> migration : MIGRATIONS.subList(version, MIGRATIONS.size())) {
                        for (String sql : migration) {
                            update(sql);
                        }
                    }
                    update("PRAGMA user_version = " + MIGRATIONS.size());
                    return version == 0 ? Optional.of(fillNew.run()) : Optional.empty();
                });
    }

    /** In the order of their creation, so that a table comes after those that it refers to. */
    List<String> tables() throws SQLException {
        return query("SELECT name FROM sqlite_schema WHERE type = 'table' ORDER BY rowid", row -> row.getString(1));
    }

    Path copyFile() {
        return file.resolveSibling(COPY_FILE);
    }

    /** Refreshes the copy from which a lost catalog is restored. If that fails, the older copy stays. */
    synchronized void saveCopy() {
        try {
            AtomicFiles.replace(copyFile(), unfinished -> {
                try {
                    return update("VACUUM INTO ?", unfinished.toString());
                } catch (SQLException failure) {
                    throw new IOException(failure);
                }
            });
            changedSinceCopy = false;
        } catch (IOException readOnlyOrFull) {
            // The change itself is safe in the catalog.
        }
    }

    synchronized void saveCopyIfChanged() {
        if (changedSinceCopy) {
            saveCopy();
        }
    }

    synchronized <T> T read(Work<T> work) {
        return transact("BEGIN", work);
    }

    /** Holds the workspace's one write lock, so the work may also move and delete capture folders. */
    synchronized <T> T write(Work<T> work) {
        T result = transact("BEGIN IMMEDIATE", work);
        changedSinceCopy = true;
        return result;
    }

    /** For what only the catalog holds, so that its copy must have it at once. */
    synchronized <T> T writeAndCopy(Work<T> work) {
        T result = write(work);
        saveCopy();
        return result;
    }

    int update(String sql, @Nullable Object... values) throws SQLException {
        try (PreparedStatement statement = prepare(sql, values)) {
            return statement.executeUpdate();
        }
    }

    <T> List<T> query(String sql, RowMapper<T> mapper, @Nullable Object... values) throws SQLException {
        try (PreparedStatement statement = prepare(sql, values);
                ResultSet rows = statement.executeQuery()) {
            List<T> results = new ArrayList<>();
            while (rows.next()) {
                results.add(mapper.map(rows));
            }
            return results;
        }
    }

    /** Whether any row's first column passes the test. */
    boolean anyMatch(String sql, Predicate<String> test, Object... values) throws SQLException {
        try (PreparedStatement statement = prepare(sql, values);
                ResultSet rows = statement.executeQuery()) {
            while (rows.next()) {
                if (test.test(rows.getString(1))) {
                    return true;
                }
            }
            return false;
        }
    }

    @Override
    public synchronized void close() {
        try {
            connection.close();
        } catch (SQLException failure) {
            throw explain(failure);
        }
    }

    private int version() throws SQLException {
        int version = query("PRAGMA user_version", row -> row.getInt(1)).get(0);
        if (version > MIGRATIONS.size()) {
            throw new UserException("store.newer_catalog", file, version, MIGRATIONS.size());
        }
        return version;
    }

    private <T> T transact(String begin, Work<T> work) {
        try {
            update(begin);
            try {
                T result = work.run();
                update("COMMIT");
                return result;
            } catch (SQLException | IOException | RuntimeException | Error failure) {
                rollBack(failure);
                throw failure;
            }
        } catch (SQLException failure) {
            throw explain(failure);
        } catch (IOException failure) {
            throw Workspace.cannotWrite(requireNonNull(file.getParent()), failure);
        }
    }

    private void rollBack(Throwable cause) {
        try {
            update("ROLLBACK");
        } catch (SQLException alreadyRolledBack) {
            cause.addSuppressed(alreadyRolledBack);
        }
    }

    private PreparedStatement prepare(String sql, @Nullable Object[] values) throws SQLException {
        PreparedStatement statement = connection.prepareStatement(sql);
        for (int index = 0; index < values.length; index++) {
            statement.setObject(index + 1, values[index]);
        }
        return statement;
    }

    private RidgelineException explain(SQLException failure) {
        Path workspace = requireNonNull(file.getParent());
        return switch (codeOf(failure)) {
            case SQLITE_READONLY, SQLITE_CANTOPEN, SQLITE_PERM ->
                Workspace.cannotWrite(workspace, Message.of("store.read_only"), failure);
            case SQLITE_FULL -> Workspace.cannotWrite(workspace, Message.of("store.disk_full"), failure);
            case SQLITE_IOERR -> Workspace.cannotWrite(workspace, Message.of("store.disk_failing"), failure);
            case SQLITE_BUSY -> new UserException("store.locked", file, failure);
            default -> new UserException("store.catalog_unusable", file, failure);
        };
    }

    private static SQLiteErrorCode codeOf(SQLException failure) {
        return SQLiteErrorCode.getErrorCode(failure.getErrorCode() & 0xFF);
    }
}
