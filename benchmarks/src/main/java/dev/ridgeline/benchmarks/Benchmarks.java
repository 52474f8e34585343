package dev.ridgeline.benchmarks;

import dev.ridgeline.samples.Export;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The benchmark's command line. */
@Command(name = "benchmarks/run", description = "Measures Ridgeline's speed and memory, and prints ratios.")
public final class Benchmarks implements Callable<Integer> {
    enum Part {
        IMPORT,
        START,
        TENFOLD,
        DATABASE,
        RANKS,
        GROUPS,
        REPLAY,
        MEMORY,
        GROWTH,
        QUERIES,
        SQL,
        WINDOW,
        LOOPS
    }

    @Option(names = "--help", usageHelp = true, description = "Show this help.")
    boolean help;

    @Option(
            names = "--only",
            split = ",",
            paramLabel = "PART",
            description = "Any of ${COMPLETION-CANDIDATES}. Default: all.")
    List<Part> parts = new ArrayList<>();

    @Option(
            names = "--capture",
            paramLabel = "DIR",
            description = "A text capture of about 1 GB, measured beside the synthetic one.")
    @Nullable
    Path capture;

    @Option(
            names = "--tenfold",
            paramLabel = "DIR",
            description = "One ten times as large as --capture. Default: a synthetic pair.")
    @Nullable
    Path tenfold;

    @Option(
            names = "--small",
            paramLabel = "DIR",
            description = "A small capture, for the cost of a short command. Default: the shipped sample.")
    Path small = ProcessRunner.HOME.resolve("samples/captures/synthetic-ddp");

    @Option(names = "--repeats", description = "Runs of each process; the best counts. Default: 5.")
    int repeats = 5;

    @Option(
            names = "--folder",
            paramLabel = "DIR",
            description = "Where inputs are generated and kept; up to 25 GB. Default: benchmarks/target/data.")
    Path folder = ProcessRunner.HOME.resolve("benchmarks/target/data");

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Benchmarks())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(arguments));
    }

    @Override
    public Integer call() throws IOException, RunnerException {
        SyntheticInputs inputs = new SyntheticInputs(folder);
        ProcessRunner processes = new ProcessRunner(inputs.workspace());
        CommandBenchmark whole = new CommandBenchmark(processes, Math.max(1, repeats));
        ResultPrinter.heading(
                "%d cores, %s, Java %s",
                Runtime.getRuntime().availableProcessors(), System.getProperty("os.arch"), Runtime.version());
        for (Part part : parts.isEmpty() ? List.of(Part.values()) : parts) {
            switch (part) {
                case IMPORT -> {
                    if (capture != null) {
                        whole.againstFloor(capture, 1);
                    }
                    whole.againstFloor(inputs.variedJob(Export.TEXT), 1.5);
                }
                case START -> whole.shortCommand(capture != null ? capture : inputs.variedJob(Export.TEXT), small);
                case TENFOLD -> {
                    if (capture != null && tenfold != null) {
                        whole.tenfold(capture, tenfold);
                    } else {
                        whole.tenfold(inputs.nestedTrace(6_000_000), inputs.nestedTrace(60_000_000));
                    }
                }
                case DATABASE -> whole.databaseAgainstText(inputs.variedJob(Export.TEXT), inputs.variedJob(Export.DB));
                case RANKS -> whole.ranks(inputs.smallRanks(100), inputs.smallRanks(1000));
                case GROUPS -> whole.groups(inputs.parallelRanks(100), inputs.parallelRanks(1000));
                case REPLAY ->
                    new ReplayBenchmark(processes)
                            .measure(inputs.oneLongStep(), inputs.parallelRanks(100), inputs.parallelRanks(1000));
                case MEMORY -> {
                    whole.memory(inputs.memoryTables(130), inputs.memoryTables(1300));
                    MemoryViewBenchmark.measure(processes);
                }
                case GROWTH -> whole.growth(inputs);
                case QUERIES ->
                    new TimelineQueryBenchmark(processes)
                            .measure(inputs.nestedTrace(200_000), inputs.nestedTrace(20_000_000));
                case SQL -> whole.sql(inputs.variedJob(Export.TEXT), inputs.nestedTrace(20_000_000));
                case WINDOW ->
                    PanningBenchmark.measure(processes, capture != null ? capture : inputs.variedJob(Export.TEXT));
                case LOOPS ->
                    new Runner(new OptionsBuilder()
                                    .include(ImportLoopsBenchmark.class.getName())
                                    .include(SolverBenchmark.class.getName())
                                    .build())
                            .run();
            }
        }
        processes.emptyWorkspace();
        return 0;
    }
}
