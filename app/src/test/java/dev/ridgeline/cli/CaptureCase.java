package dev.ridgeline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ridgeline.capture.doubles.FakeCann;
import dev.ridgeline.capture.doubles.LoopbackSsh;
import dev.ridgeline.testing.Commands;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Runs capture commands against the doubles, on this machine or through an SSH server on loopback. */
abstract class CaptureCase {
    @TempDir
    Path folder;

    FakeCann cann;
    LoopbackSsh ssh;
    Commands commands;
    Path output;

    @BeforeEach
    void setUp() {
        cann = new FakeCann(folder);
        commands = new Commands(folder.resolve("workspace"));
        output = folder.resolve("exp1");
    }

    @AfterEach
    void nothingIsLeftRunning() throws IOException {
        if (ssh != null) {
            ssh.close();
        }
        FakeCann.await(
                "every profiler, guard and job has ended", () -> cann.running().isEmpty());
        assertThat(cann.calls()).noneMatch(call -> call.startsWith("VIOLATION"));
    }

    void useSsh(boolean remote) throws Exception {
        ssh = remote ? new LoopbackSsh(folder.resolve("ssh")) : null;
    }

    Object[] line(String way, Object... arguments) {
        return Stream.of(
                        Stream.of("capture", way, "--cann", cann.root, "--format", "json"),
                        ssh == null ? Stream.empty() : Stream.of("--ssh", "npu", "--ssh-config", ssh.config),
                        Arrays.stream(arguments))
                .flatMap(words -> words)
                .toArray();
    }

    Commands.Result capture(String way, Object... arguments) {
        return commands.run(line(way, arguments));
    }

    CompletableFuture<Commands.Result> startCapture(String way, Object... arguments) {
        return CompletableFuture.supplyAsync(() -> capture(way, arguments), work -> new Thread(work).start());
    }

    void awaitCall(String part) {
        FakeCann.await("the doubles hear " + part, () -> cann.calls().stream().anyMatch(call -> call.contains(part)));
    }

    static void assertImported(Commands.Result result, int status, int captures) {
        assertThat(result.status()).as(result.err()).isEqualTo(status);
        assertThat(result.column("status")).as(result.err()).hasSize(captures).containsOnly("imported");
        assertThat(Set.copyOf(result.column("run"))).hasSize(1);
    }

    static List<String> warningsOf(Commands.Result result) {
        return result.json().get("warnings").findValuesAsText("code");
    }
}
