package dev.ridgeline.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.ridgeline.samples.DdpJob;
import dev.ridgeline.samples.job.ProfilerLevel;
import dev.ridgeline.testing.Commands;
import java.io.File;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Synthetic jobs whose ranks are cut, dropped, copied and shifted at random. The planted delay is the answer. */
class PartialDataTest {
    private static final int STEPS = 5;

    private enum Harm {
        NONE,
        CUT,
        DROPPED,
        COPIED,
        LATER_STEPS
    }

    @Property(tries = 20, seed = "16", shrinking = ShrinkingMode.OFF)
    void noShareIsImpossibleNoHealthyRankIsBlamedAndADelayIsPricedRight(@ForAll long seed) throws IOException {
        Path folder = Files.createTempDirectory("partial");
        try {
            check(new Random(seed), folder);
        } finally {
            PathUtils.deleteDirectory(folder);
        }
    }

    @Test
    void aCutRunIsNoSlowerThanItsWholeSelfAndSaysWhatWasLeftOut(@TempDir Path folder) throws IOException {
        DdpJob job = DdpJob.shipped().withRanks(2).withSteps(3);
        job.writeTo(folder.resolve("whole"));
        job.writeTo(folder.resolve("cut"));
        apply(Harm.CUT, capturesIn(folder.resolve("cut")).get(1), new Random(1));
        Commands commands = new Commands(folder.resolve("workspace"));

        for (List<String> order : List.of(List.of("cut", "whole"), List.of("whole", "cut"))) {
            Commands.Result result = commands.json(
                    "compare", folder.resolve(order.get(0)), folder.resolve(order.get(1)), "--fail-above", "1%");
            assertThat(result.status()).isZero();
            assertThat(result.column("verdict")).containsOnly("same");
            assertThat(result.json().get("warnings").findValuesAsText("code")).contains("steps_cut");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aCopiedRankCountsOnce(boolean withSideFiles, @TempDir Path folder) throws IOException {
        DdpJob job = DdpJob.shipped().withRanks(2).withSteps(2);
        job.writeTo(folder.resolve("whole"));
        job.writeTo(folder.resolve("twice"));
        apply(Harm.COPIED, capturesIn(folder.resolve("twice")).get(1), new Random(1));
        for (File file : capturesIn(folder.resolve("twice"))
                .get(2)
                .toFile()
                .listFiles(file -> file.isFile() && !withSideFiles)) {
            Files.delete(file.toPath());
        }
        Commands commands = new Commands(folder.resolve("workspace"));

        Commands.Result twice = commands.json("kernels", folder.resolve("twice"));

        assertThat(twice.column("count"))
                .isEqualTo(commands.json("kernels", folder.resolve("whole")).column("count"));
        assertThat(twice.json().get("warnings").findValuesAsText("code")).contains("capture_repeated");
    }

    private static void check(Random random, Path folder) throws IOException {
        int ranks = 2 + random.nextInt(3);
        int late = random.nextInt(4) == 0 ? -1 : random.nextInt(ranks);
        long delayNs = late < 0 ? 0 : 2_000_000 + random.nextInt(10_000_000);
        DdpJob job = randomJob(ranks, random);
        job = late < 0 ? job : job.withLateRank(late, delayNs);
        job.writeTo(folder.resolve("job"));
        Commands commands = new Commands(folder.resolve("workspace"));
        JsonNode wholeVerdict = new Commands(folder.resolve("other"))
                .json("fusion", folder.resolve("job"))
                .json()
                .get("verdict");
        List<Harm> harms = new ArrayList<>();
        for (Path capture : capturesIn(folder.resolve("job"))) {
            Harm harm = random.nextBoolean() || (harms.size() == ranks - 1 && !harms.contains(Harm.NONE))
                    ? Harm.NONE
                    : Harm.values()[1 + random.nextInt(4)];
            apply(harm, capture, random);
            harms.add(harm);
        }
        Commands.Result findings = commands.json("findings", folder.resolve("job"));
        String context = "%s, rank %d late by %d ns: %s"
                .formatted(
                        harms,
                        late,
                        delayNs,
                        findings.rows().stream()
                                .map(row -> row.get("finding").asText() + " " + row.get("at_stake_ns"))
                                .toList());

        assertThat(findings.rows().stream()
                        .mapToDouble(row -> row.get("share").asDouble())
                        .sum())
                .as(context)
                .isBetween(0.0, 1.0);
        List<JsonNode> found = findings.rows().stream()
                .filter(row -> row.get("status").asText().equals("found"))
                .toList();
        assertThat(found).as(context).noneMatch(row -> row.get("rule").asText().equals("imbalance"));
        assertThat(found.stream()
                        .anyMatch(row -> row.get("rule").asText().equals("incomplete_data")
                                && row.get("evidence")
                                        .asText()
                                        .matches(".*(ranks can be|different whole|Cut short|two captures).*")))
                .as(context)
                .isEqualTo(harms.stream().anyMatch(harm -> harm != Harm.NONE));
        List<JsonNode> stragglers = found.stream()
                .filter(row -> row.get("rule").asText().equals("straggler"))
                .toList();
        List<JsonNode> compared =
                commands.json("ranks", folder.resolve("job"), "--by", "step").rows();
        long steps = compared.stream().map(row -> row.get("step")).distinct().count();
        boolean isSeen = compared.stream()
                .anyMatch(row ->
                        row.get("rank").asInt() == late && row.get("paired").asInt() > 0);
        assertThat(stragglers).as(context).hasSizeBetween(isSeen ? 1 : 0, late < 0 ? 0 : 1);
        for (JsonNode straggler : stragglers) {
            assertThat(straggler.get("finding").asText())
                    .as(context)
                    .endsWith(isSeen ? "for rank " + late + "." : "is left out.");
            assertThat(straggler.get("at_stake_ns").asLong())
                    .as(context)
                    .isCloseTo(delayNs * steps, withinPercentage(10));
        }
        JsonNode advice = commands.json("fusion", folder.resolve("job")).json();
        assertThat(!advice.get("verdict").asText().equals("improves")
                        || advice.get("verdict").equals(wholeVerdict)
                        || advice.get("warnings").findValuesAsText("code").contains("ranks_missing"))
                .as(context + advice)
                .isTrue();
        assertThat(commands.run("compare", folder.resolve("job"), folder.resolve("job"), "--fail-above", "1%")
                        .status())
                .isZero();
    }

    private static DdpJob randomJob(int ranks, Random random) {
        return DdpJob.shipped()
                .withRanks(ranks)
                .withSteps(STEPS)
                .withSeed(random.nextLong())
                .withJitter(0.01)
                .withStacks(false)
                .withHostRunningAhead(random.nextBoolean())
                .withCost(230_000, random.nextBoolean() ? 0.014 : 0.1)
                .withLevel(random.nextBoolean() ? ProfilerLevel.LEVEL1 : ProfilerLevel.LEVEL0)
                .withClockSkew(random.nextInt(ranks), random.nextBoolean() ? 0 : random.nextInt(2_000_000_000));
    }

    private static List<Path> capturesIn(Path job) throws IOException {
        try (Stream<Path> folders = Files.list(job)) {
            return folders.filter(Files::isDirectory).sorted().toList();
        }
    }

    private static void apply(Harm harm, Path capture, Random random) throws IOException {
        Path trace = capture.resolve("ASCEND_PROFILER_OUTPUT/trace_view.json");
        switch (harm) {
            case CUT -> {
                String text = Files.readString(trace);
                Files.writeString(trace, text.substring(0, text.indexOf("\"ph", (int)
                        (text.length() * (0.05 + 0.9 * random.nextDouble())))));
            }
            case DROPPED -> PathUtils.deleteDirectory(capture);
            case COPIED ->
                PathUtils.copyDirectory(
                        capture,
                        capture.resolveSibling(
                                capture.getFileName().toString().replaceFirst("\\d{3}_ascend_pt", "999_ascend_pt")));
            case LATER_STEPS -> keepOnlyLaterSteps(trace, 1 + random.nextInt(STEPS - 1));
            case NONE -> {}
        }
    }

    /** As if the rank's profiler had started later. */
    private static void keepOnlyLaterSteps(Path trace, int skipped) throws IOException {
        ObjectMapper json = new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);
        ArrayNode events = (ArrayNode) json.readTree(trace.toFile());
        BigDecimal from = events.valueStream()
                .filter(event -> event.path("name").asText().startsWith("ProfilerStep#"))
                .map(event -> new BigDecimal(event.get("ts").asText()))
                .sorted()
                .toList()
                .get(skipped);
        events.removeIf(
                event -> event.has("ts") && new BigDecimal(event.get("ts").asText()).compareTo(from) < 0);
        json.writeValue(trace.toFile(), events);
    }
}
