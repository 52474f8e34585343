package dev.ridgeline.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ridgeline.testing.Commands;
import java.nio.file.Path;
import java.util.Comparator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MemoryCommandTest {
    /** Real PyTorch on a CPU, before and after its encoder blocks were checkpointed. */
    private static final Path BEFORE = Commands.HOME.resolve("samples/rerun/cpu-checkpoint-before");

    private static final Path AFTER = BEFORE.resolveSibling("cpu-checkpoint-after");

    @TempDir
    static Path workspace;

    private final Commands commands = new Commands(workspace);

    @Test
    void thePredictedPeakIsThatOfTheRerun() {
        JsonNode blocks = commands.json("memory", BEFORE, "--by", "recompute").rows().stream()
                .filter(row -> row.get("name").asText().equals("EncoderBlock_*"))
                .findFirst()
                .orElseThrow();
        long rerunBytes = commands.json("memory", AFTER)
                .rows()
                .get(0)
                .get("peak_allocated_bytes")
                .asLong();

        assertThat(blocks.get("predicted_peak_bytes").asLong()).isCloseTo(rerunBytes, withinPercentage(1));
        assertThat(blocks.get("peak_gain_bytes").asLong()).isGreaterThan(rerunBytes / 2);
        assertThat(commands.run("memory", BEFORE, "--by", "recompute").out())
                .contains("This is an estimate", "would lower the peak");
        assertThat(commands.json("memory", BEFORE, "--by", "recompute").rows())
                .map(row -> row.get("bytes_per_ms").asLong())
                .isSortedAccordingTo(Comparator.reverseOrder());
    }

    @Test
    void aCheckpointAroundOthersGainsNothing() {
        assertThat(commands.json("memory", AFTER, "--by", "recompute").rows())
                .isNotEmpty()
                .allMatch(row -> row.get("peak_gain_bytes").asLong()
                        < row.get("predicted_peak_bytes").asLong() / 50);
    }

    @Test
    void aMomentBeforeTheFirstAllocationHasWhatIsOlder() {
        JsonNode row = commands.json("memory", BEFORE, "--at", 1).rows().get(0);

        assertThat(row.get("allocated_bytes").isNumber()).isTrue();
        assertThat(row.get("older_bytes")).isEqualTo(row.get("allocated_bytes"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"op", "module", "block"})
    void theHoldersAddUpAtAnyMoment(String by) {
        long peakNs = commands.json("memory", BEFORE).rows().get(0).get("at_ns").asLong();
        JsonNode moment =
                commands.json("memory", BEFORE, "--at", peakNs * 2 / 3).rows().get(0);

        assertThat(commands.json("memory", BEFORE, "--by", by, "--at", peakNs * 2 / 3).rows().stream()
                        .mapToLong(row -> row.get("live_bytes").asLong())
                        .sum())
                .isEqualTo(moment.get("allocated_bytes").asLong()
                        - moment.get("older_bytes").asLong())
                .isStrictlyBetween(0L, moment.get("peak_allocated_bytes").asLong());
    }

    @Test
    void aChosenStepHasItsOwnPeakAndKeepsItsGrowth() {
        JsonNode step = commands.json("memory", Commands.SAMPLE, "--by", "step", "--rank", 1, "--step", 12)
                .rows()
                .get(0);
        JsonNode peak = commands.json("memory", Commands.SAMPLE, "--rank", 1, "--step", 12)
                .rows()
                .get(0);

        assertThat(step.get("growth_bytes").isNumber()).isTrue();
        assertThat(peak.get("step").asText()).isEqualTo("12");
        assertThat(peak.get("at_ns")).isEqualTo(step.get("at_ns"));
        assertThat(commands.run("memory", Commands.SAMPLE, "--by", "step", "--at", "1ms")
                        .status())
                .isEqualTo(2);
    }

    @Test
    void compareAndTheReportHaveMemory() {
        JsonNode peak = commands.json("compare", BEFORE, AFTER).rows().stream()
                .filter(row -> row.get("name").asText().equals("peak_allocated"))
                .findFirst()
                .orElseThrow();

        assertThat(peak.get("verdict").asText()).isEqualTo("smaller");
        assertThat(peak.get("a_bytes"))
                .isEqualTo(commands.json("memory", BEFORE).rows().get(0).get("peak_allocated_bytes"));
        assertThat(peak.get("a_median_ns").isNull()).isTrue();
        assertThat(commands.run("compare", BEFORE, AFTER).out()).contains("peak_allocated: ");
        assertThat(commands.run("report", BEFORE, "--format", "markdown").out())
                .contains("## Memory", "## What would lower the peak", "The peak is");
    }
}
