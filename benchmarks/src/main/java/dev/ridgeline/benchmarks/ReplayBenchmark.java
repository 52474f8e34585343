package dev.ridgeline.benchmarks;

import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.store.Workspace;
import dev.ridgeline.whatif.Change;
import dev.ridgeline.whatif.Prediction;
import dev.ridgeline.whatif.WhatIf;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.IntStream;

/** Builds graphs and replays them, in this process. */
final class ReplayBenchmark {
    private static final int REPEATS = 3;
    private static final Change CHANGE = Change.of(new Change.Scaling("MatMul*", 0.5, Set.of()))
            .and(Change.ofLinkSpeed(2))
            .and(Change.of(Change.Removal.NO_STRAGGLER));

    /** Seconds. The first replay also finds the names and the peers. */
    private record Times(long slices, int nodes, double graph, double firstReplay, double replay) {}

    private final ProcessRunner processes;

    ReplayBenchmark(ProcessRunner processes) {
        this.processes = processes;
    }

    void measure(Path longStep, Path fewRanks, Path manyRanks) throws IOException {
        Times step = timesOf(longStep);
        ResultPrinter.heading("One synthetic step of %d slices, as a graph of %d nodes", step.slices, step.nodes);
        ResultPrinter.show("graph", step.graph, "s");
        ResultPrinter.showWithLimit("first replay", step.firstReplay, "s", 1);
        ResultPrinter.showWithLimit("later replays", step.replay, "s", 1);
        ResultPrinter.show("later replays / graph", step.replay / step.graph, "");
        Times few = timesOf(fewRanks);
        Times many = timesOf(manyRanks);
        ResultPrinter.heading(
                "1,000 ranks of a synthetic parallel job against 100: %d nodes against %d", many.nodes, few.nodes);
        ResultPrinter.show("graph of 1,000", many.graph, "s");
        ResultPrinter.showWithLimit("  1,000 / 100", many.graph / few.graph, "", 12);
        ResultPrinter.show("replay of 1,000", many.replay, "s");
        ResultPrinter.showWithLimit("  1,000 / 100", many.replay / few.replay, "", 12);
    }

    private Times timesOf(Path job) throws IOException {
        processes.freshImport(job);
        try (Workspace workspace = new Workspace(processes.workspace)) {
            StoredRun run = workspace.runs().get(0);
            double graph = best(() -> WhatIf.of(RunAnalysis.of(run)));
            WhatIf model = WhatIf.of(RunAnalysis.of(run));
            Runnable replay = () -> model.predict(Prediction.CUSTOM, CHANGE);
            return new Times(
                    run.members().stream()
                            .mapToLong(
                                    member -> member.open().manifest().counts().slices())
                            .sum(),
                    model.graph.nodes.size(),
                    graph,
                    secondsOf(replay),
                    best(replay));
        }
    }

    private static double best(Runnable work) {
        return IntStream.range(0, REPEATS)
                .mapToDouble(repeat -> secondsOf(work))
                .min()
                .orElseThrow();
    }

    private static double secondsOf(Runnable work) {
        long startNs = System.nanoTime();
        work.run();
        return (double) (System.nanoTime() - startNs) / 1e9;
    }
}
