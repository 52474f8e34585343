package dev.ridgeline.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.LongNode;
import dev.ridgeline.testing.Commands;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.FileUtils;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Groups, pipelines, memory, kernels and idle time of the public captures, against an independent script's values. */
class RealAnalysesTest {

    @TempDir
    static Path workspace;

    private final Commands commands = new Commands(workspace);

    @Test
    void everyExpectedValueIsMet() throws IOException {
        int checked = 0;
        for (Map.Entry<String, JsonNode> set : new ObjectMapper()
                .readTree(Commands.realCapture("")
                        .resolveSibling("analyses/expected.json")
                        .toFile())
                .properties()) {
            for (JsonNode check : set.getValue()) {
                List<String> command =
                        check.get("command").valueStream().map(JsonNode::asText).toList();

                List<JsonNode> rows = commands
                        .json(Stream.concat(command.stream(), Stream.of(Commands.realCapture(set.getKey())))
                                .toArray())
                        .rows()
                        .stream()
                        .filter(row -> check.get("match").properties().stream()
                                .allMatch(field -> field.getValue().equals(row.get(field.getKey()))))
                        .toList();
                boolean isSum = check.path("sum").asBoolean();
                assertThat(rows).as(set.getKey() + check).hasSizeBetween(1, isSum ? Integer.MAX_VALUE : 1);
                check.get("want")
                        .forEachEntry((key, want) -> assertThat((Object)
                                        (isSum
                                                ? LongNode.valueOf(rows.stream()
                                                        .mapToLong(row ->
                                                                row.get(key).asLong())
                                                        .sum())
                                                : rows.get(0).get(key)))
                                .as(set.getKey() + check)
                                .asInstanceOf(InstanceOfAssertFactories.type(JsonNode.class))
                                .matches(got -> want.isNumber()
                                        ? got.isNumber()
                                                && Math.abs(got.asDouble() - want.asDouble())
                                                        <= check.get("tolerance")
                                                                .asDouble()
                                        : got.equals(want)));
                checked++;
            }
        }
        assertThat(checked).isGreaterThan(40);
    }

    @Test
    void theDatabaseGivesTheWorkAndBoundsOfTheText() {
        Function<String, Map<String, String>> figures =
                name -> commands.json("kernels", Commands.realCapture(name)).rows().stream()
                        .filter(row -> row.get("flops").isNumber())
                        .collect(Collectors.toMap(
                                row -> row.get("type").asText(),
                                row -> row.get("flops") + " " + row.get("bytes") + row.get("bound")));

        assertThat(figures.apply("alexnet-ddp-db")).hasSize(5).isEqualTo(figures.apply("alexnet-ddp-text"));
    }

    @Test
    void levelZeroHasTheTypesOfLevelOne() {
        Function<String, List<String>> types =
                name -> commands.json("kernels", Commands.realCapture(name)).column("type");

        assertThat(types.apply("alexnet-ddp-text-level0"))
                .containsExactlyInAnyOrderElementsOf(types.apply("alexnet-ddp-text"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"alexnet-ddp-db", "gpu-dlrm-8rank"})
    void theScalingOfGradientsIsNoSequenceToFuse(String name) {
        assertThat(commands.json("findings", Commands.realCapture(name)).column("rule"))
                .doesNotContain("fusible_sequence");
    }

    @ParameterizedTest
    @ValueSource(strings = {"alexnet-ddp-text", "alexnet-ddp-db"})
    void anExportedKernelHasItsRowOfTheVendorsTable(String name, @TempDir Path folder) throws IOException {
        commands.run("export", Commands.realCapture(name), "--rank", 0, "-o", folder.resolve("out.json"));
        JsonNode trace = new ObjectMapper().readTree(folder.resolve("out.json").toFile());

        assertThat((trace.isArray() ? trace : trace.get("traceEvents"))
                        .valueStream()
                        .filter(event -> event.path("name").asText().endsWith("_MatMulV2")))
                .hasSize(8)
                .allMatch(event -> event.at("/args/aic_mac_ratio").asDouble() > 0
                        && event.get("args").has("Input Shapes"));
    }

    @Test
    void aPortIsComparedByTheOperatorsThatTheProgramCalls() {
        assertThat(commands.json(
                                "compare",
                                Commands.realCapture("gpu-resnet-ddp"),
                                Commands.realCapture("alexnet-ddp-text"))
                        .rows())
                .filteredOn(row -> row.get("kind").asText().equals("operator")
                        && row.get("change_ns").isNumber())
                .map(row -> row.get("name").asText())
                .contains("aten::conv2d", "aten::linear", "aten::convolution_backward");
    }

    @Test
    void thePipelinedJobBlamesItsStagesAndAMatmulAndNoRank() {
        Path job = Commands.realCapture("pipeline-side-files");
        Map<String, JsonNode> findings = commands.json("findings", job).rows().stream()
                .collect(Collectors.toMap(row -> row.get("rule").asText(), row -> row));

        assertThat(Stream.of("straggler", "imbalance"))
                .allMatch(rule -> findings.get(rule).get("status").asText().equals("fine"));
        assertThat(findings.get("uneven_stages").get("finding").asText()).contains("stage 1");
        assertThat(findings.get("slow_kernel").get("finding").asText()).contains("rank 2", "18.409 ms", "5.500 ms");
        assertThat(findings.get("slow_kernel").get("at_stake_ns").asLong()).isCloseTo(25_818_640, within(1_000L));
        assertThat(commands.json("ranks", job).rows())
                .hasSize(4)
                .allMatch(row -> row.get("paired").asInt() >= 15
                        && row.get("unexplained_ns").isNull());
        assertThat(commands.json("groups", job, "--by", "stage").column("micro_batches"))
                .hasSize(4)
                .containsOnly("2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"communication*.json", "analysis.db", "profiler_metadata.json"})
    void oneSideFileLessChangesNoFigure(String removed, @TempDir Path folder) throws IOException {
        Path job = Commands.realCapture("pipeline-side-files");
        Path copy = copyWithout(job, folder, removed + ",*mem*.csv");
        Function<Path, List<String>> figures = path -> commands.json("groups", path).rows().stream()
                .map(row -> Stream.of("ranks", "count", "wire_bytes", "transfer_ns", "wait_ns")
                        .map(key -> row.get(key).toString())
                        .toList()
                        .toString())
                .toList();

        assertThat(figures.apply(copy)).isEqualTo(figures.apply(job));
        assertThat(commands.json("groups", copy).json().at("/layouts/0").toString())
                .contains("\"pipeline\":2", "\"data\":2");
        assertThat(commands.json("findings", copy).rows())
                .noneMatch(row -> row.get("rule").asText().equals("straggler")
                        && row.get("status").asText().equals("found"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "alexnet-ddp-text",
                "alexnet-ddp-db",
                "multistep-nested-prof",
                "mindspore-alexnet-2023",
                "gpu-resnet-ddp",
                "msprof-matmul"
            })
    void theIdleStretchesAddUpToTheStepTable(String name) {
        Path capture = Commands.realCapture(name);
        List<JsonNode> stretches = commands.json("idle", capture).rows();

        assertThat(stretches)
                .map(row -> row.get("duration_ns").asLong())
                .isSortedAccordingTo(Comparator.reverseOrder());
        assertThat(commands.json("steps", capture).rows())
                .isNotEmpty()
                .allSatisfy(step -> assertThat(stretches.stream()
                                .filter(row -> row.get("capture").equals(step.get("capture"))
                                        && row.get("step").equals(step.get("step")))
                                .mapToLong(row -> row.get("duration_ns").asLong())
                                .sum())
                        .isEqualTo(step.get("free_ns").asLong()
                                + step.get("gap_ns").asLong()));
    }

    @ParameterizedTest
    @CsvSource({
        "multistep-nested-prof, trace_view.json",
        "multistep-nested-prof, kernel_details.csv",
        "gpu-resnet-ddp, nccl_data.json.gz"
    })
    void withoutItsMarkersACaptureHasTheSameSteps(String name, String file, @TempDir Path folder) throws IOException {
        Path capture = Commands.realCapture(name);
        Path source = FileUtils.listFiles(capture.toFile(), null, true).stream()
                .map(File::toPath)
                .filter(path -> path.endsWith(file))
                .findFirst()
                .orElseThrow();
        Path copy = folder.resolve(file.replace(".gz", ""));
        try (InputStream in = file.endsWith(".gz")
                ? new GZIPInputStream(Files.newInputStream(source))
                : Files.newInputStream(source)) {
            Files.writeString(
                    copy,
                    new String(in.readAllBytes(), StandardCharsets.UTF_8)
                            .replace("ProfilerStep#", "loop ")
                            .replace("Step Id", "Other"));
        }
        Commands.Result plain = commands.json("steps", copy);

        assertThat(plain.rows()).hasSize(1);
        assertThat(plain.err()).contains("--infer-steps");
        assertThat(commands.json("steps", copy, "--infer-steps").column("step_ns"))
                .isEqualTo(commands.json("steps", source).column("step_ns"));
    }

    private static Path copyWithout(Path job, Path folder, String globs) throws IOException {
        PathMatcher removed = job.getFileSystem().getPathMatcher("glob:{" + globs + "}");
        FileUtils.copyDirectory(
                job.toFile(),
                folder.resolve("job").toFile(),
                file -> !removed.matches(file.toPath().getFileName()));
        return folder.resolve("job");
    }
}
