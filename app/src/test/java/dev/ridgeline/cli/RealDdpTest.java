package dev.ridgeline.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ridgeline.testing.Commands;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Feeds the exported setting to real PyTorch. It runs only when {@code -Dridgeline.torch} names a Python that has it. */
class RealDdpTest {
    @Test
    void pyTorchFormsThePredictedBuckets(@TempDir Path folder) throws IOException, InterruptedException {
        String python = System.getProperty("ridgeline.torch", "");
        Assumptions.assumeTrue(!python.isEmpty(), "no -Dridgeline.torch");
        Commands commands = new Commands(folder.resolve("workspace"));
        Commands.Result advice = commands.json("fusion", Commands.SAMPLE, "--target", "ddp");
        String elements = commands
                .json("backward", Commands.SAMPLE, "--by", "gradient", "--rank", 0, "--step", 12)
                .column("bytes")
                .stream()
                .map(bytes -> Long.toString(Long.parseLong(bytes) / Float.BYTES))
                .collect(Collectors.joining(","));
        ProcessBuilder torch = new ProcessBuilder(
                        python,
                        Commands.HOME
                                .resolve("app/src/test/resources/ddp_buckets.py")
                                .toString(),
                        folder.resolve("store").toString(),
                        elements)
                .redirectInput(Files.writeString(
                                folder.resolve("setting"),
                                advice.json().get("setting").asText())
                        .toFile());
        torch.environment().put("GLOO_SOCKET_IFNAME", "lo");

        Commands.Result formed = Commands.finish(torch);

        assertThat(formed.out().lines())
                .as(formed.err())
                .hasSize(2)
                .containsExactlyElementsOf(advice.rows().stream()
                        .filter(row -> row.get("plan").asText().startsWith("exported"))
                        .map(row -> row.get("bucket_bytes").toString())
                        .toList());
    }

    @Test
    void fusionAndWhatIfStartFromOneStepLength(@TempDir Path folder) {
        Commands commands = new Commands(folder);
        Path job = Commands.realCapture("alexnet-ddp-db");

        assertThat(commands.json("fusion", job).json().get("measured_step_ns").asLong())
                .isCloseTo(
                        commands.json("whatif", job)
                                .rows()
                                .get(0)
                                .get("measured_ns")
                                .asLong(),
                        within(1_000L));
    }
}
