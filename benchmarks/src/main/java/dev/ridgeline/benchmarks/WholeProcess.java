package dev.ridgeline.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.ridgeline.model.SmallJson;
import dev.ridgeline.model.Units;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/** Compares whole commands. The things compared run in turn, so that both meet the same weather. */
final class WholeProcess {
    private interface Job {
        Processes.Run run() throws IOException;
    }

    private final Processes processes;
    private final int repeats;

    WholeProcess(Processes processes, int repeats) {
        this.processes = processes;
        this.repeats = repeats;
    }

    void againstFloor(Path capture) throws IOException {
        Path trace = largestFile(capture);
        List<Processes.Run> runs = inTurn(
                repeats,
                () -> processes.floor(trace),
                () -> processes.freshImport(capture),
                () -> processes.ridgeline("backward", capture));
        double floor = runs.get(0).seconds();
        Figures.heading("%s: %s of JSON, %d slices", capture, Units.bytes(Files.size(trace)), slices(runs.get(1)));
        Figures.show("floor", floor, "s");
        Figures.show("import", runs.get(1).seconds(), "s");
        Figures.judge("import / floor", runs.get(1).seconds() / floor, "", 2.5);
        Figures.judge("peak resident memory", runs.get(1).megabytes(), "MB", 600);
        Figures.judge(
                "workspace / JSON",
                100.0 * (double) PathUtils.sizeOf(processes.workspace()) / (double) Files.size(trace),
                "%",
                35);
        Figures.judge("backward, already imported / floor", runs.get(2).seconds() / floor, "", 0.6);
    }

    void tenfold(Path small, Path large) throws IOException {
        List<Processes.Run> runs =
                inTurn(Math.min(2, repeats), () -> processes.freshImport(small), () -> processes.freshImport(large));
        Figures.heading(
                "%s against %s",
                Units.bytes(Files.size(largestFile(large))), Units.bytes(Files.size(largestFile(small))));
        Figures.show("import of the larger", runs.get(1).seconds(), "s");
        Figures.judge("larger / smaller", runs.get(1).seconds() / runs.get(0).seconds(), "", 12);
        Figures.judge("peak resident memory", runs.get(1).megabytes(), "MB", 1500);
    }

    void databaseAgainstText(Path text, Path database) throws IOException {
        List<Processes.Run> runs =
                inTurn(repeats, () -> processes.freshImport(text), () -> processes.freshImport(database));
        double textNs = runs.get(0).seconds() * 1e9 / (double) slices(runs.get(0));
        double databaseNs = runs.get(1).seconds() * 1e9 / (double) slices(runs.get(1));
        Figures.heading("One synthetic job in both exports");
        Figures.show("text, per slice", textNs, "ns");
        Figures.show("database, per slice", databaseNs, "ns");
        Figures.judge("database / text", databaseNs / textNs, "", 1);
        Figures.show("peak resident memory of the database's", runs.get(1).megabytes(), "MB");
    }

    void ranks(Path few, Path many) throws IOException {
        List<Processes.Run> runs = inTurn(
                Math.min(3, repeats),
                () -> processes.freshImport(few),
                () -> processes.freshImport(many),
                () -> processes.ridgeline("steps", many));
        Figures.heading("1,000 small synthetic ranks against 100");
        Figures.show("import of 1,000", runs.get(1).seconds(), "s");
        Figures.judge("1,000 / 100", runs.get(1).seconds() / runs.get(0).seconds(), "", 12);
        Figures.show("peak resident memory", runs.get(1).megabytes(), "MB");
        Figures.show("steps of 1,000, already imported", runs.get(2).seconds(), "s");
    }

    private static List<Processes.Run> inTurn(int rounds, Job... jobs) throws IOException {
        List<Processes.Run> best = new ArrayList<>();
        for (Job job : jobs) {
            best.add(job.run());
        }
        for (int turn = jobs.length; turn < rounds * jobs.length; turn++) {
            int job = turn % jobs.length;
            best.set(job, best.get(job).best(jobs[job].run()));
        }
        return best;
    }

    private static long slices(Processes.Run imported) {
        return SmallJson.parse(imported.output().getBytes(UTF_8)).get("rows").elements().stream()
                .mapToLong(row -> requireNonNull(row.get("slices").number()))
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
