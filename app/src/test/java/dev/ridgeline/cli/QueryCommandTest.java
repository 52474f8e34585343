package dev.ridgeline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.ridgeline.query.QueryExample;
import dev.ridgeline.testing.Commands;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class QueryCommandTest {
    private static final Path VERL = Commands.SAMPLE.resolveSibling("synthetic-verl");
    private static final Path PARALLEL = Commands.SAMPLE.resolveSibling("synthetic-parallel");
    private static final Path MODULES = Commands.HOME.resolve("samples/rerun/cpu-checkpoint-before");

    @TempDir
    static Path workspace;

    @TempDir
    Path folder;

    private final Commands commands = new Commands(workspace);

    /** A column of the wrong type would round or quote its values. */
    @Test
    void everyAnalysisTableHasTheRowsOfItsCommand() throws IOException {
        Map<String, String> commandOfTable = new LinkedHashMap<>();
        commands.json("query", "--tables")
                .rows()
                .forEach(row -> Optional.ofNullable(StringUtils.substringBetween(
                                row.get("table_description").asText(), "`ridgeline ", "`"))
                        .ifPresent(
                                command -> commandOfTable.put(row.get("table").asText(), command)));
        assertThat(commandOfTable).hasSizeGreaterThan(40);

        commandOfTable.forEach((table, command) -> {
            List<Path> inputs = table.equals("compare")
                    ? List.of(Commands.SAMPLE, PARALLEL)
                    : table.matches("memory_by_(module|recompute)|kernels_by_(module|line)|backward_by.*")
                            ? List.of(MODULES, Commands.SAMPLE)
                            : List.of(
                                    table.matches("groups.*|ranks_by_link")
                                            ? PARALLEL
                                            : table.matches("roles.*|steps_by_phase") ? VERL : Commands.SAMPLE);
            assertThat(commands.json(Stream.concat(Stream.of("query", "--sql", "FROM " + table), inputs.stream())
                                    .toArray())
                            .rows())
                    .as(table)
                    .containsExactlyElementsOf(
                            commands.json(Stream.concat(Stream.of(command.split(" ")), inputs.stream())
                                            .toArray())
                                    .rows());
        });
    }

    @Test
    void theStoredTablesAddUpToWhatTheCommandsSay() {
        assertThat(query(
                        VERL,
                        "SELECT count(*) AS slices, count(*) FILTER (kind = 'kernel') AS kernels"
                                + " FROM slices GROUP BY capture ORDER BY any_value(rank)"))
                .map(JsonNode::toString)
                .isEqualTo(commands.json("import", VERL).rows().stream()
                        .map(row ->
                                ((ObjectNode) row).retain("slices", "kernels").toString())
                        .toList());
        assertThat(query(Commands.SAMPLE, """
    WITH own AS (SELECT rank, step, sum(duration_ns) AS computing_ns, sum(flops) AS flops FROM kernels GROUP BY ALL)
    SELECT count(*) AS alike FROM own JOIN steps USING (rank, step, computing_ns, flops)""").get(0).get("alike").asInt()).isEqualTo(20);
        assertThat(query(Commands.SAMPLE, """
    SELECT bool_and(op.step = kernel.step AND op.start_ns < kernel.start_ns AND kernel.block_dim = 24
                AND (kernel.args->>'Block Dim') = '24') AS holds
    FROM links JOIN slices op ON op.id = from_id JOIN kernels kernel ON kernel.id = to_id
                WHERE links.kind = 'issue'""").get(0).get("holds").asBoolean()).isTrue();
        assertThat(query(MODULES, """
    SELECT sum(bytes) = any_value(live_bytes) AND any_value(peak_allocated_bytes) = (SELECT max(allocated_bytes) FROM memory_curve) AS holds
    FROM memory_blocks, memory WHERE allocated_ns <= at_ns AND coalesce(released_ns > at_ns, true)""").get(0).get("holds").asBoolean()).isTrue();
    }

    @Test
    void ranksAreOnAlignedClocksAndRunsCanBeJoined() {
        // Rank 3's own clock is 90 s ahead.
        assertThat(query(
                                VERL,
                                "SELECT max(last_ns) - min(last_ns) AS apart FROM (SELECT max(end_ns) AS last_ns FROM collectives GROUP BY rank)")
                        .get(0)
                        .get("apart")
                        .asLong())
                .isLessThan(1_000_000);
        assertThat(commands.json(
                                "query",
                                VERL,
                                Commands.SAMPLE,
                                "--sql",
                                "SELECT count(DISTINCT run) AS runs, count(DISTINCT id) = count(*) AS own FROM slices")
                        .rows()
                        .get(0)
                        .toString())
                .isEqualTo("{\"runs\":2,\"own\":true}");
        assertThat(commands.json(
                                "query",
                                Commands.SAMPLE,
                                "--rank",
                                1,
                                "--step",
                                12,
                                "--sql",
                                "SELECT DISTINCT rank || '/' || step AS place FROM slices")
                        .column("place"))
                .containsExactly("1/12");
    }

    @Test
    void aChoiceThatLeavesNothingIsToldAndAPlanHasItsLines() {
        assertThat(commands.json("query", Commands.SAMPLE, "--step", 99, "--sql", "SELECT count(*) FROM kernels")
                        .json()
                        .get("warnings")
                        .findValuesAsText("code"))
                .containsExactly("nothing_selected");
        assertThat(commands.run("query", Commands.SAMPLE, "--sql", "EXPLAIN FROM slices")
                        .out())
                .doesNotContain("\uFFFD")
                .contains("\n");
    }

    @ParameterizedTest
    @EnumSource(QueryExample.class)
    void everyExampleHasAnAnswerOnARealCapture(QueryExample example) throws IOException {
        Path file = Files.writeString(
                folder.resolve("example.sql"), "\uFEFF" + example.sql().replace("\n", "\r\n"));

        assertThat(commands.json("query", Commands.realCapture("alexnet-ddp-db"), "--file", file)
                        .rows())
                .isNotEmpty();
    }

    @Test
    void theVendorsColumnsAreThoseOfItsTable() {
        String sql = "SELECT input_shapes, block_dim, accelerator_core, round(aic_mac_ratio, 1) AS mac"
                + " FROM kernels WHERE rank = 0 AND type = 'MatMulV2' ORDER BY start_ns LIMIT 1";

        assertThat(Stream.of("alexnet-ddp-text", "alexnet-ddp-db"))
                .map(name -> query(Commands.realCapture(name), sql).get(0).toString())
                .containsOnly(
                        "{\"input_shapes\":\"32,9216;4096,9216;4096\",\"block_dim\":16,\"accelerator_core\":\"AI_CORE\",\"mac\":0.1}");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '#',
            quoteCharacter = '`',
            value = {
                "SELECT nam FROM slices # Binder Error",
                "SELEC 1 # Parser Error",
                "FROM slices WHERE ('x' || rank)::INT > 0 # Conversion Error"
            })
    void aWrongQueryGetsDuckDbsMessageWithItsPlace(String sql, String kind) {
        Commands.Result result = commands.run("query", Commands.SAMPLE, "--sql", sql);

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains(kind, "LINE 1", "^");
        assertThat(result.out()).isEmpty();
    }

    @Test
    void peopleGetTheFirstRowsAndProgramsAllAsText() {
        String sql =
                "SELECT '=1+1' AS name, NULL AS run, chr(27) AS name, [1, 2] AS list, {'a': 1.5} AS map, 1500 AS time_ns FROM range(2500)";
        Commands.Result table = commands.run("query", Commands.SAMPLE, "--sql", sql);

        assertThat(table.out())
                .contains("run", "name_1", "1.500 µs", "first 1000 rows")
                .doesNotContain("\u001b");
        assertThat(commands.run("query", Commands.SAMPLE, "--sql", sql, "--format", "csv")
                        .out()
                        .lines()
                        .skip(1))
                .hasSize(2500)
                .allMatch(line -> line.startsWith("'=1+1,,"));
        assertThat(query(Commands.SAMPLE, sql).get(0).toString()).contains("\"list\":[1,2],\"map\":{\"a\":1.5}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"table", "markdown", "csv", "json"})
    void aResultWithoutRowsIsNoFailure(String format) {
        Commands.Result result = commands.run(
                "query",
                Commands.SAMPLE,
                "--sql",
                "SELECT name, start_ns FROM slices WHERE rank = 99",
                "--format",
                format);
        assertThat(result.status()).isZero();
        assertThat(result.out()).contains(format.equals("json") ? "rows" : "start_ns");
    }

    @Test
    void infiniteDatesStayInfinite() {
        JsonNode row = query(
                        Commands.SAMPLE,
                        "SELECT 'infinity'::DATE AS a, '-infinity'::DATE AS b, 'infinity'::TIMESTAMP AS c, '-infinity'::TIMESTAMPTZ AS d,"
                                + " DATE '2026-01-02' AS e")
                .get(0);
        assertThat(row.valueStream().map(JsonNode::asText))
                .containsExactly("infinity", "-infinity", "infinity", "-infinity", "2026-01-02");
    }

    private List<JsonNode> query(Path input, String sql) {
        return commands.json("query", input, "--sql", sql).rows();
    }
}
