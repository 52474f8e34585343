package dev.ridgeline.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ridgeline.io.SmallJsonFiles;
import dev.ridgeline.text.Units;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.io.function.IOFunction;

/** Compares whole commands. The things compared run in turn, so that both meet the same weather. */
final class CommandBenchmark {
    private interface Job {
        ProcessRunner.Run run() throws IOException;
    }

    private final ProcessRunner processes;
    private final int repeats;

    CommandBenchmark(ProcessRunner processes, int repeats) {
        this.processes = processes;
        this.repeats = repeats;
    }

    void againstFloor(Path capture, double mostFloors) throws IOException {
        Path trace = largestFile(capture);
        List<ProcessRunner.Run> runs = inTurn(
                repeats,
                () -> processes.floor(trace),
                () -> processes.freshImport(capture),
                () -> processes.ridgeline("backward", capture),
                () -> processes.duckDb(trace),
                () -> processes.warmImport(capture));
        double floor = runs.get(0).seconds();
        ResultPrinter.heading(
                "%s: %s of JSON, %d slices", capture, Units.bytes(Files.size(trace)), slices(runs.get(1)));
        ResultPrinter.show("floor", floor, "s");
        ResultPrinter.show("import", runs.get(1).seconds(), "s");
        ResultPrinter.showWithLimit("import / floor", runs.get(1).seconds() / floor, "", mostFloors);
        ResultPrinter.show("  again in a running process / floor", runs.get(4).seconds() / floor, "");
        ResultPrinter.show("DuckDB's read_json / floor", runs.get(3).seconds() / floor, "");
        ResultPrinter.show("  its peak resident memory", runs.get(3).megabytes(), "MB");
        ResultPrinter.showWithLimit("peak resident memory", runs.get(1).megabytes(), "MB", 400);
        ResultPrinter.showWithLimit(
                "workspace / JSON",
                100.0 * (double) PathUtils.sizeOf(processes.workspace) / (double) Files.size(trace),
                "%",
                35);
        ResultPrinter.showWithLimit(
                "backward, already imported / floor", runs.get(2).seconds() / floor, "", 0.6);
        if (ProcessRunner.hasDisplay()) {
            ResultPrinter.showWithLimit(
                    "first lanes on screen / floor",
                    inTurn(repeats, () -> processes.firstLanes(capture)).get(0).seconds() / floor,
                    "",
                    0.5);
        }
    }

    void shortCommand(Path gigabyte, Path small) throws IOException {
        List<ProcessRunner.Run> runs = inTurn(
                repeats,
                () -> processes.floor(largestFile(gigabyte)),
                () -> {
                    processes.emptyWorkspace();
                    return processes.ridgeline("findings", small);
                },
                () -> processes.ridgeline("findings", small));
        ResultPrinter.heading("Processor time of findings on %s, against the floor's", small);
        ResultPrinter.show("floor of 1 GB", runs.get(0).processorSeconds(), "s");
        ResultPrinter.showWithLimit(
                "with the import / floor",
                runs.get(1).processorSeconds() / runs.get(0).processorSeconds(),
                "",
                0.7);
        ResultPrinter.showWithLimit(
                "already imported / floor",
                runs.get(2).processorSeconds() / runs.get(0).processorSeconds(),
                "",
                0.35);
    }

    void tenfold(Path small, Path large) throws IOException {
        List<ProcessRunner.Run> runs =
                inTurn(Math.min(2, repeats), () -> processes.freshImport(small), () -> processes.freshImport(large));
        ResultPrinter.heading(
                "%s against %s",
                Units.bytes(Files.size(largestFile(large))), Units.bytes(Files.size(largestFile(small))));
        ResultPrinter.show("import of the larger", runs.get(1).seconds(), "s");
        ResultPrinter.showWithLimit(
                "larger / smaller", runs.get(1).seconds() / runs.get(0).seconds(), "", 12);
        ResultPrinter.showWithLimit("peak resident memory", runs.get(1).megabytes(), "MB", 1500);
    }

    void databaseAgainstText(Path text, Path database) throws IOException {
        List<ProcessRunner.Run> runs =
                inTurn(repeats, () -> processes.freshImport(text), () -> processes.freshImport(database));
        double textNs = runs.get(0).seconds() * 1e9 / (double) slices(runs.get(0));
        double databaseNs = runs.get(1).seconds() * 1e9 / (double) slices(runs.get(1));
        ResultPrinter.heading("One synthetic job in both exports");
        ResultPrinter.show("text, per slice", textNs, "ns");
        ResultPrinter.show("database, per slice", databaseNs, "ns");
        ResultPrinter.showWithLimit("database / text", databaseNs / textNs, "", 0.8);
        ResultPrinter.showWithLimit(
                "peak resident memory of the database's", runs.get(1).megabytes(), "MB", 400);
    }

    void ranks(Path few, Path many) throws IOException {
        List<ProcessRunner.Run> runs = inTurn(
                Math.min(3, repeats),
                () -> processes.freshImport(few),
                () -> processes.freshImport(many),
                () -> processes.ridgeline("steps", many));
        ResultPrinter.heading("1,000 small synthetic ranks against 100");
        ResultPrinter.show("import of 1,000", runs.get(1).seconds(), "s");
        ResultPrinter.showWithLimit(
                "1,000 / 100", runs.get(1).seconds() / runs.get(0).seconds(), "", 12);
        ResultPrinter.show("peak resident memory", runs.get(1).megabytes(), "MB");
        ResultPrinter.show("steps of 1,000, already imported", runs.get(2).seconds(), "s");
    }

    void groups(Path few, Path many) throws IOException {
        processes.freshImport(few);
        processes.ridgeline("import", many);
        ResultPrinter.heading("1,000 imported ranks of a synthetic parallel job against 100");
        for (String command : List.of("groups", "findings")) {
            List<ProcessRunner.Run> runs = inTurn(
                    Math.min(3, repeats),
                    () -> processes.ridgeline(command, few),
                    () -> processes.ridgeline(command, many));
            ResultPrinter.show(command + " of 1,000", runs.get(1).seconds(), "s");
            ResultPrinter.showWithLimit(
                    "  1,000 / 100", runs.get(1).seconds() / runs.get(0).seconds(), "", 12);
            ResultPrinter.showWithLimit("  peak resident memory", runs.get(1).megabytes(), "MB", 1000);
        }
    }

    void sql(Path gigabyte, Path manySlices) throws IOException {
        processes.freshImport(manySlices);
        String totals =
                "SELECT name, count(*), sum(duration_ns) AS total_ns FROM slices %s GROUP BY name ORDER BY total_ns DESC";
        List<ProcessRunner.Run> runs = inTurn(
                repeats,
                () -> processes.floor(largestFile(gigabyte)),
                () -> processes.ridgeline("query", manySlices, "--sql", totals.formatted("")),
                () -> processes.ridgeline("query", manySlices, "--sql", totals.formatted("WHERE start_ns < 1000000")));
        ResultPrinter.heading("SQL over 20 million imported slices");
        ResultPrinter.show("floor of 1 GB", runs.get(0).seconds(), "s");
        ResultPrinter.showWithLimit(
                "totals by name / floor", runs.get(1).seconds() / runs.get(0).seconds(), "", 1);
        ResultPrinter.showWithLimit("peak resident memory", runs.get(1).megabytes(), "MB", 1000);
        ResultPrinter.show(
                "the same for the first millisecond / floor",
                runs.get(2).seconds() / runs.get(0).seconds(),
                "");
    }

    /** Leaves the larger in the workspace. */
    void memory(Path small, Path large) throws IOException {
        List<ProcessRunner.Run> runs = inTurn(
                Math.min(2, repeats),
                () -> processes.freshImport(small),
                () -> processes.freshImport(large),
                () -> processes.ridgeline("memory", large, "--by", "op"));
        ResultPrinter.heading(
                "Synthetic memory tables: %s of blocks, %s in all",
                Units.bytes(Files.size(largestFile(large))), Units.bytes(PathUtils.sizeOf(large)));
        ResultPrinter.show("import", runs.get(1).seconds(), "s");
        ResultPrinter.showWithLimit(
                "  against a tenth", runs.get(1).seconds() / runs.get(0).seconds(), "", 12);
        ResultPrinter.showWithLimit("  peak resident memory", runs.get(1).megabytes(), "MB", 600);
        ResultPrinter.show(
                "memory --by op / import", runs.get(2).seconds() / runs.get(1).seconds(), "");
        ResultPrinter.show("  peak resident memory", runs.get(2).megabytes(), "MB");
    }

    /** Each input is ten times the one before it on one axis, so linear growth stays below ten. */
    void growth(SyntheticInputs inputs) throws IOException {
        Path few = inputs.manySteps(2_000);
        Path many = inputs.manySteps(20_000);
        ResultPrinter.heading("Growth: ten times the steps, result rows, gradients or crossing slices");
        List<ProcessRunner.Run> steps = inTurn(
                Math.min(2, repeats),
                () -> processes.freshImport(few),
                () -> processes.ridgeline("findings", few),
                () -> processes.freshImport(many),
                () -> processes.ridgeline("findings", many));
        showGrowth("findings on 20,000 steps", steps.get(1), steps.get(3));
        ResultPrinter.showWithLimit(
                "  findings / import", steps.get(3).seconds() / steps.get(2).seconds(), "", 1);
        compareSizes(
                "ops on 100,000 cases",
                inputs.opResults(10_000),
                inputs.opResults(100_000),
                file -> processes.ridgeline("ops", file));
        compareSizes(
                "fusion on 1,000,000 gradients",
                inputs.gradients(100_000),
                inputs.gradients(1_000_000),
                file -> processes.ridgeline("fusion", "--gradients", file, "--target", "ddp"));
        compareSizes(
                "export of 200,000 crossing slices",
                inputs.crossingSlices(20_000),
                inputs.crossingSlices(200_000),
                trace -> processes.ridgeline("export", trace, "--format", "json"));
    }

    private void compareSizes(String what, Path small, Path large, IOFunction<Path, ProcessRunner.Run> command)
            throws IOException {
        List<ProcessRunner.Run> runs =
                inTurn(Math.min(3, repeats), () -> command.apply(small), () -> command.apply(large));
        showGrowth(what, runs.get(0), runs.get(1));
    }

    private static void showGrowth(String what, ProcessRunner.Run small, ProcessRunner.Run large) {
        ResultPrinter.show(what, large.seconds(), "s");
        ResultPrinter.showWithLimit("  against a tenth", large.seconds() / small.seconds(), "", 10);
        ResultPrinter.show("  peak resident memory", large.megabytes(), "MB");
    }

    private static List<ProcessRunner.Run> inTurn(int rounds, Job... jobs) throws IOException {
        List<ProcessRunner.Run> best = new ArrayList<>();
        for (Job job : jobs) {
            best.add(job.run());
        }
        for (int turn = jobs.length; turn < rounds * jobs.length; turn++) {
            int job = turn % jobs.length;
            best.set(job, best.get(job).best(jobs[job].run()));
        }
        return best;
    }

    private static long slices(ProcessRunner.Run imported) {
        return SmallJsonFiles.parse(imported.output().getBytes(UTF_8))
                .get("rows")
                .valueStream()
                .mapToLong(row -> row.path("slices").asLong())
                .sum();
    }

    private static Path largestFile(Path capture) throws IOException {
        try (Stream<Path> files = Files.walk(capture)) {
            return files.filter(Files::isRegularFile)
                    .max(Comparator.comparingLong(file -> file.toFile().length()))
                    .orElseThrow();
        }
    }
}
