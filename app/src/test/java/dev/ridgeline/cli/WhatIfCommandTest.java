package dev.ridgeline.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.ridgeline.model.Statistics;
import dev.ridgeline.testing.Commands;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The commands on real recordings, and with input that is wrong. */
class WhatIfCommandTest {
    private static final Path RERUN = Commands.HOME.resolve("samples/rerun");

    @TempDir
    Path folder;

    @Test
    void realRerunsComeTrue() throws IOException {
        List<Double> misses = new ArrayList<>();
        try (Stream<Path> pairs = Files.list(Commands.realCapture("").resolveSibling("reruns/whatif"))) {
            for (Path pair : pairs.filter(Files::isDirectory).toList()) {
                JsonNode truth =
                        new ObjectMapper().readTree(pair.resolve("truth.json").toFile());
                JsonNode row = commands()
                        .json(Stream.concat(Stream.of("whatif", pair), optionsOf(truth.get("change")))
                                .toArray())
                        .rows()
                        .get(1);
                double miss = Math.abs(row.get("predicted_ns").asDouble()
                                / truth.at("/after/median_ns").asDouble()
                        - 1);
                assertThat(miss).as(pair.toString()).isLessThan(0.03);
                misses.add(miss);
            }
        }
        assertThat(Statistics.median(misses.stream().mapToDouble(miss -> miss))).isLessThan(0.015);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "alexnet-ddp-db",
                "alexnet-ddp-text-level0",
                "gpu-dlrm-8rank",
                "gpu-resnet-ddp",
                "mindspore-alexnet-2023",
                "mindspore-legacy",
                "msprof-matmul",
                "multistep-nested-prof",
                "pipeline-side-files"
            })
    void aRealCaptureIsReplayedAsRecordedAndNothingFasterSlowsIt(String name) {
        List<JsonNode> rows =
                commands().json("whatif", Commands.realCapture(name)).rows();
        long measuredNs = rows.get(0).get("measured_ns").asLong();

        assertThat(rows.get(0).get("scenario").asText()).isEqualTo("as_recorded");
        assertThat(rows.get(0).get("replayed_ns").asLong()).isCloseTo(measuredNs, withinPercentage(1));
        assertThat(rows)
                .filteredOn(row -> !row.get("scenario").asText().equals("best_split"))
                .allSatisfy(row -> assertThat(row.get("gain_ns").asLong())
                        .as(row.toString())
                        .isBetween(-measuredNs / 200, measuredNs));
        assertThat(rows.subList(1, rows.size()))
                .isSortedAccordingTo(
                        Comparator.comparingLong(row -> -row.get("gain_ns").asLong()));
    }

    @Test
    void missingRanksAreToldBesideEveryPrediction() throws IOException {
        Path alone = Files.createDirectories(folder.resolve("alone"));
        Files.copy(RERUN.resolve("cpu-ddp-before/rank0.json.gz"), alone.resolve("rank0.json.gz"));

        assertThat(commands().json("whatif", alone).column("caveat"))
                .hasSizeGreaterThan(2)
                .allMatch(caveat -> caveat.startsWith("Only 1 of 2"));
        assertThat(commands().run("whatif", alone, "--link-speed", 2).out().lines())
                .filteredOn(line -> line.endsWith("ranks missing"))
                .hasSize(2);
    }

    @Test
    void aSavedScenarioIsCheckedAgainstARerun() {
        Path before = RERUN.resolve("cpu-ddp-before");
        String ends = commands().json("fusion", before, "--target", "ddp").rows().stream()
                .filter(row -> row.get("plan").asText().equals("exported"))
                .findFirst()
                .orElseThrow()
                .get("ends")
                .toString()
                .replaceAll("[\\[\\]]", "");
        commands().run("whatif", before, "--ends", ends, "--save", "split");
        commands().run("whatif", before, "--link-speed", "0.5", "--save", "links");

        Commands.Result checks = commands().json("whatif", RERUN.resolve("cpu-ddp-after"), "--check", before);
        assertThat(checks.rows())
                .map(row -> row.get("scenario").asText() + " " + row.get("confirmed"))
                .containsExactlyInAnyOrder("split true", "links false");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "--scale MatMul|such as MatMul*=0.5",
                "--scale a=-1|such as MatMul*=0.5",
                "--scale a=NaN|such as MatMul*=0.5",
                "--link-speed 0|multiple",
                "--bucket-cap-mb x|x",
                "--ends 3,1|must ascend",
                "--on-rank 0|--scale",
                "--scale a=1 --on-rank 98-99|no rank 9",
                "--save name|change",
                "--bucket-cap-mb 1 --ends 1|--ends"
            })
    void wrongOptionsAreExplained(String options, String explanation) {
        Commands.Result result = commands()
                .run(Stream.concat(Stream.of("whatif", Commands.SAMPLE), Stream.of(options.split(" ")))
                        .toArray());

        assertThat(result.status()).isIn(1, 2);
        assertThat(result.err()).contains(explanation).doesNotContain("Exception");
    }

    @Test
    void aNameThatFitsNothingIsNotTakenForNoGain() {
        JsonNode row = commands()
                .json("whatif", Commands.SAMPLE, "--scale", "NoSuchKernel=0.5")
                .rows()
                .get(1);

        assertThat(row.get("caveat").asText()).contains("NoSuchKernel fits no kernel");
    }

    private Commands commands() {
        return new Commands(folder.resolve("workspace"));
    }

    private static Stream<String> optionsOf(JsonNode change) {
        String share = "=" + change.path("time_factor").asText();
        return switch (change.get("kind").asText()) {
            case "link" ->
                Stream.of("--link-speed", change.get("bandwidth_factor").asText());
            case "bucket_cap" ->
                Stream.of("--bucket-cap-mb", change.get("bucket_cap_mb").asText());
            case "slow_rank" -> Stream.of("--no-straggler");
            case "operator" ->
                Stream.concat(
                        change.get("names").valueStream().map(name -> "--scale=" + name.asText() + share),
                        change.path("ranks").valueStream().map(rank -> "--on-rank=" + rank));
            default -> Stream.of("--scale", "enumerate(DataLoader)*" + share);
        };
    }
}
