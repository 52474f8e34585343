package dev.ridgeline.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ridgeline.samples.DdpJob;
import dev.ridgeline.samples.job.Models;
import dev.ridgeline.store.Workspace;
import dev.ridgeline.testing.Commands;
import dev.ridgeline.timeline.CaptureTimeline;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** What only real processes can show: kills, rivals, a small heap, a full disk and missing permissions. */
@Tag("slow")
@EnabledOnOs(OS.LINUX)
class ProcessSafetyTest {
    @TempDir
    static Path sources;

    private static Path job;

    @TempDir
    Path folder;

    private Commands commands;

    @BeforeAll
    static void writeAJob() throws IOException {
        job = sources.resolve("job");
        DdpJob.shipped()
                .withRanks(6)
                .withSteps(12)
                .withModel(Models.varied(30, 1))
                .writeTo(job);
    }

    @BeforeEach
    void useAnEmptyWorkspace() {
        commands = new Commands(folder.resolve("workspace"));
    }

    @Test
    void aKillLeavesTheWorkspaceWholeAndTheNextImportTidiesUp() throws Exception {
        Path scratch = commands.workspace.resolve("tmp");
        Path captures = commands.workspace.resolve("captures");
        List<BooleanSupplier> moments = List.of(
                () -> Files.exists(commands.workspace.resolve("catalog.db")),
                () -> entries(scratch) > 1,
                () -> entries(captures) > 0,
                () -> entries(captures) > 2);
        for (BooleanSupplier moment : moments) {
            Process process = quiet(commands.process(List.of(), "import", job)).start();
            while (process.isAlive() && !moment.getAsBoolean()) {
                Thread.sleep(1);
            }
            assertThat(process.destroyForcibly().waitFor())
                    .as("it was still running")
                    .isNotZero();
            for (JsonNode run : commands.json("list").rows()) {
                assertThat(commands.json("backward", run.get("name").asText(), "--by", "bucket").column("rank").stream()
                                .distinct())
                        .hasSize(run.get("captures").asInt());
            }
        }
        assertThat(entries(scratch)).isPositive();

        assertThat(commands.json("import", job).column("status")).hasSize(6).contains("cached", "imported");
        assertThat(List.of(
                        entries(scratch),
                        entries(captures),
                        commands.json("list").rows().size()))
                .containsExactly(0, 6, 1);
    }

    @Test
    void twoProcessesImportWhileTheWindowsQueriesRead() throws Exception {
        commands.run("import", Commands.SAMPLE);
        List<Process> importers = List.of(
                quiet(commands.process(List.of(), "import", job)).start(),
                quiet(commands.process(List.of(), "import", job, Commands.SAMPLE))
                        .start());
        int reads = 0;
        try (Workspace workspace = new Workspace(commands.workspace)) {
            for (; importers.stream().anyMatch(Process::isAlive); reads++) {
                workspace
                        .runs()
                        .forEach(run -> run.members()
                                .forEach(member -> assertThat(new CaptureTimeline(member.open()).lanes)
                                        .isNotEmpty()));
                Thread.sleep(100);
            }
        }

        assertThat(reads).isGreaterThan(1);
        assertThat(importers).map(Process::exitValue).containsOnly(0);
        assertThat(commands.json("list").column("captures")).containsExactly("6", "4");
        assertThat(List.of(entries(commands.workspace.resolve("tmp")), entries(commands.workspace.resolve("captures"))))
                .containsExactly(0, 10);
    }

    @Test
    void anInterruptCleansUpAndAProgressBarShowsTheRate() throws Exception {
        Path err = folder.resolve("err");
        ProcessBuilder onTerminal = commands.process(List.of(), "import", endlessTrace());
        onTerminal
                .command()
                .addAll(
                        0,
                        List.of(
                                "python3",
                                "-c",
                                "import os, pty, sys; sys.exit(os.waitstatus_to_exitcode(pty.spawn(sys.argv[1:])))"));
        Process process = onTerminal.redirectOutput(err.toFile()).start();
        while (process.isAlive()
                && (entries(commands.workspace.resolve("tmp")) == 0
                        || !Files.readString(err).contains("MB/"))) {
            Thread.sleep(1);
        }

        process.children().forEach(ProcessHandle::destroy);

        assertThat(process.waitFor()).isNotZero();
        assertThat(Files.readString(err)).contains("Importing", "Cancelled");
        assertThat(entries(commands.workspace.resolve("tmp"))).isZero();
    }

    @Test
    void aFailedWriteToStandardOutputIsAnError() throws Exception {
        Commands.Result result = Commands.finish(
                commands.process(List.of(), "steps", Commands.SAMPLE).redirectOutput(new File("/dev/full")));

        assertThat(result.status()).isEqualTo(1);
        assertThat(result.err()).contains("Standard output cannot be written");
    }

    @Test
    void aPipeGetsUtf8EvenIfTheUserHasSetTheTerminalsEncoding() throws Exception {
        Commands.Result result = Commands.finish(
                commands.process(List.of("-Dsun.stdout.encoding=GBK"), "steps", Commands.SAMPLE, "--language", "zh"));

        assertThat(result.out()).contains("计算");
    }

    @Test
    void inputsPastTheLimitsAreRefusedUnderASmallHeap() throws Exception {
        String event = "{\"ph\":\"X\",\"name\":\"%s\",\"pid\":1,\"tid\":%d,\"ts\":%d,\"dur\":%d}";
        Path hostile = Files.createDirectory(folder.resolve("hostile"));
        writeTrace(hostile.resolve("1-lanes.json"), 250_000, index -> event.formatted("a", index, 1, 1));
        writeTrace(
                hostile.resolve("2-nesting.json"),
                20_000,
                index -> event.formatted("a", 1, index, 100_000 - 2 * index));
        writeTrace(
                hostile.resolve("3-string.json"), 2, index -> event.formatted("a".repeat(index * 40_000_000), 1, 1, 1));
        try (OutputStream bomb =
                new GZIPOutputStream(Files.newOutputStream(hostile.resolve("4-bomb.pt.trace.json.gz")))) {
            bomb.write(("[" + " ".repeat(120_000_000)).getBytes(UTF_8));
        }

        Commands.Result result = Commands.finish(
                commands.process(List.of("-Xmx160m"), "import", hostile, "--jobs", "1", "--format", "json"));

        assertThat(result.status()).isEqualTo(1);
        assertThat(result.column("message"))
                .satisfiesExactly(
                        message -> assertThat(message).contains("more than 200,000 lanes"),
                        message -> assertThat(message).contains("more than 10,000 slices open at once"),
                        message -> assertThat(message).contains("limit for one event"),
                        message -> assertThat(message).contains("more than 300 times"));
    }

    @Test
    void aDiskThatTakesNoMoreGetsAClearErrorAndLeavesNothing() throws Exception {
        Path trace = folder.resolve("large.json");
        writeTrace(trace, 150_000, index -> "{\"ph\":\"X\",\"name\":\"a\",\"ts\":%d,\"dur\":1}".formatted(index));
        ProcessBuilder limited = commands.process(List.of(), "import", trace);
        // Writes past this size fail as they do on a full disk.
        limited.command().addAll(0, List.of("bash", "-c", "ulimit -f 3000; exec \"$@\"", "-"));

        Commands.Result result = Commands.finish(limited);

        assertThat(result.status()).isEqualTo(1);
        assertThat(result.err())
                .contains(commands.workspace + " cannot be written", "Free some space")
                .doesNotContain("\tat ");
        assertThat(entries(commands.workspace.resolve("tmp")) + entries(commands.workspace.resolve("captures")))
                .isZero();
    }

    @Test
    void whatMayNotBeReadOrWrittenIsNamed() throws Exception {
        Path locked = folder.resolve("locked");
        DdpJob.shipped()
                .withRanks(2)
                .withSteps(1)
                .withExport(dev.ridgeline.samples.Export.DB)
                .writeTo(locked);
        Files.createDirectory(locked.resolve("private"), PosixFilePermissions.asFileAttribute(Set.of()));
        new ProcessBuilder("chmod", "-R", "a-w", locked.toString()).start().waitFor();

        Commands.Result imported = Commands.finish(unprivileged("import", locked));
        new ProcessBuilder("chmod", "-R", "a-w", commands.workspace.toString())
                .start()
                .waitFor();
        Commands.Result read = Commands.finish(unprivileged("steps", locked));
        Commands.Result refused = Commands.finish(unprivileged("import", Commands.SAMPLE));
        new ProcessBuilder("chmod", "-R", "u+rwx", folder.toString()).start().waitFor();

        assertThat(List.of(imported.status(), read.status(), refused.status()))
                .as(imported.err() + read.err())
                .containsExactly(0, 0, 1);
        assertThat(imported.err()).contains("private was not searched");
        assertThat(refused.err()).contains(commands.workspace + " cannot be written", "--workspace");
    }

    /** Root ignores permissions unless it gives that power up. */
    private ProcessBuilder unprivileged(Object... arguments) {
        ProcessBuilder builder = commands.process(List.of(), arguments);
        if (System.getProperty("user.name").equals("root")) {
            builder.command()
                    .addAll(0, List.of("setpriv", "--bounding-set=-dac_override,-dac_read_search", "--inh-caps=-all"));
        }
        return builder;
    }

    /** Gzip members can be repeated, and so can a trace's arrays: gigabytes for the price of one. */
    private Path endlessTrace() throws IOException {
        Path piece = folder.resolve("piece.json");
        writeTrace(piece, 20_000, index -> "{\"ph\":\"X\",\"name\":\"a\",\"ts\":%d,\"dur\":0}".formatted(index));
        ByteArrayOutputStream member = new ByteArrayOutputStream();
        try (OutputStream packed = new GZIPOutputStream(member)) {
            Files.copy(piece, packed);
        }
        Path trace = folder.resolve("long.pt.trace.json.gz");
        try (OutputStream out = Files.newOutputStream(trace)) {
            for (int copy = 0; copy < 2_000; copy++) {
                member.writeTo(out);
            }
        }
        return trace;
    }

    private static void writeTrace(Path file, int events, IntFunction<String> event) throws IOException {
        Files.writeString(file, IntStream.range(0, events).mapToObj(event).collect(Collectors.joining(",", "[", "]")));
    }

    private static ProcessBuilder quiet(ProcessBuilder builder) {
        return builder.redirectOutput(ProcessBuilder.Redirect.DISCARD).redirectError(ProcessBuilder.Redirect.DISCARD);
    }

    private static int entries(Path folder) {
        return requireNonNullElse(folder.toFile().list(), new String[0]).length;
    }
}
