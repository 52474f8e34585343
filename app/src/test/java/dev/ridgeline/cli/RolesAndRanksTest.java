package dev.ridgeline.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ridgeline.samples.DdpJob;
import dev.ridgeline.samples.VerlJob;
import dev.ridgeline.samples.answers.RoleAnswer;
import dev.ridgeline.testing.Commands;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RolesAndRanksTest {
    private static final Path VERL = Commands.HOME.resolve("samples/captures/synthetic-verl");

    @TempDir
    static Path shared;

    @TempDir
    Path folder;

    private final Commands commands = new Commands(shared.resolve("workspace"));

    @Test
    void theVerlSampleGivesItsTrueSpansOffsetsAndWaiting() {
        VerlJob.Answer truth = VerlJob.shipped().answer();
        List<JsonNode> spans = commands.json("roles", VERL).rows().stream()
                .filter(row -> row.get("recognised").asBoolean())
                .toList();

        assertThat(spans)
                .map(row -> Stream.of(
                                "rank",
                                "name",
                                "host_ns",
                                "device_span_ns",
                                "computing_ns",
                                "not_overlapped_ns",
                                "free_ns",
                                "backward_span_ns",
                                "hidden_ns",
                                "forward_batches")
                        .map(key -> row.get(key).asText())
                        .collect(Collectors.joining(" ")))
                .containsExactlyElementsOf(truth.roles().stream()
                        .map(role -> Stream.of(
                                        role.rank(),
                                        role.name(),
                                        role.hostNs(),
                                        role.deviceSpanNs(),
                                        role.computingNs(),
                                        role.notOverlappedNs(),
                                        role.freeNs(),
                                        role.backwardSpanNs(),
                                        role.hiddenNs(),
                                        role.forwardBatches())
                                .map(String::valueOf)
                                .collect(Collectors.joining(" ")))
                        .toList());
        assertThat(commands.json("ranks", VERL).rows())
                .map(row -> new VerlJob.RankAnswer(
                        row.get("rank").asInt(),
                        row.get("host").asText(),
                        -row.get("clock_offset_ns").asLong(),
                        row.get("caused_wait_ns").asLong()))
                .containsExactlyInAnyOrderElementsOf(truth.ranks())
                .first()
                .isEqualTo(truth.ranks().get(2));
        assertThat(commands.json("ranks", VERL, "--no-align", "--rank", 3).column("caused_wait_ns"))
                .containsExactly("null");
    }

    @Test
    void stepsBackwardKernelsAndFusionGoByRoleWithoutStepMarkers() {
        List<RoleAnswer> updates = VerlJob.shipped().answer().roles().stream()
                .filter(role -> role.name().equals("update_actor"))
                .toList();

        assertThat(commands.json("backward", VERL, "--role", "actor_update").column("backward_span_ns"))
                .containsExactlyElementsOf(updates.stream()
                        .map(role -> role.backwardSpanNs().toString())
                        .toList());
        assertThat(sum(commands.json("kernels", VERL, "--role", "actor_update"), "count"))
                .isEqualTo(updates.stream().mapToInt(RoleAnswer::kernels).sum());
        assertThat(sum(commands.json("kernels", VERL, "--phase", "backward", "--by", "shape"), "total_ns"))
                .isEqualTo(sum(commands.json("backward", VERL), "backward_busy_ns"));
        assertThat(commands.json("fusion", VERL, "--role", "actor_update")
                        .json()
                        .get("explanation")
                        .asText())
                .contains("Rank 2 comes last in 2 of 2 steps");
        assertThat(commands.run("steps", VERL, "--role", "critic").err()).contains("its roles actor_compute_log_prob");
    }

    @Test
    void aSlowerRunFailsTheThresholdAndUnlikeRunsAreCalledSo() throws IOException {
        DdpJob job = DdpJob.shipped().withRanks(2).withSteps(3);
        long beforeNs = job.writeTo(folder.resolve("before")).steps().get(1).stageNs();
        long afterNs = job.withCost(400_000, 0.5)
                .writeTo(folder.resolve("after"))
                .steps()
                .get(1)
                .stageNs();
        Commands.Result slower =
                commands.json("compare", folder.resolve("before"), folder.resolve("after"), "--fail-above", "5%");

        assertThat(slower.status()).isEqualTo(4);
        assertThat(slower.rows().get(0).get("change_ns").asLong()).isCloseTo(afterNs - beforeNs, withinPercentage(3));
        assertThat(slower.rows())
                .filteredOn(row -> row.get("kind").asText().equals("kernel"))
                .isNotEmpty()
                .allMatch(row -> row.get("verdict").asText().equals("same"));
        assertThat(slower.err()).isEmpty();
        assertThat(commands.run("compare", "after", "before", "--fail-above", "5")
                        .status())
                .isZero();
        assertThat(commands.run("compare", "before", VERL).err()).contains("differ in ranks (2 against 4), roles");
    }

    @Test
    void aHostileRangeNameStaysText() throws IOException {
        String name = "=1+1<script>alert(1)</script>|[x](y)";
        DdpJob.shipped().withRanks(1).withSteps(1).withMstx(true).writeTo(folder.resolve("hostile"));
        Path trace = filesNamed(folder, "trace_view.json").get(0);
        Files.writeString(trace, Files.readString(trace).replace("\"forward\"", '"' + name + '"'));
        Path map = Files.writeString(folder.resolve("map.json"), "{\"=1*\": \"%s\"}".formatted(name));
        commands.run("import", folder.resolve("hostile"), "--role-map", map);
        commands.run("report", "hostile", "-o", folder.resolve("report.html"));

        assertThat(folder.resolve("report.html"))
                .content()
                .contains("&lt;script&gt;alert(1)", "<svg", "Findings", "Fusion advice")
                .doesNotContain("<script", "http:", "https:");
        assertThat(commands.run("report", "hostile").out()).contains("\\<script\\>alert(1)\\</script\\>\\|\\[x\\](y)");
        assertThat(commands.run("roles", "hostile", "--format", "csv").out())
                .contains(",'=1+1<script>")
                .doesNotContain(",=1+1");
    }

    @Test
    void verlsRoleFoldersGiveTheirFourSpans() {
        assertThat(commands.json("roles", Commands.realCapture("verl-roles")).rows())
                .map(
                        row -> row.get("role").asText(),
                        row -> row.get("source").asText(),
                        row -> row.get("device_span_ns").asLong())
                .containsExactly(
                        tuple("rollout_generate", "directory", 39_101_341L),
                        tuple("actor_compute_log_prob", "directory", 60_444_108L),
                        tuple("ref_compute_log_prob", "directory", 164_819_953L),
                        tuple("actor_update", "directory", 14_815_016L));
    }

    @Test
    void aRangeAddedToARealDatabaseGetsThatStepsFigures() throws Exception {
        Path copy = Files.copy(
                filesNamed(Commands.realCapture("alexnet-ddp-db"), "ascend_pytorch_profiler_0.db")
                        .get(0),
                Files.createDirectory(folder.resolve("ranged")).resolve("ascend_pytorch_profiler_0.db"));
        assertThat(copy.toFile().setWritable(true)).isTrue();
        try (Connection database = DriverManager.getConnection("jdbc:sqlite:" + copy);
                Statement sql = database.createStatement()) {
            sql.execute("CREATE TABLE IF NOT EXISTS MSTX_EVENTS (startNs, endNs, eventType, rangeId, "
                    + "category, message, globalTid, endGlobalTid, domainId, connectionId)");
            sql.execute("INSERT INTO STRING_IDS VALUES (900000001, 'update_actor')");
            sql.execute("INSERT INTO MSTX_EVENTS (startNs, endNs, eventType, message, globalTid, connectionId) "
                    + "SELECT startNs, endNs, 2, 900000001, globalTid, 4000000000"
                    + " FROM PYTORCH_API JOIN STRING_IDS ON id = name WHERE value LIKE 'ProfilerStep#%'");
        }
        JsonNode role = commands.json("roles", copy).rows().get(0);

        assertThat(role.get("role").asText()).isEqualTo("actor_update");
        assertThat(role.get("backward_span_ns").asLong()).isEqualTo(15_691_293);
        assertThat(role.get("computing_ns"))
                .isEqualTo(commands.json("steps", copy).rows().get(0).get("computing_ns"));
    }

    @Test
    void aRealRankShiftedByNinetySecondsIsAlignedAndTheCulpritIsNotCaptured() throws IOException {
        Path source = Commands.realCapture("alexnet-ddp-text");
        for (Path file : Stream.concat(
                        filesNamed(source, "trace_view.json").stream(), filesNamed(source, "profiler_info_.*").stream())
                .toList()) {
            Path copy = folder.resolve("shifted").resolve(source.relativize(file));
            Files.createDirectories(copy.getParent());
            BigDecimal shiftUs = BigDecimal.valueOf(file.toString().contains("rank1") ? 90_000_000 : 0);
            Files.writeString(
                    copy,
                    Pattern.compile("(\"ts\": ?\"?)([\\d.]+)")
                            .matcher(Files.readString(file))
                            .replaceAll(time -> time.group(1)
                                    + new BigDecimal(time.group(2)).add(shiftUs).toPlainString()));
        }

        assertThat(commands.json("ranks", folder.resolve("shifted"), "--rank", 1)
                        .rows()
                        .get(0)
                        .get("clock_offset_ns")
                        .asLong())
                .isCloseTo(-90_000_000_000L, within(100_000L));
        assertThat(commands.json("findings", source).column("finding").get(0)).contains("not captured");
    }

    @ParameterizedTest
    @CsvSource({
        "alexnet-ddp-text/rank0_ascend_pt",
        "alexnet-ddp-text/rank1_ascend_pt",
        "multistep-nested-prof",
        "msprof-matmul",
        "pipeline-side-files/rank_0_ascend_pt",
        "pipeline-side-files/rank_2_ascend_pt"
    })
    void kernelTotalsEqualTheVendorsStatistics(String name) throws IOException {
        List<String> lines = Files.readAllLines(
                filesNamed(Commands.realCapture(name), "op_statistic.*").get(0));
        List<String> header = List.of(lines.get(0).split(","));
        // The vendor has a row for each type and kind of core.
        Map<String, List<Map<String, String>>> vendor = lines.stream()
                .skip(1)
                .map(line -> line.split(","))
                .map(cells -> header.stream().collect(Collectors.toMap(key -> key, key -> cells[header.indexOf(key)])))
                .collect(Collectors.groupingBy(row -> row.get("OP Type")));
        List<JsonNode> rows = new Commands(folder.resolve("workspace"))
                .json("kernels", Commands.realCapture(name))
                .rows();

        assertThat(rows).map(row -> row.get("type").asText()).containsExactlyInAnyOrderElementsOf(vendor.keySet());
        for (JsonNode row : rows) {
            Function<String, DoubleSummaryStatistics> column =
                    key -> vendor.get(row.get("type").asText()).stream()
                            .mapToDouble(own -> Double.parseDouble(own.get(key)))
                            .summaryStatistics();
            assertThat(row.get("count").asDouble())
                    .isEqualTo(column.apply("Count").getSum());
            assertThat(row.get("total_ns").asDouble())
                    .isCloseTo(
                            1_000 * column.apply("Total Time(us)").getSum(),
                            within(1.0 + row.get("count").asInt()));
            assertThat(row.get("min_ns").asDouble())
                    .isCloseTo(1_000 * column.apply("Min Time(us)").getMin(), within(1.5));
            assertThat(row.get("max_ns").asDouble())
                    .isCloseTo(1_000 * column.apply("Max Time(us)").getMax(), within(1.5));
        }
    }

    private static long sum(Commands.Result result, String key) {
        return result.rows().stream().mapToLong(row -> row.get(key).asLong()).sum();
    }

    private static List<Path> filesNamed(Path root, String pattern) throws IOException {
        try (Stream<Path> files = Files.walk(root)) {
            return files.filter(file -> file.getFileName().toString().matches(pattern))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @CsvSource({"alexnet-ddp-text-level0,Relu", "mindspore-alexnet-2023,FusedMulApplyMomentum"})
    void aKernelsNameGivesItsTypeWhereNoTableDoes(String capture, String type) {
        assertThat(new Commands(folder.resolve("workspace"))
                        .json("kernels", Commands.realCapture(capture))
                        .column("type"))
                .contains(type);
    }

    @Test
    void aStakeIsAShareOfAllStepsAndALoneRankKeepsItsWaiting() {
        Commands commands = new Commands(folder.resolve("workspace"));
        // Only 14 of its 322 steps have kernels. The tail is 49 ms of each 205.
        assertThat(commands.json("findings", Commands.realCapture("mindspore-legacy"))
                        .rows()
                        .get(0)
                        .get("share")
                        .asDouble())
                .isBetween(0.2, 0.3);
        Commands.Result alone = commands.json("findings", Commands.realCapture("alexnet-ddp-text-level0"));
        assertThat(alone.column("rule").get(0)).isEqualTo("exposed_gradients");
        assertThat(alone.out()).contains("The recording has one rank");
    }
}
