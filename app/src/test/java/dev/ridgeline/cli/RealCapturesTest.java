package dev.ridgeline.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.ridgeline.analysis.backward.PhaseSpan;
import dev.ridgeline.analysis.capture.AnalysisOptions;
import dev.ridgeline.analysis.capture.CaptureAnalysis;
import dev.ridgeline.store.Workspace;
import dev.ridgeline.testing.Commands;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Public captures from real machines, through the command line, against the vendor's and an independent script's values. */
class RealCapturesTest {
    private static final Set<String> IDENTITY = Set.of("rank", "role", "step");

    @TempDir
    static Path workspace;

    private final Commands commands = new Commands(workspace);

    @ParameterizedTest
    @ValueSource(
            strings = {
                "alexnet-ddp-text",
                "alexnet-ddp-text-level0",
                "alexnet-ddp-db",
                "multistep-nested-prof",
                "pipeline-side-files",
                "msprof-matmul",
                "mindspore-alexnet-2023",
                "mindspore-legacy",
                "verl-roles",
                "gpu-dlrm-8rank",
                "gpu-resnet-ddp"
            })
    void matchesEveryExpectedValue(String name) throws IOException {
        Path folder = Commands.realCapture(name);
        JsonNode expected = new ObjectMapper()
                .readTree(folder.resolveSibling("expected.json").toFile())
                .get(name);
        Commands.Result imported = commands.json("import", folder);
        List<JsonNode> steps = commands.json("steps", folder).rows();
        List<JsonNode> backward = commands.json("backward", folder).rows();

        assertThat(imported.status()).as(imported.err()).isZero();
        assertThat(imported.rows())
                .map(row -> fields(row, "rank", "role", "kernels", "collectives"))
                .containsExactlyInAnyOrderElementsOf(expected.get("captures")
                        .valueStream()
                        .map(capture -> fields(capture, "rank", "role", "kernels", "collectives"))
                        .toList());
        assertThat(backward)
                .hasSize(expected.path("step_count").asInt(expected.get("steps").size()));
        for (JsonNode step : expected.get("steps")) {
            ObjectNode actual = new ObjectMapper().createObjectNode();
            Stream.concat(steps.stream(), backward.stream())
                    .filter(row -> fields(row, "rank", "step").equals(fields(step, "rank", "step")))
                    .forEach(row -> actual.setAll((ObjectNode) row));
            assertMatches(actual, step, expected.get("tolerance_ns").asLong());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"alexnet-ddp-text", "alexnet-ddp-text-level0", "alexnet-ddp-db"})
    void fusionDoesNotClaimTheWaiting(String name) {
        JsonNode advice = commands.json("fusion", Commands.realCapture(name)).json();

        assertThat(advice.get("verdict").asText()).isEqualTo("not_the_bottleneck");
        assertThat(advice.at("/rows/0/ends").toString()).isEqualTo("[1,3,5,15]");
        assertThat(advice.at("/rows/1/plan").asText()).isEqualTo("recommended");
        assertThat(advice.get("measured_tail_ns").asLong()).isGreaterThan(70_000_000);
        assertThat(advice.get("gain_ns").asLong()).isBetween(0L, 1_000_000L);
        assertThat(advice.at("/cost/ns_per_byte").asDouble()).isBetween(0.012, 0.018);
        assertThat(advice.at("/cost/alpha_ns").asLong()).isBetween(200_000L, 260_000L);
    }

    @Test
    void bucketsHaveTheKnownReadyTimesAndTransits() {
        List<JsonNode> buckets = commands.json(
                        "backward", Commands.realCapture("alexnet-ddp-text"), "--by", "bucket", "--rank", "0")
                .rows();

        assertThat(buckets)
                .map(row -> tuple(
                        row.get("start_ns").asLong() - row.get("ready_ns").asLong(),
                        row.get("gradient_count").asInt(),
                        row.get("transit_ns").asLong() / 10_000))
                .containsExactly(
                        tuple(44_408_240L - 43_837_448, 2, 23L),
                        tuple(130_882_368L - 45_475_182, 2, 129L),
                        tuple(133_095_472L - 46_800_827, 2, 223L),
                        tuple(135_567_021L - 57_999_331, 10, 26L));
    }

    @Test
    void allFoldersAtOnceAreOneRunEach(@TempDir Path empty) {
        Path all = Commands.realCapture(".");
        Commands fresh = new Commands(empty);

        Commands.Result imported = fresh.run("import", all);

        assertThat(imported.status()).isZero();
        assertThat(imported.out()).contains("gpu-resnet-ddp: 1 rank found (0) of 2 expected", "record_shapes=True");
        assertThat(fresh.json("list").column("name"))
                .hasSize(11)
                .allMatch(name -> Files.isDirectory(all.resolve(name)));
    }

    @Test
    void theLegacyMeansAreThePublishedOnes() {
        List<JsonNode> rows = commands.json("backward", Commands.realCapture("mindspore-legacy"))
                .rows();

        assertThat(rows.stream()
                        .skip(1)
                        .mapToLong(row -> row.get("fp_bp_ns").asLong())
                        .average()
                        .orElseThrow())
                .isCloseTo(118_053_950, within(10.0));
        assertThat(rows.stream()
                        .skip(1)
                        .mapToLong(row -> row.get("refresh_ns").asLong())
                        .average()
                        .orElseThrow())
                .isCloseTo(87_123_140, within(10.0));
    }

    /** A figure that is not expected must be unknown, which is not the same as 0. */
    private static void assertMatches(JsonNode actual, JsonNode expected, long toleranceNs) {
        Set<String> keys = Stream.concat(expected.propertyStream(), actual.propertyStream())
                .map(Map.Entry::getKey)
                .filter(key -> !IDENTITY.contains(key)
                        && !Set.of("step_ns", "pipeline_wait_ns").contains(key)
                        && key.matches(".*_(ns|bytes|count)"))
                .collect(Collectors.toSet());
        for (String key : keys) {
            if (expected.has(key) && key.endsWith("_ns") && actual.path(key).isNumber()) {
                assertThat(actual.get(key).asLong())
                        .as("%s of %s", key, actual)
                        .isCloseTo(expected.get(key).asLong(), within(toleranceNs));
            } else {
                assertThat(fields(actual, key)).as("%s of %s", key, actual).isEqualTo(fields(expected, key));
            }
        }
    }

    private static List<String> fields(JsonNode row, String... keys) {
        return Arrays.stream(keys)
                .map(key -> row.has(key) ? row.get(key).toString() : "null")
                .toList();
    }

    @Test
    void aGraphsOptimizerIsNotDrawnAcrossItsAllReduce(@TempDir Path folder) {
        Commands commands = new Commands(folder.resolve("optimizer"));
        commands.run("import", Commands.realCapture("mindspore-alexnet-2023"));
        try (Workspace workspace = new Workspace(commands.workspace)) {
            assertThat(CaptureAnalysis.of(
                                    workspace.runs().get(0).members().get(0).open(), AnalysisOptions.PLAIN)
                            .steps())
                    .isNotEmpty()
                    .allSatisfy(step -> assertThat(step.passes())
                            .filteredOn(pass -> pass.phase() == PhaseSpan.Phase.OPTIMIZER)
                            .isNotEmpty()
                            .allMatch(pass -> pass.span().durationNs()
                                    < step.buckets().get(0).durationNs() / 4));
        }
    }

    @Test
    void withoutABackwardPassTheVerdictDoesNotClaimThatNothingWasSent(@TempDir Path folder) {
        assertThat(new Commands(folder.resolve("verdict"))
                        .json("fusion", Commands.realCapture("pipeline-side-files"))
                        .json()
                        .get("explanation")
                        .asText())
                .contains("shows no backward pass", "ProfilerActivity.CPU");
    }
}
