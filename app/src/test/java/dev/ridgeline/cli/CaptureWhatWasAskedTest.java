package dev.ridgeline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ridgeline.testing.Commands;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A capture records what its options name, or says beforehand that it cannot. */
@EnabledOnOs(OS.LINUX)
class CaptureWhatWasAskedTest extends CaptureCase {
    @ParameterizedTest
    @CsvSource({"roles, torch_npu.npu.mstx", "host, Python frames"})
    void msprofSaysWhatOnlyAFrameworksProfilerRecords(String preset, String lacking) {
        assertThat(capture("run", "--output", output, "--preset", preset, "--dry-run", "--", "true")
                        .err())
                .contains(lacking, "capture trigger");
    }

    @Test
    void levelTwoAddsTheRuntime() {
        assertThat(commands.run("capture", "run", "--output", output, "--level", 2, "--dry-run", "--", "true")
                        .out())
                .contains("--runtime-api=on", "--aicpu=on");
    }

    @Test
    void verlsWorkersAreSwitchedOnWhereTheyRun() {
        assertThat(verl("0.8", "ref").out()).contains("actor.profiler.enable=True");
        assertThat(verl("0.6.1", "ref").out())
                .contains("ref.profiler.enable=True")
                .doesNotContain("actor.profiler");
        assertThat(verl("0.8", "rollout").out())
                .contains(
                        "actor.profiler.enable=False",
                        "rollout.profiler.enable=True",
                        "rollout.profiler.tool_config.npu.discrete=True");
        assertThat(verl("0.8", "actor", "--discrete").out()).contains("rollout.profiler.enable=False");
        assertThat(verl("0.7.0", "rollout").err()).contains("--discrete");
    }

    @Test
    void aNewVerlHasNoRewardModelToRecord() {
        Commands.Result both = verl("0.7.1", "critic,reward_model");

        assertThat(both.out()).contains("critic.profiler").doesNotContain("reward_model.profiler");
        assertThat(both.err()).contains("cannot profile the reward model");
        assertThat(verl("0.7.1", "reward_model").status()).isEqualTo(1);
        assertThat(verl("0.7.0", "reward_model").out()).contains("reward_model.profiler.enable=True");
    }

    private Commands.Result verl(String version, String workers, Object... more) {
        return commands.run(Stream.concat(
                        Stream.of(
                                "capture",
                                "verl",
                                "--output",
                                output,
                                "--dry-run",
                                "--verl-version",
                                version,
                                "--workers",
                                workers),
                        Stream.of(more))
                .toArray());
    }
}
