package dev.ridgeline.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ridgeline.capture.doubles.SimulatedJob;
import dev.ridgeline.store.UserData;
import dev.ridgeline.store.Workspace;
import dev.ridgeline.testing.Commands;
import java.io.BufferedReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DebugCommandTest {
    @TempDir
    Path folder;

    @Test
    void pipedCommandsDriveAJobAndLeaveARunWithItsMarker() throws Exception {
        Commands.Result result =
                debug("watch nan\nstep\nrun 9\nview Log-op2\nnodes grad\nterminate\n", SimulatedJob.End.TOLD_TO_EXIT);

        assertThat(result.status()).as(result.err()).isZero();
        assertThat(result.out())
                .containsSubsequence(
                        "Step 3: nan at Default/net/Log-op2:0",
                        "float32[2, 3]",
                        "Values: 12.0 24.0 36.0 48.0 NaN 72.0",
                        "LogGrad-op3");
        assertThat(result.err())
                .containsSubsequence(
                        "MindSpore 2.3.0 on Ascend 0",
                        "Stopped after step 1.",
                        "Stopped after step 3.",
                        "The record is saved");
        String run = commands().json("list").column("run").get(0);
        assertThat(commands().run("steps", run).err()).contains("perturbed");
        try (Workspace workspace = new Workspace(commands().workspace)) {
            assertThat(workspace.userData().markers(workspace.run(run)))
                    .extracting(UserData.Marker::name)
                    .containsExactly("nan at Log-op2");
        }
    }

    @Test
    void anUnattendedJobRunsToItsEndAndItsHitsAreLogged() throws Exception {
        Commands.Result result =
                debug("terminate\n", SimulatedJob.End.FINISHED, "--run", "--watch", "too_large max_gt=40 MatMul");

        assertThat(result.status()).as(result.err()).isZero();
        assertThat(result.out().lines())
                .containsExactly(
                        "Step 4: tensor_too_large at Default/net/MatMul-op1:0 (max_gt 40.0: 48.0)",
                        "Step 5: tensor_too_large at Default/net/MatMul-op1:0 (max_gt 40.0: 60.0)");
    }

    @Test
    void aWrongPipedCommandIsExplainedAndTheJobGoesOn() throws Exception {
        Commands.Result result = debug("run many\nview Conv\n", SimulatedJob.End.FINISHED);

        assertThat(result.status()).isEqualTo(3);
        assertThat(result.err())
                .contains(
                        "run takes one number",
                        "No node, scope or operator type is named 'Conv'",
                        "The job has finished.");
    }

    @Test
    void aPipedQuitLeaves() throws Exception {
        assertThat(debug("step\nquit\n", SimulatedJob.End.GAVE_UP).err())
                .contains("Stopped after step 1.", "The record is saved");
    }

    @Test
    @Tag("slow")
    void theManualsCommandsWork() throws Exception {
        List<ManualPages.Shown> all = ManualPages.commands()
                .filter(shown -> shown.name().equals("debug"))
                .toList();
        assertThat(all).isNotEmpty();
        for (ManualPages.Shown shown : all) {
            assertThat(debug(
                                    "",
                                    SimulatedJob.End.FINISHED,
                                    shown.words().stream().skip(1).toArray(String[]::new))
                            .status())
                    .isZero();
        }
    }

    @Test
    void wrongUsageIsRefusedBeforeListening() {
        assertThat(commands().run("debug", "--port", 70_000).status()).isEqualTo(2);
        assertThat(commands().run("debug", "--watch", "too_large").err()).contains("needs a threshold");
    }

    private Commands commands() {
        return new Commands(folder.resolve("workspace"));
    }

    private Commands.Result debug(String input, SimulatedJob.End end, String... options) throws Exception {
        Path err = folder.resolve("err");
        Process process = commands()
                .process(
                        List.of(),
                        Stream.concat(Stream.of("debug", "--port", "0"), Stream.of(options))
                                .toArray())
                .redirectInput(Files.writeString(folder.resolve("in"), input).toFile())
                .redirectError(err.toFile())
                .start();
        try (BufferedReader out = process.inputReader(UTF_8)) {
            assertThat(List.of(out.readLine(), out.readLine()))
                    .containsExactly("export ENABLE_MS_DEBUGGER=1", "export MS_DEBUGGER_HOST=127.0.0.1");
            try (SimulatedJob job =
                    new SimulatedJob(Integer.parseInt(out.readLine().replace("export MS_DEBUGGER_PORT=", "")))) {
                job.nanStep = 3;
                assertThat(job.start().join()).isEqualTo(end);
                assertThat(process.waitFor(60, TimeUnit.SECONDS)).isTrue();
            }
            return new Commands.Result(
                    process.exitValue(), out.lines().collect(Collectors.joining("\n")), Files.readString(err));
        } finally {
            process.destroyForcibly();
        }
    }
}
