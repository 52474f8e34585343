package dev.ridgeline.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ridgeline.testing.Commands;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CompareByTest {
    /** Real PyTorch on a CPU, before and after its encoder blocks were checkpointed. */
    private static final Path BEFORE = Commands.HOME.resolve("samples/rerun/cpu-checkpoint-before");

    private static final Path AFTER = BEFORE.resolveSibling("cpu-checkpoint-after");

    @TempDir
    static Path workspace;

    private final Commands commands = new Commands(workspace);

    @ParameterizedTest
    @CsvSource({"op, operator", "module, module", "shape, shape", "rank, step", "step, step"})
    void theLargestChangeComesFirst(String by, String kind) {
        List<JsonNode> rows =
                commands.json("compare", BEFORE, AFTER, "--by", by).rows();

        assertThat(rows)
                .hasSizeGreaterThan(2)
                .allMatch(row -> row.get("kind").asText().equals(kind))
                .map(row -> Math.abs(
                        row.get("b_median_ns").asLong() - row.get("a_median_ns").asLong()))
                .isSortedAccordingTo(Comparator.reverseOrder());
    }

    @Test
    void aModulesFigureIsThatOfTheKernelsCommand() {
        JsonNode root =
                commands.json("kernels", BEFORE, "--by", "module").rows().get(0);

        assertThat(commands.json("compare", BEFORE, AFTER, "--by", "module").rows())
                .filteredOn(row -> row.get("name").equals(root.get("name")))
                .singleElement()
                .satisfies(row -> assertThat(row.get("a_median_ns").asLong()
                                * row.get("a_count").asLong())
                        .isCloseTo(root.get("device_ns").asLong(), withinPercentage(1)));
    }

    @Test
    void aThresholdNeedsWholeSteps() {
        assertThat(commands.run("compare", BEFORE, AFTER, "--by", "op", "--fail-above", 5)
                        .err())
                .contains("--fail-above judges whole steps");
    }
}
