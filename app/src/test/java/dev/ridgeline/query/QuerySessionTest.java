package dev.ridgeline.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.export.table.ResultTable;
import dev.ridgeline.samples.DdpJob;
import dev.ridgeline.samples.Export;
import dev.ridgeline.samples.job.Models;
import dev.ridgeline.store.Workspace;
import dev.ridgeline.testing.Commands;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class QuerySessionTest {
    @TempDir
    static Path folder;

    private static Workspace workspace;
    private static RunAnalysis run;
    private static QuerySession session;

    @BeforeAll
    static void open() throws IOException {
        DdpJob.shipped()
                .withRanks(3)
                .withSteps(6)
                .withModel(Models.varied(120, 1))
                .withExport(Export.DB)
                .writeTo(folder.resolve("job"));
        new Commands(folder.resolve("workspace")).json("import", folder.resolve("job"));
        workspace = new Workspace(folder.resolve("workspace"));
        run = RunAnalysis.of(workspace.run("job"));
        session = new QuerySession(() -> List.of(run), null, 64_000_000);
    }

    @AfterAll
    static void close() {
        session.close();
        workspace.close();
    }

    /** A script is never narrowed, so the same query in one gives the answer. */
    @Test
    void narrowingAScanChangesNoAnswer() {
        Random random = new Random(7);
        for (int turn = 0; turn < 60; turn++) {
            String sql = "SELECT count(*), sum(id) FROM (%s) WHERE %s"
                    .formatted(
                            List.of(
                                            "FROM slices",
                                            "FROM kernels",
                                            "SELECT id, rank + 1 AS rank, duration_ns * 100 AS start_ns, start_ns AS end_ns FROM slices",
                                            "SELECT a.id, a.rank, b.start_ns, a.end_ns FROM slices a JOIN slices b ON a.parent_id = b.id",
                                            "SELECT id, rank, start_ns, end_ns FROM slices WHERE rank = 0"
                                                    + " UNION ALL SELECT id, rank, start_ns, end_ns FROM slices")
                                    .get(turn % 5),
                            condition(random, 2));
            assertThat(cellsOf(sql)).as(sql).isEqualTo(cellsOf("SELECT 1; " + sql));
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "rank = 1 | 0.34",
                "rank IN (0, 5, 7, 9, 11, 13, 15, 17) | 0.34",
                "start_ns BETWEEN 1e8 AND 1.1e8 | 0.25",
                "end_ns < 10000000 AND rank > 1 | 0.08",
                "rank = 9 | 0"
            })
    void whatAFilterExcludesIsNotRead(String condition, double mostShare) {
        QueryResult result = session.run("SELECT count(*) FROM slices WHERE " + condition);
        result.take(1);

        assertThat((double) result.rowsRead())
                .isLessThanOrEqualTo(mostShare
                        * (Long) cellsOf("SELECT count(*) FROM slices").get(0));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "COPY slices TO '@/out.csv'",
                "FROM read_text('@/secret.txt')",
                "FROM '@/secret.txt'",
                "FROM glob('@/*')",
                "ATTACH '@/other.db'",
                "EXPORT DATABASE '@/dump'",
                "INSTALL httpfs",
                "LOAD '@/secret.txt'",
                "FROM read_csv('http://127.0.0.1:PORT/a.csv')",
                "SET enable_external_access = true",
                "SET temp_directory = '@'",
                "RESET memory_limit",
                "SET profiling_output = '@/out.json'",
                "SET log_query_path = '@/out.log'",
                "CREATE PERSISTENT SECRET (TYPE http, BEARER_TOKEN 'x')",
                "DELETE FROM slices",
                "CALL enable_logging(storage_path = '@/log.csv'); SELECT 1"
            })
    void aQueryReachesNothingButTheRuns(String sql, @TempDir Path outside) throws IOException {
        Files.writeString(outside.resolve("secret.txt"), "a,b\n1,2\n");
        try (ServerSocketChannel server =
                ServerSocketChannel.open().bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))) {
            String aimed = sql.replace("@", outside.toString())
                    .replace("PORT", String.valueOf(server.socket().getLocalPort()));

            assertThatThrownBy(() -> cellsOf(aimed)).isInstanceOf(WrongQueryException.class);
            server.configureBlocking(false);
            assertThat(server.accept()).isNull();
        }
        assertThat(outside.toFile().list()).containsExactly("secret.txt");
    }

    @Test
    void aLargeSortSpillsAndWhatCannotSaysSo() {
        assertThat(
                        cellsOf(
                                "SELECT max(place) FROM (SELECT row_number() OVER (ORDER BY hash(range)) AS place FROM range(6000000))"))
                .containsExactly(6_000_000L);
        assertThatThrownBy(() -> cellsOf("SELECT len(list(range)) FROM range(100000000)"))
                .isInstanceOfSatisfying(
                        WrongQueryException.class,
                        wrong -> assertThat(wrong.lines().toString()).contains("--memory-limit"));
    }

    @Test
    void aScriptThatFailsSaysWhyAndLeavesNothing() {
        assertThatThrownBy(() -> cellsOf("CREATE VIEW half AS FROM slices; SELECT name::INT FROM half"))
                .hasMessageContaining("Conversion Error");
        assertThatThrownBy(() -> cellsOf("FROM half")).hasMessageContaining("does not exist");
    }

    @Test
    @Timeout(60)
    void aRunawayQueryIsCancelledAndTheNextOneRuns() {
        cellsOf("CREATE VIEW kept AS SELECT 7::BIGINT");
        CompletableFuture<Object> runaway = CompletableFuture.supplyAsync(
                () -> catchThrowable(
                        () -> cellsOf("SELECT sum(hash(a.id + b.id + c.id)) FROM slices a, slices b, slices c")),
                task -> new Thread(task).start());
        while (runaway.copy()
                        .completeOnTimeout(null, 200, TimeUnit.MILLISECONDS)
                        .join()
                == null) {
            session.cancel();
        }

        assertThat(runaway.join()).isInstanceOf(CancellationException.class);
        assertThat(cellsOf("FROM kept")).containsExactly(7L);
    }

    private static String condition(Random random, int depth) {
        if (depth > 0 && random.nextInt(4) > 0) {
            return (random.nextInt(6) == 0 ? "NOT (" : "(") + condition(random, depth - 1)
                    + (random.nextBoolean() ? " AND " : " OR ") + condition(random, depth - 1) + ")";
        }
        String comparison = List.of(" < ", " <= ", " = ", " >= ", " > ", " <> ").get(random.nextInt(6));
        return random.nextInt(3) == 0
                ? "rank" + comparison + random.nextInt(3)
                : (random.nextBoolean() ? "start_ns" : "end_ns")
                        + comparison
                        + random.nextLong(run.run.durationNs())
                        + List.of("", ".5", "e0").get(random.nextInt(3));
    }

    private static List<Object> cellsOf(String sql) {
        ResultTable<QueryResult.Row> table = session.run(sql).take(10);
        return table.records().stream().flatMap(row -> row.values().stream()).toList();
    }
}
