package dev.ridgeline.capture.doubles;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.condition.OS;

/** A toolkit of doubles in a folder of its own. Nothing of it is reachable until its set_env.sh is sourced. */
public final class FakeCann {
    private static final Path HOME = Path.of(System.getProperty("ridgeline.home"));
    private static final Path SOURCES = HOME.resolve("native-capture/src/test/resources/doubles");

    public final Path root;

    public FakeCann(Path folder) {
        Assumptions.assumeTrue(OS.LINUX.isCurrentOs(), "the doubles need Linux, as a target does");
        root = folder.resolve("Ascend/cann");
        write("set_env.sh", """
                export FAKE_CANN='%s' FAKE_SAMPLES='%s' PYTHONDONTWRITEBYTECODE=1 RIDGELINE_GRACE=1
                export ASCEND_HOME_PATH=$FAKE_CANN PYTHONPATH=$FAKE_CANN/python PATH=$FAKE_CANN/bin:/usr/bin:/bin
                echo "Vendors' scripts talk."
                """.formatted(root, HOME.resolve("samples/captures")));
        write("aarch64-linux/ascend_toolkit_install.info", "package_name=Ascend-cann-toolkit\nversion=8.2.RC1\n");
        write("calls.log", "");
        write("python/verl/__init__.py", "");
        write("python/verl/trainer/config/ppo_trainer.yaml", "global_profiler:\n  tool: null\n");
        try (Stream<Path> files = Files.walk(SOURCES)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                assertThat(write(SOURCES.relativize(file).toString(), Files.readString(file))
                                .toFile()
                                .setExecutable(true))
                        .isTrue();
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** @param old whether all but mstx is in libascendcl.so */
    public FakeCann withLibraries(boolean old) throws Exception {
        String parts = old
                ? "cc libascendcl.so runtime.c profiler.c"
                : "cc libacl_rt.so runtime.c; cc libmsprofiler.so profiler.c";
        Process gcc = start("set -e; mkdir lib64; cd c; cc() { gcc -shared -fPIC -o ../lib64/$1 \"${@:2}\"; }; " + parts
                + "; cc libms_tools_ext.so mstx.c");
        assertThat(new String(gcc.getInputStream().readAllBytes(), UTF_8)).isEmpty();
        return this;
    }

    public FakeCann scenario(String name, String text) {
        write("scenario/" + name, text);
        return this;
    }

    public FakeCann exporting(String assignment) throws IOException {
        Files.writeString(root.resolve("set_env.sh"), "export " + assignment + "\n", StandardOpenOption.APPEND);
        return this;
    }

    /** In the toolkit's folder and environment. */
    public Process start(String script) throws IOException {
        return new ProcessBuilder("bash", "-c", "source ./set_env.sh >/dev/null; " + script)
                .directory(root.toFile())
                .redirectErrorStream(true)
                .start();
    }

    /** What the doubles were asked, in order. */
    public List<String> calls() {
        try {
            return Files.readAllLines(root.resolve("calls.log"));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** The command lines of all processes that name this toolkit, and so of every guard, profiler and job. */
    public List<String> running() {
        return ProcessHandle.allProcesses()
                .flatMap(process -> process.info().commandLine().stream())
                .filter(line -> line.contains(root.toString()))
                .toList();
    }

    public Path write(String path, String text) {
        try {
            Files.createDirectories(root.resolve(path).getParent());
            return Files.writeString(root.resolve(path), text);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** The limit only keeps a broken test from hanging. */
    public static void await(String what, BooleanSupplier happened) {
        for (long deadline = System.nanoTime() + 60_000_000_000L;
                !happened.getAsBoolean();
                LockSupport.parkNanos(20_000_000)) {
            assertThat(System.nanoTime()).as("waiting until " + what).isLessThan(deadline);
        }
    }
}
