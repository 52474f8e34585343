package dev.ridgeline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ridgeline.advice.FusionAdvisor;
import dev.ridgeline.advice.FusionResult;
import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.fusion.BucketSchedule;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.store.Workspace;
import dev.ridgeline.testing.Commands;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A filter, a what-if or a limit must never turn into a false statement about the run. */
class FilterOptionsTest {
    private static final Path VERL = Commands.SAMPLE.resolveSibling("synthetic-verl");

    @TempDir
    static Path folder;

    private final Commands commands = new Commands(folder.resolve("workspace"));

    @Test
    void aGivenCostInventsNoWaiting() {
        JsonNode advice = commands.json("fusion", Commands.SAMPLE, "--ns-per-byte", "0.01")
                .json();

        assertThat(advice.get("verdict").asText()).isEqualTo("improves");
        assertThat(advice.get("explanation").asText()).contains("At the given cost", "at the recorded cost");
    }

    @Test
    void aStragglerIsNamedThoughItIsNotChosen() {
        assertThat(commands.run("findings", VERL, "--rank", "0,1").out())
                .contains("for rank 2")
                .doesNotContain("No rank holds");
        assertThat(commands.run("fusion", VERL, "--rank", "0,1").out()).doesNotContain("not captured");
        assertThat(commands.run("ranks", VERL, "--no-align").err()).contains("no collective of rank 3");
    }

    @Test
    void aChoiceOfNothingGetsNoVerdict() {
        for (Commands.Result result : List.of(
                commands.run("fusion", Commands.SAMPLE, "--step", "99"),
                commands.run("fusion", Commands.SAMPLE, "--rank", "9"),
                commands.run("compare", VERL, VERL, "--role", "nope"))) {
            assertThat(result.status()).isEqualTo(1);
            assertThat(result.err()).contains("has nothing for the chosen");
        }
        assertThat(commands.run("fusion", VERL, "--role", "rollout_generate").err())
                .doesNotContain("has nothing");
    }

    @Test
    void whatCannotBeFollowedIsSaid() {
        assertThat(commands.run("fusion", Commands.SAMPLE, "--ends", "0,1,2,3,4,5,6,7,8,9,19", "--target", "hccl-index")
                        .err())
                .contains("cannot form your split");
        assertThat(commands.run("fusion", Commands.SAMPLE, "--max-buckets", "1").out())
                .contains("breaks the limits");
        assertThat(commands.run("fusion", VERL, "--check", Commands.SAMPLE.resolveSibling("synthetic-graph"))
                        .out())
                .contains("not of one model");
        assertThat(commands.run("report", VERL, "-o", folder.resolve("r.pdf")).status())
                .isEqualTo(2);
    }

    @Test
    void aRunWithoutRowsIsNotDroppedInSilence() {
        Commands.Result result = commands.run(
                "fusion", Commands.SAMPLE, Commands.realCapture("mindspore-alexnet-2023"), "--format", "csv");

        assertThat(result.err()).contains("mindspore-alexnet-2023 has no plan");
    }

    @Test
    void longKernelNamesAreShortenedForPeopleOnly() {
        Path trace = Commands.realCapture("gpu-resnet-ddp");

        assertThat(commands.run("kernels", trace).out().lines()).allMatch(line -> line.length() < 170);
        assertThat(commands.json("kernels", trace).column("type")).anyMatch(type -> type.length() > 200);
    }

    @Test
    void everyRankIsSuggestedTheSameBuckets() {
        commands.run("import", VERL);
        try (Workspace workspace = new Workspace(commands.workspace)) {
            RunAnalysis run = RunAnalysis.of(workspace.run("synthetic-verl"));
            FusionResult advice = FusionAdvisor.advise(run);
            List<StepRow<Long>> ends = run.<Long>detail(
                            step -> advice.suggestionFor(step).stream().map(BucketSchedule.Slot::endNs))
                    .rows();

            assertThat(ends.stream()
                            .collect(Collectors.groupingBy(
                                    StepRow::rank, Collectors.mapping(StepRow::figures, Collectors.toList())))
                            .values())
                    .hasSize(4)
                    .allMatch(ends.stream()
                            .filter(row -> row.rank() == 0)
                            .map(StepRow::figures)
                            .toList()::equals);
        }
    }
}
