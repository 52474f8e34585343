package dev.ridgeline.benchmarks;

import java.io.File;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/** Runs the launcher and the floor as a user would, and measures each whole process. */
final class ProcessRunner {
    /** @param megabytes the peak resident memory; 0 where the system has no {@code /proc} */
    record Run(double seconds, double processorSeconds, double megabytes, String output) {
        /** The better time, and the worse memory. */
        Run best(Run other) {
            return new Run(
                    Math.min(seconds, other.seconds),
                    Math.min(processorSeconds, other.processorSeconds),
                    Math.max(megabytes, other.megabytes),
                    output);
        }
    }

    static final Path HOME = Path.of(System.getProperty("ridgeline.home", "."));

    private static final Path BUILD = HOME.resolve("app/target/launcher");

    /** A quarter of the usual limit. */
    private static final int OPEN_FILES = 256;

    final Path workspace;

    ProcessRunner(Path workspace) {
        this.workspace = workspace;
    }

    Run floor(Path trace) throws IOException {
        return java(List.of(), JsonScanBaseline.class, trace);
    }

    Run duckDb(Path trace) throws IOException {
        return java(List.of(), DuckDbBaseline.class, trace);
    }

    /** Its time is that of the last of several imports, when Java has nothing left to load or compile. */
    Run warmImport(Path capture) throws IOException {
        return selfTimed(WarmImport.class, capture);
    }

    /** Its time is that from the drop, and not the whole process's. */
    Run firstLanes(Path capture) throws IOException {
        return selfTimed(FirstLanes.class, capture);
    }

    /** With the launcher's options. The program prints its seconds. */
    private Run selfTimed(Class<?> main, Path capture) throws IOException {
        emptyWorkspace();
        Run whole = java(
                List.of(
                        "@" + HOME.resolve("config/jvm.options"),
                        "-XX:+UseParallelGC",
                        "-Xms192m",
                        "-Xmn64m",
                        "-XX:SharedArchiveFile="
                                + BUILD.resolve("classes-" + Runtime.version().feature() + ".jsa"),
                        "--add-opens=java.base/java.nio=ALL-UNNAMED",
                        "-Dridgeline.home=" + HOME),
                main,
                workspace,
                capture);
        return new Run(Double.parseDouble(whole.output), whole.processorSeconds, whole.megabytes, "");
    }

    static boolean hasDisplay() {
        return System.getenv("DISPLAY") != null
                || !System.getProperty("os.name", "").equals("Linux");
    }

    Run freshImport(Path source) throws IOException {
        emptyWorkspace();
        return ridgeline("import", source);
    }

    Run ridgeline(String command, Path source) throws IOException {
        return ridgeline(command, source.toAbsolutePath(), "--format", "json");
    }

    Run ridgeline(String command, Object... arguments) throws IOException {
        return run(Stream.concat(
                        Stream.of(
                                "sh",
                                "-c",
                                "ulimit -n " + OPEN_FILES + " && exec \"$@\"",
                                "sh",
                                HOME.resolve("ridgeline"),
                                "--workspace",
                                workspace,
                                command),
                        Arrays.stream(arguments))
                .map(String::valueOf)
                .toList());
    }

    void emptyWorkspace() throws IOException {
        if (Files.exists(workspace)) {
            PathUtils.deleteDirectory(workspace);
        }
    }

    private Run java(List<String> options, Class<?> main, Path... arguments) throws IOException {
        // The product's jars come first: its class archive is made for them, and DuckDB's native library lies beside
        // them.
        String classPath = (main == JsonScanBaseline.class ? "" : BUILD.resolve("ridgeline.jar") + File.pathSeparator)
                + System.getProperty("java.class.path");
        return run(Stream.of(
                        List.of(Path.of(System.getProperty("java.home"), "bin", "java")),
                        options,
                        List.of("-cp", classPath, main.getName()),
                        List.of(arguments))
                .flatMap(List::stream)
                .map(String::valueOf)
                .toList());
    }

    /** Of all that have ended, from the fields that Linux counts in hundredths of a second. 0 on other systems. */
    private static double childrensProcessorSeconds() throws IOException {
        Path stat = Path.of("/proc/self/stat");
        return !Files.exists(stat)
                ? 0
                : Stream.of(Files.readString(stat)
                                        .replaceFirst("(?s).*\\) ", "")
                                        .split(" "))
                                .skip(13)
                                .limit(2)
                                .mapToDouble(Double::parseDouble)
                                .sum()
                        / 100;
    }

    private Run run(List<String> command) throws IOException {
        Path output = workspace.resolveSibling("output.txt");
        Path errors = workspace.resolveSibling("errors.txt");
        double usedBefore = childrensProcessorSeconds();
        long startNs = System.nanoTime();
        Process process = new ProcessBuilder(command)
                .redirectOutput(output.toFile())
                .redirectError(errors.toFile())
                .start();
        double megabytes = 0;
        try {
            while (!process.waitFor(50, TimeUnit.MILLISECONDS)) {
                megabytes = Math.max(megabytes, peakMegabytes(process));
            }
        } catch (InterruptedException interrupted) {
            process.destroy();
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        }
        double seconds = (double) (System.nanoTime() - startNs) / 1e9;
        if (process.exitValue() != 0) {
            throw new IOException(
                    command + " ended with status " + process.exitValue() + ": " + Files.readString(errors));
        }
        return new Run(seconds, childrensProcessorSeconds() - usedBefore, megabytes, Files.readString(output));
    }

    /** The kernel keeps the high-water mark, so only growth in the last moment is missed. */
    private static double peakMegabytes(Process process) {
        try {
            return Files.readAllLines(Path.of("/proc/" + process.pid() + "/status")).stream()
                    .filter(line -> line.startsWith("VmHWM:"))
                    .mapToDouble(line -> Double.parseDouble(line.replaceAll("\\D", "")) * 1024 / 1e6)
                    .sum();
        } catch (IOException endedOrNotLinux) {
            return 0;
        }
    }
}
