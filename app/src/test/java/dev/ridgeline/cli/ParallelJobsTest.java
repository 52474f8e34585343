package dev.ridgeline.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ridgeline.samples.Export;
import dev.ridgeline.samples.ParallelJob;
import dev.ridgeline.samples.answers.ParallelAnswers;
import dev.ridgeline.samples.job.ParallelWorkload;
import dev.ridgeline.samples.job.ProfilerLevel;
import dev.ridgeline.testing.Commands;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Synthetic jobs of many groups, against the answers of their own schedule. */
class ParallelJobsTest {
    private static final Set<String> BLAMING =
            Set.of("straggler", "expert_load", "imbalance", "slow_link", "uneven_stages", "slow_kernel");

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"TEXT, BATCHED", "DB, SEPARATE", "TEXT, GPIPE"})
    void groupsAndStagesAreThoseOfTheSchedule(Export export, ParallelWorkload.Order order) throws IOException {
        ParallelAnswers answers = write(ParallelJob.healthy()
                .withLayout(2, 3, 2, 2)
                .withLayers(1, 2, 1)
                .withOrder(order)
                .withExport(export)
                .withMicroBatches(5));

        Commands.Result groups = ask("groups");
        assertThat(groups.rows())
                .map(row -> tuple(
                        row.get("name").asText(),
                        row.get("kind").asText(),
                        numbers(row.get("ranks")),
                        row.get("count").asLong(),
                        row.get("bytes").asLong(),
                        row.get("transfer_ns").asLong(),
                        row.get("wait_ns").asLong()))
                .containsExactlyInAnyOrderElementsOf(answers.groups().stream()
                        .map(group -> tuple(
                                group.name(),
                                group.kind(),
                                group.ranks(),
                                group.count(),
                                group.bytes(),
                                group.transferNs(),
                                group.waitNs()))
                        .toList());
        assertThat(layoutOf(groups)).containsExactly("2", "3", "2", "2", "false");
        List<JsonNode> steps = ask("steps").rows();
        List<JsonNode> stages = ask("groups", "--by", "stage").rows();
        for (ParallelAnswers.StageAnswer answer : answers.stages()) {
            JsonNode stage = rowOf(stages, answer);
            assertThat(longs(rowOf(steps, answer), "step_ns", "pipeline_wait_ns"))
                    .containsExactly(answer.stepNs(), answer.pipelineWaitNs());
            assertThat(longs(stage, "stage", "micro_batches", "steady_ns"))
                    .as(answer.toString())
                    .containsExactly(answer.stage(), 5, answer.steadyNs());
            assertThat(stage.get("warm_up_ns").asLong())
                    .as(answer.toString())
                    .isCloseTo(answer.warmUpNs(), within(300_000L));
            // A later stage also stands still from its last send until the first has finished.
            assertThat(stage.get("cool_down_ns").asLong() - answer.coolDownNs())
                    .isBetween(answer.stage() * 10_000_000L, answer.stage() * 40_000_000L);
            assertThat(stage.get("schedule").asText())
                    .isEqualTo(order == ParallelWorkload.Order.GPIPE ? "gpipe" : "one_f_one_b");
            assertThat(stage.get("ideal_bubble").asDouble()).isCloseTo(2.0 / 7, within(1e-6));
        }
        assertThat(culprits()).containsExactly("uneven_stages: The pipeline's stages are uneven: stage 1");
    }

    @ParameterizedTest
    @EnumSource(ProfilerLevel.class)
    void equalStagesHaveTheIdealBubbleAndNoCulprit(ProfilerLevel level) throws IOException {
        ParallelAnswers answers = write(
                ParallelJob.healthy().withLayout(1, 4, 2, 2).withMicroBatches(6).withLevel(level));

        assertThat(ask("groups", "--by", "stage").rows())
                .hasSize(16)
                .allSatisfy(
                        row -> assertThat(row.get("measured_bubble").asDouble()).isCloseTo(3.0 / 9, within(0.04)));
        // Without transfer times, the shorter of two paired calls stands for them, also on the sender.
        List<JsonNode> steps = ask("steps").rows();
        assertThat(answers.stages())
                .allSatisfy(answer -> assertThat(
                                rowOf(steps, answer).get("pipeline_wait_ns").asLong())
                        .isBetween(answer.pipelineWaitNs() - 6_000_000, answer.pipelineWaitNs()));
        assertThat(culprits()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"5, 2, 3, true", "0, 6, 7, true", "3, 0, 1, false", "6, 6, 7, true"})
    void thePlantedDeviceAndLinkAreTheOnlyCulprits(int device, int from, int to, boolean hasMetadata)
            throws IOException {
        ParallelJob job = ParallelJob.healthy()
                .withSeed(device)
                .withSlowDevice(device, 1.3)
                .withSlowLink(from, to, 2.5);
        write(hasMetadata ? job : job.withoutMetadata());

        assertThat(culprits())
                .containsExactlyInAnyOrder(
                        "straggler: rank " + device, "slow_link: rank %d, rank %d".formatted(from, to));
        assertThat(finding("straggler").get("evidence").asText()).contains("so its device is slow", "is passed on");
        assertThat(layoutOf(ask("groups"))).containsExactly("2", "2", "2", "2", String.valueOf(!hasMetadata));
    }

    @Test
    void aSlowDeviceIsPricedNearWhatTheJobLoses() throws IOException {
        long lostNs = lengthOf(write(ParallelJob.healthy().withSlowDevice(5, 1.3)))
                - lengthOf(ParallelJob.healthy().answers());

        assertThat(finding("straggler").get("at_stake_ns").asLong()).isCloseTo(lostNs, withinPercentage(10));
    }

    @Test
    void theRanksBehindASlowLinkAreNoStragglers() throws IOException {
        write(ParallelJob.healthy().withSlowLink(2, 3, 5));

        assertThat(culprits()).containsExactly("slow_link: rank 2, rank 3");
    }

    @Test
    void busyExpertsAreNoSlowDevice() throws IOException {
        write(ParallelJob.healthy().withBusyExperts(2, 1.6).withSlowDevice(7, 1.4));

        assertThat(culprits()).containsExactlyInAnyOrder("expert_load: rank 2", "straggler: rank 7");
        assertThat(finding("expert_load").get("evidence").asText()).contains("GroupedMatmul", "its device is not slow");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 4})
    void aDelayIsTracedToTheDataLoader(int steps) throws IOException {
        write(ParallelJob.healthy().withSlowLoader(1, 12_000_000).withSteps(steps));

        assertThat(culprits()).containsExactly("straggler: rank 1");
        assertThat(finding("straggler").get("evidence").asText()).contains("enumerate(DataLoader)");
    }

    @Test
    void withoutShapesASlowDeviceIsNotClaimed() throws IOException {
        write(ParallelJob.shipped().withLevel(ProfilerLevel.LEVEL0).withoutMetadata());

        assertThat(culprits()).containsExactly("straggler: rank 5");
        assertThat(finding("straggler").get("evidence").asText()).contains("cannot be told from longer inputs");
        assertThat(ask("groups").json().get("warnings").toString())
                .contains("transfer_unknown", "Level1", "parallel_group_info");
    }

    @ParameterizedTest
    @CsvSource({"5, true", "5, false", "4 5 6 7, true", "1 3 5 7, false", "1 2 3 4 5 6 7, true"})
    void theRanksThatWaitForAMissingOneAreNotBlamed(String missing, boolean hasMetadata) throws IOException {
        ParallelJob job = ParallelJob.healthy().withSlowDevice(5, 1.4);
        write(hasMetadata ? job : job.withoutMetadata());
        for (String rank : missing.split(" ")) {
            PathUtils.deleteDirectory(folder.resolve("job/node0_41%s0_20250601120003517_ascend_pt".formatted(rank)));
        }

        assertThat(culprits()).allMatch(culprit -> culprit.equals("straggler: "));
        assertThat(ask("groups").rows())
                .filteredOn(row -> !row.get("ranks").isNull())
                .allMatch(row -> row.get("ranks").size() > 1);
    }

    @Test
    void aGapInTheRanksShowsAMissingOneWithoutMetadata() throws IOException {
        write(ParallelJob.healthy().withSlowDevice(5, 1.4).withoutMetadata());
        PathUtils.deleteDirectory(folder.resolve("job/node0_4150_20250601120003517_ascend_pt"));

        assertThat(finding("straggler").get("finding").asText()).contains("not captured");
        assertThat(finding("incomplete_data").get("evidence").asText()).contains("Only 7 of the job's 8");
    }

    @Test
    void slowDevicesInTwoPipelinesAreBothNamed() throws IOException {
        write(ParallelJob.healthy()
                .withLayout(1, 4, 2, 2)
                .withSlowDevice(2, 1.3)
                .withSlowDevice(5, 1.3));

        assertThat(culprits()).containsExactly("straggler: rank 2, rank 5");
    }

    @Test
    void aCutSideFileIsToldAndMakesNoOtherSchedule() throws IOException {
        write(ParallelJob.healthy().withExport(Export.TEXT));
        Path file =
                folder.resolve("job/node0_4130_20250601120003517_ascend_pt/ASCEND_PROFILER_OUTPUT/communication.json");
        Files.write(file, Arrays.copyOf(Files.readAllBytes(file), (int) Files.size(file) / 2));

        Commands.Result stages = ask("groups", "--by", "stage");
        assertThat(stages.column("schedule")).containsOnly("one_f_one_b");
        assertThat(stages.json().get("warnings").toString()).contains("side_file_skipped");
        assertThat(finding("incomplete_data").get("evidence").asText()).contains("communication.json");
    }

    @Test
    void aLoneRankOfEachStageIsNotCalledSlow() throws IOException {
        write(ParallelJob.healthy().withLayout(1, 3, 1, 1).withSlowDevice(1, 1.5));

        assertThat(finding("straggler").get("status").asText()).isEqualTo("cannot_tell");
        assertThat(finding("uneven_stages").get("evidence").asText()).contains("a slow device would look the same");
    }

    @Test
    void operationsHaveTheirContentBandwidthAndArrivals() throws IOException {
        write(ParallelJob.healthy().withSteps(1));

        assertThat(ask("groups", "--by", "operation", "--rank", "0").rows())
                .map(row ->
                        row.get("kind").asText() + " " + row.get("operation").asText() + " "
                                + row.get("content").asText())
                .containsExactlyInAnyOrder(
                        "tp all_reduce activations",
                        "pp send_receive activations",
                        "exp all_to_all tokens",
                        "dp_cp reduce_scatter gradients",
                        "dp_cp all_gather parameters",
                        "default_group all_reduce statistics");
        // Every link moves 20 GB/s. Of two ranks, a gather or a scatter sends half of its message.
        assertThat(ask("groups", "--by", "size").rows())
                .filteredOn(row -> row.get("kind").asText().equals("dp_cp"))
                .hasSize(8)
                .allSatisfy(row -> {
                    assertThat(row.get("bus_gb_per_s").asDouble()).isCloseTo(20, withinPercentage(0.1));
                    assertThat(row.get("algorithm_gb_per_s").asDouble()).isCloseTo(40, withinPercentage(0.1));
                });
        // In each of 4 groups a kind: 8 all-reduces, 16 all-to-alls, 5 batches and 2 for the optimizer. And the norm.
        assertThat(ask("groups", "--by", "collective").rows())
                .hasSize(4 * (8 + 16 + 5 + 2) + 1)
                .allSatisfy(row -> {
                    List<Integer> ranks = numbers(row.get("ranks"));
                    List<Integer> arrivals = numbers(row.get("arrivals_ns"));
                    assertThat(arrivals).hasSameSizeAs(ranks).hasSizeGreaterThan(1);
                    assertThat(arrivals.get(ranks.indexOf(row.get("last_rank").asInt())))
                            .isEqualTo(Collections.max(arrivals));
                });
    }

    private ParallelAnswers write(ParallelJob job) throws IOException {
        return job.writeTo(folder.resolve("job"));
    }

    private Commands.Result ask(Object... arguments) {
        Commands.Result result = new Commands(folder.resolve("workspace"))
                .json(Stream.concat(Stream.of(arguments), Stream.of(folder.resolve("job")))
                        .toArray());
        assertThat(result.status()).as(result.err()).isZero();
        return result;
    }

    /** Each finding that blames something, with the ranks or the stage that its headline names. */
    private List<String> culprits() {
        return ask("findings").rows().stream()
                .filter(row -> row.get("status").asText().equals("found")
                        && BLAMING.contains(row.get("rule").asText()))
                .map(row -> row.get("rule").asText() + ": "
                        + Pattern.compile("rank \\d+(?![\\d.]* ?[mµ]s)(?!\\d|\\.\\d)|^The pipeline.*stage \\d")
                                .matcher(row.get("finding").asText())
                                .results()
                                .map(MatchResult::group)
                                .sorted()
                                .collect(Collectors.joining(", ")))
                .toList();
    }

    private JsonNode finding(String rule) {
        return ask("findings").rows().stream()
                .filter(row -> row.get("rule").asText().equals(rule))
                .findFirst()
                .orElseThrow();
    }

    private static Stream<String> layoutOf(Commands.Result groups) {
        return Stream.of("tensor", "pipeline", "data", "expert", "inferred")
                .map(key -> groups.json().at("/layouts/0/" + key).asText());
    }

    private static JsonNode rowOf(List<JsonNode> rows, ParallelAnswers.StageAnswer answer) {
        return rows.stream()
                .filter(row -> row.get("rank").asInt() == answer.rank()
                        && row.get("step").asText().equals(answer.step()))
                .findFirst()
                .orElseThrow();
    }

    private static long lengthOf(ParallelAnswers answers) {
        return answers.stages().stream()
                .filter(stage -> stage.rank() == 0)
                .mapToLong(ParallelAnswers.StageAnswer::stepNs)
                .sum();
    }

    private static long[] longs(JsonNode row, String... keys) {
        return Stream.of(keys).mapToLong(key -> row.get(key).asLong(-1)).toArray();
    }

    private static List<Integer> numbers(JsonNode list) {
        return list.valueStream().map(JsonNode::asInt).toList();
    }
}
