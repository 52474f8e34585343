package dev.ridgeline.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ridgeline.samples.DdpJob;
import dev.ridgeline.samples.TuningJob;
import dev.ridgeline.samples.answers.FusionAnswer;
import dev.ridgeline.testing.Commands;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SavedPlansTest {
    @TempDir
    Path folder;

    @Test
    void aSavedPredictionIsSetBesideTheRunThatAppliedIt() throws IOException {
        Commands commands = new Commands(folder.resolve("workspace"));
        DdpJob job = DdpJob.shipped().withRanks(2).withSteps(3);
        FusionAnswer truth = job.writeTo(folder.resolve("before")).fusion();
        job.withBucketEnds(truth.optimal().ends()).writeTo(folder.resolve("after"));

        assertThat(commands.run("fusion", folder.resolve("before"), "--target", "ddp", "--save", "best")
                        .err())
                .contains("Saved the plan 'best'");
        commands.run("fusion", "before", "--ends", "19", "--save", "one");
        JsonNode applied = commands.json("fusion", folder.resolve("after"), "--check", "before", "--plan", "best")
                .json()
                .get("check");

        assertThat(commands.json("fusion", "before", "--saved").column("plan")).containsExactly("best", "one");
        assertThat(applied.get("applied").asBoolean()).isTrue();
        assertThat(applied.get("achieved_tail_ns").asLong())
                .isCloseTo(applied.get("predicted_tail_ns").asLong(), within(100_000L));
        assertThat(applied.get("achieved_gain_ns").asLong())
                .isCloseTo(truth.current().tailNs() - truth.optimal().tailNs(), within(150_000L));
        assertThat(commands.run("fusion", "after", "--check", "before").out().replaceAll("\\s+", " "))
                .contains("The plan 'one'", "was not applied");
        assertThat(commands.run("fusion", "after", "--check", "before", "--plan", "none")
                        .err())
                .contains("no saved plan named 'none'");
    }

    @Test
    void ofSeveralRunsOneWithFaultyMarkersDoesNotStopTheOthers() throws IOException {
        Commands commands = new Commands(folder.resolve("workspace"));
        TuningJob shipped = TuningJob.shipped();
        shipped.writeTo(folder.resolve("whole"));
        new TuningJob(shipped.model(), shipped.cost(), 3, 0, 1).writeTo(folder.resolve("short"));
        Commands.Result both =
                commands.json("fusion", folder.resolve("short"), folder.resolve("whole"), "--target", "hccl-index");

        assertThat(both.status()).as(both.err()).isEqualTo(3);
        assertThat(both.err()).contains("too_few_steps");
        assertThat(both.json().get("setting").asText()).contains("set_split_strategy_by_idx");
        assertThat(commands.run("fusion", "short").status()).isEqualTo(1);
    }
}
