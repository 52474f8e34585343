package dev.ridgeline.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ridgeline.testing.Commands;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real traces of jobs other than plain DDP on an NPU, and the recorded pair that ships. */
class UnusualJobsTest {
    private static final Path RERUN = Commands.HOME.resolve("samples/rerun");

    @TempDir
    static Path folder;

    private final Commands commands = new Commands(folder.resolve("workspace"));

    @Test
    void theShippedRerunConfirmsItsAdvice() {
        JsonNode before =
                commands.json("fusion", RERUN.resolve("cpu-ddp-before")).json();
        JsonNode check = commands.json(
                        "fusion", RERUN.resolve("cpu-ddp-after"), "--check", RERUN.resolve("cpu-ddp-before"))
                .json()
                .get("check");

        assertThat(before.get("verdict").asText()).isEqualTo("improves");
        // The lab's link took 15 ms to start each all-reduce.
        assertThat(before.at("/cost/alpha_ns").asLong()).isCloseTo(15_000_000, withinPercentage(10));
        assertThat(check.get("applied").asBoolean()).isTrue();
        assertThat(check.get("predicted_step_ns").asLong())
                .isCloseTo(check.get("achieved_step_ns").asLong(), withinPercentage(2.5));
    }

    @ParameterizedTest
    @ValueSource(strings = {"steps", "backward", "kernels", "ranks", "findings", "report"})
    void everyCommandAnswersForAJobWithoutADevice(String command) {
        Commands.Result result = commands.run(command, RERUN.resolve("cpu-ddp-before"), "--format", "markdown");

        assertThat(result.out()).contains(" ms").doesNotContain("profiler_level", "ProfilerActivity");
        assertThat(result.err()).doesNotContain("warning");
    }

    @Test
    void collectivesWithAGenericNameCarryGradients() {
        assertThat(commands.json("backward", real("rocm-ddp-recompute")).rows())
                .hasSize(3)
                .allSatisfy(step ->
                        assertThat(step.get("gradient_comm_ns").asLong()).isBetween(15_000_000L, 16_000_000L));
    }

    @Test
    void aShardedOptimizersTailIsFoundAndBlamedOnNoRank() {
        assertThat(commands.json("backward", real("sharded-optimizer-after"), "--step", 11)
                        .rows()
                        .get(0)
                        .get("tail_ns")
                        .asLong())
                .isCloseTo(3_970_000, within(1_000L));
        assertThat(commands.run("findings", real("sharded-optimizer-before")).out())
                .contains("backward hook")
                .doesNotContain("comes late");
    }

    @Test
    void slowLaunchesAreTheHostsTime() {
        assertThat(commands.json("findings", real("rocm-slow-launches"))
                        .rows()
                        .get(0)
                        .get("at_stake_ns")
                        .asLong())
                .isCloseTo(1_068_000_000, withinPercentage(1));
    }

    @Test
    void anUnlabelledDeviceIsKnownByItsKernels() {
        assertThat(commands.json("steps", real("vllm-graph-decode")).column("device"))
                .containsExactly("2");
    }

    @Test
    void theLayersOfOneGraphAreNoSteps() {
        // One decode of 24 layers, whose two kinds of attention take turns.
        assertThat(commands.json("steps", real("vllm-graph-decode"), "--infer-steps")
                        .column("computing_ns"))
                .singleElement()
                .asString()
                .startsWith("1067");
    }

    private static Path real(String name) {
        return Commands.realCapture("../faults/real/" + name + ".json.gz");
    }
}
