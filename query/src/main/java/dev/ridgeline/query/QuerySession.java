package dev.ridgeline.query;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.model.UserException;
import dev.ridgeline.query.tables.SqlTable;
import dev.ridgeline.query.tables.TableCatalog;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDriver;
import org.duckdb.DuckDBFunctions;
import org.duckdb.DuckDBPreparedStatement;
import org.duckdb.DuckDBTableFunctionBuilder;
import org.jspecify.annotations.Nullable;

/**
 * A DuckDB in memory, with the tables of some runs. It can reach no file but its own spill folder, no extension and no network. It runs one
 * query at a time, which any thread may cancel.
 */
public final class QuerySession implements AutoCloseable {
    static final int THREADS = Math.min(8, Runtime.getRuntime().availableProcessors());

    /** DuckDB needs about 125 MB for each thread. */
    public static final long USUAL_MEMORY_BYTES = Math.max(4, THREADS) * 128_000_000L;

    private static final String MOST_SPILLED = "16GB";

    public final TableCatalog catalog;
    private final Connection connection;
    private final Path spill;
    private final Thread cleanUp;
    private final Set<String> defined = new HashSet<>();
    private volatile RunningQuery running = new RunningQuery();
    private volatile @Nullable Statement statement;

    /**
     * @param runs asked for once, while DuckDB starts
     * @throws RidgelineException if DuckDB has no build for this machine
     */
    public QuerySession(Supplier<List<RunAnalysis>> runs, @Nullable Double peakTflops, long memoryBytes) {
        // DuckDB makes the folder when it first spills.
        Path folder = FileUtils.getTempDirectory().toPath().resolve("ridgeline-query-" + UUID.randomUUID());
        spill = folder;
        CompletableFuture<Connection> starting =
                CompletableFuture.supplyAsync(() -> start(folder, memoryBytes), task -> new Thread(task).start());
        catalog = new TableCatalog(
                runs.get().stream()
                        .map(run -> run.watchedBy(bytes -> {
                            if (running.isCancelled) {
                                throw new CancellationException();
                            }
                        }))
                        .toList(),
                peakTflops);
        try {
            connection = starting.join();
        } catch (CompletionException failure) {
            throw ExceptionUtils.asRuntimeException(requireNonNull(failure.getCause()));
        }
        cleanUp = new Thread(() -> FileUtils.deleteQuietly(folder.toFile()));
        Runtime.getRuntime().addShutdownHook(cleanUp);
    }

    private static Connection start(Path spill, long memoryBytes) {
        try {
            load();
            return connect(spill, memoryBytes);
        } catch (SQLException | ClassNotFoundException | LinkageError failure) {
            throw new UserException(
                    "sql.no_build",
                    System.getProperty("os.name") + " " + System.getProperty("os.arch"),
                    ExceptionUtils.getRootCause(failure));
        }
    }

    /** Without its native library, the driver prints a stack trace as well as failing. */
    private static synchronized void load() throws ClassNotFoundException {
        PrintStream errors = System.err;
        System.setErr(new PrintStream(OutputStream.nullOutputStream(), false, StandardCharsets.UTF_8));
        try {
            Class.forName("org.duckdb.DuckDBNative");
        } finally {
            System.setErr(errors);
        }
    }

    /**
     * Of several statements, the last gives the result. If one fails, none has any effect. The previous result is closed.
     *
     * @throws WrongQueryException also while its rows are read
     */
    public synchronized QueryResult run(String sql) {
        RunningQuery query = new RunningQuery();
        try {
            if (statement != null) {
                statement.close();
            }
            connection.setAutoCommit(true);
            running = query;
            defineTablesFor(sql);
            query.filters = PlanFilters.of(connection, sql);
            connection.setAutoCommit(false);
            Statement current = connection.createStatement();
            statement = current;
            if (query.isCancelled) {
                throw new CancellationException();
            }
            return new QueryResult(current.execute(sql) ? current.getResultSet() : null, query, catalog);
        } catch (SQLException failure) {
            undo();
            throw query.explain(
                    query.isSound() && String.valueOf(failure.getMessage()).endsWith("Invalid result set")
                            ? failureOf(sql).orElse(failure)
                            : failure);
        }
    }

    public void cancel() {
        running.isCancelled = true;
        Statement current = statement;
        try {
            if (current != null && !current.isClosed()) {
                current.cancel();
            }
        } catch (SQLException ended) {
            // It has ended meanwhile.
        }
    }

    @Override
    public void close() {
        cancel();
        try {
            connection.close();
        } catch (SQLException failure) {
            throw new IllegalStateException(failure);
        } finally {
            FileUtils.deleteQuietly(spill.toFile());
            Runtime.getRuntime().removeShutdownHook(cleanUp);
        }
    }

    private static Connection connect(Path spill, long memoryBytes) throws SQLException {
        Properties settings = new Properties();
        settings.putAll(Map.of(
                DuckDBDriver.JDBC_STREAM_RESULTS,
                "true",
                "threads",
                String.valueOf(THREADS),
                "memory_limit",
                memoryBytes + "B",
                "temp_directory",
                spill.toString(),
                "max_temp_directory_size",
                MOST_SPILLED,
                "autoinstall_known_extensions",
                "false",
                "autoload_known_extensions",
                "false",
                "allow_community_extensions",
                "false",
                "allow_persistent_secrets",
                "false"));
        Connection connection = new DuckDBDriver().connect("jdbc:duckdb:", settings);
        try (Statement statement = connection.createStatement()) {
            // That optimizer would turn a list of ranks into a join, which the plan does not show.
            statement.execute(
                    "SET disabled_optimizers = 'in_clause'; SET enable_external_access = false; SET lock_configuration = true");
        }
        return connection;
    }

    /** The driver drops the message of a streamed query that fails before its first rows. Its other interface keeps it. */
    private Optional<SQLException> failureOf(String sql) {
        try (DuckDBPreparedStatement again =
                connection.unwrap(DuckDBConnection.class).prepare(sql)) {
            statement = again;
            again.query().close();
            return Optional.empty();
        } catch (SQLException failure) {
            return Optional.of(failure);
        } finally {
            undo();
        }
    }

    private void undo() {
        try {
            connection.rollback();
        } catch (SQLException nothingBegun) {
            // The query failed before its transaction began.
        }
    }

    /** Declaring all takes longer than a small query, so that is left to one that names none, or asks about them. */
    private void defineTablesFor(String sql) throws SQLException {
        Set<String> words = TableCatalog.wordsOf(sql);
        boolean needsAll = Collections.disjoint(words, catalog.names())
                || words.stream().anyMatch(word -> word.matches("show|information_schema|duckdb_\\w+"));
        for (String name : catalog.names()) {
            if ((needsAll || words.contains(name)) && !defined.contains(name)) {
                define(catalog.table(name));
                defined.add(name);
            }
        }
    }

    private void define(SqlTable<?> table) throws SQLException {
        String scan = PlanFilters.SCAN_MARK + table.name();
        try (DuckDBTableFunctionBuilder function = DuckDBFunctions.tableFunction();
                Statement view = connection.createStatement()) {
            function.withName(scan)
                    .withProjectionPushdown()
                    .withFunction(new TableScan<>(table, () -> running))
                    .register(connection);
            view.execute("CREATE VIEW IF NOT EXISTS \"%s\" AS SELECT %s FROM %s()"
                    .formatted(
                            table.name(),
                            table.columns().stream()
                                    .map(column -> quoted(PlanFilters.COLUMN_MARK + column.name())
                                            + (column.type().isJsonText()
                                                    ? "::JSON::" + column.type().sql()
                                                    : "") + " AS " + quoted(column.name()))
                                    .collect(Collectors.joining(", ")),
                            scan));
        }
    }

    private static String quoted(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }
}
