package dev.ridgeline.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ridgeline.capture.doubles.FakeCann;
import dev.ridgeline.capture.machine.ShellQuoting;
import dev.ridgeline.testing.Commands;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** msprof launches the job. */
@EnabledOnOs(OS.LINUX)
class CaptureRunTest extends CaptureCase {
    @ParameterizedTest(name = "through SSH: {0}")
    @ValueSource(booleans = {false, true})
    void aJobBecomesARunAndItsWordsStayText(boolean remote) throws Exception {
        useSsh(remote);
        List<String> words =
                List.of("a b", "", "$(touch pwned)", "it's \"x\"", "two\nEOF\nlines", "--output=/x", "*", "训练");
        Object[] arguments = Stream.concat(
                        Stream.of(
                                "--output",
                                output,
                                "--devices",
                                "3,1",
                                "--level",
                                "2",
                                "--metrics",
                                "Memory",
                                "--mstx-domains",
                                "default",
                                "--delay",
                                "1",
                                "--duration",
                                "5",
                                "--cwd",
                                folder,
                                "--env",
                                "JOB_DEVICES=2",
                                "--",
                                "train"),
                        words.stream())
                .toArray();

        String preview = capture(
                        "run",
                        Stream.concat(Stream.of("--dry-run"), Arrays.stream(arguments))
                                .toArray())
                .json()
                .get("text")
                .asText();
        assertThat(output).doesNotExist();
        Commands.Result result = capture("run", arguments);

        assertImported(result, 0, 2);
        assertThat(result.column("run")).containsOnly("exp1");
        assertThat(Files.readString(cann.root.resolve("job-arguments"))).isEqualTo(String.join("\0", words) + "\0");
        String sent =
                ("msprof --output=%s --task-time=l2 --runtime-api=on --aicpu=on --ai-core=on --aic-metrics=Memory "
                                + "--msproftx=on --mstx-domain-include=default --delay=1 --duration=5 %1$s/run.sh")
                        .formatted(output);
        assertThat(cann.calls()).contains(sent, "job in %s sees 1,3 as node None".formatted(folder));
        assertThat(preview).contains(sent, Files.readString(output.resolve("run.sh")));
        assertThat(result.column("path"))
                .allMatch(path -> path.startsWith((remote ? commands.workspace : output).toString()));
    }

    @Test
    void theFilesDecideAndNotTheStatus() {
        Commands.Result failedJob = capture("run", "--output", output, "--env", "JOB_STATUS=1", "--", "train");
        assertImported(failedJob, 0, 1);
        assertThat(failedJob.err()).contains("failed with status 1");

        cann.scenario("no-automatic-export", "").scenario("parser-fails", "");
        Commands.Result unparsed = capture("run", "--output", output, "--", "train");
        assertThat(unparsed.status()).isEqualTo(1);
        assertThat(unparsed.err())
                .contains("No capture could be parsed", "stays in " + output + "/capture-", "ridgeline capture parse");

        Commands.Result idle = capture("run", "--output", output, "--", "sh", "-c", "exit 2");
        assertThat(idle.status()).isEqualTo(1);
        assertThat(idle.err()).contains("holds no capture", "failed with status 2", "Failed to find profiling data");
    }

    @Test
    void anOldMsprofGetsTheFormsThatItKnows() {
        cann.scenario("old-msprof", "");
        Commands.Result result = capture("run", "--output", output, "--export", "db", "--", "train");

        assertImported(result, 0, 1);
        assertThat(warningsOf(result)).contains("option_dropped");
        assertThat(cann.calls())
                .contains("msprof --output=%s --task-time=l1 --application=%1$s/run.sh".formatted(output));
    }

    @Test
    void mistakesAreNamedBeforeAnythingStarts() {
        assertThat(commands.run("capture", "run", "--cann", folder, "--output", output, "--", "train"))
                .satisfies(result -> {
                    assertThat(result.status()).isEqualTo(1);
                    assertThat(result.err()).contains("CANN was not found", folder.toString());
                });
        assertThat(capture("run", "--output", folder.resolve("a;b"), "--", "train")
                        .err())
                .contains("letters, digits");
        assertThat(capture("run", "--output", cann.root.resolve("set_env.sh/x"), "--", "train")
                        .err())
                .contains("not a folder that this user may write to");
        assertThat(capture("run", "--output", output, "--", "no-such-program").err())
                .contains("no-such-program is not a program");
        assertThat(capture("run", "--output", output, "--prefix", "false", "--", "train")
                        .err())
                .contains("Check --prefix");
        assertThat(capture("run", "--output", output, "--prefix", "sh -c 'exec \"$@\" </dev/null' -", "--", "train")
                        .err())
                .contains("must pass standard input on");
        assertThat(capture("run", "--level", "0", "--metrics", "Memory", "--delay", "0"))
                .satisfies(result -> {
                    assertThat(result.status()).isEqualTo(2);
                    assertThat(result.err())
                            .contains(
                                    "COMMAND is needed",
                                    "--output is needed",
                                    "--metrics needs level 1",
                                    "--delay takes");
                });
        cann.write("bin/df", "#!/bin/sh\necho '/dev/sda 9000000 8950000 50000 99% /'")
                .toFile()
                .setExecutable(true);
        assertThat(capture("run", "--output", output, "--", "train").err()).contains("only 51 MB free");
        assertThat(output).doesNotExist();
    }

    @Test
    void severalHostsMakeOneRunInsideTheirContainers() throws Exception {
        useSsh(true);
        Commands.Result result =
                capture("run", "--ssh", "npu2", "--prefix", "env 'JOB_DEVICES=1'", "--output", output, "--", "train");

        assertImported(result, 0, 2);
        assertThat(result.err()).contains("[npu] training", "[npu2] training");
        assertThat(ssh.commands).allMatch(command -> command.startsWith("env JOB_DEVICES=1 bash -c "));
    }

    @Test
    void ctrlCStopsEvenAStubbornJobBehindAScriptAndKeepsTheCapture() throws Exception {
        Process ridgeline = commands.process(
                        List.of(),
                        line(
                                "run",
                                "--output",
                                output,
                                "--env",
                                "JOB_SECONDS=600",
                                "--env",
                                "JOB_IGNORES_SIGINT=1",
                                "--",
                                "bash",
                                "-c",
                                "train; true"))
                .redirectErrorStream(true)
                .start();
        awaitCall("job in");
        new ProcessBuilder("sh", "-c", "kill -INT " + ridgeline.pid()).start().waitFor();

        assertThat(new String(ridgeline.getInputStream().readAllBytes(), UTF_8))
                .contains("Receive stop signal", "\"imported\"");
        assertThat(ridgeline.waitFor()).isZero();
    }

    @Test
    void aLostConnectionEndsTheJobAndTheCommandItNamesGoesOn() throws Exception {
        useSsh(true);
        CompletableFuture<Commands.Result> lost =
                startCapture("run", "--output", output, "--env", "JOB_SECONDS=600", "--", "train");
        awaitCall("job in");
        ssh.dropConnections();

        assertThat(lost.get().status()).isEqualTo(1);
        assertThat(lost.get().err()).contains("The connection to npu was lost", "stays in " + output);
        FakeCann.await("the profiler has ended", () -> cann.running().isEmpty());
        assertThat(output.resolve("capture.log")).content().contains("Export all data");
        String hint = lost.get().err().strip().replaceFirst("(?s).*: ridgeline ", "");
        assertImported(commands.json(ShellQuoting.split(hint).toArray()), 0, 1);
    }
}
