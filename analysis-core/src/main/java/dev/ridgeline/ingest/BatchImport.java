package dev.ridgeline.ingest;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.analysis.RunNotes;
import dev.ridgeline.analysis.clocks.ClockAlignment;
import dev.ridgeline.model.Note;
import dev.ridgeline.model.Progress;
import dev.ridgeline.model.Rows;
import dev.ridgeline.model.Units;
import dev.ridgeline.result.CaptureImport;
import dev.ridgeline.result.Report;
import dev.ridgeline.result.RidgelineException;
import dev.ridgeline.result.Warning;
import dev.ridgeline.store.Workspace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Imports all that some paths lead to, several captures at once. */
public final class BatchImport {
    private final Workspace workspace;
    private final BatchSettings settings;
    private final BatchWatcher watcher;
    private final Set<String> changedRuns = ConcurrentHashMap.newKeySet();

    public BatchImport(Workspace workspace, BatchSettings settings, BatchWatcher watcher) {
        this.workspace = workspace;
        this.settings = settings;
        this.watcher = watcher;
    }

    public Report<CaptureImport> run(List<Path> paths) {
        workspace.tidy();
        Progress cancellable = bytes -> watcher.checkCancelled();
        try (ArchiveSearch archives = new ArchiveSearch(workspace, settings, cancellable)) {
            BatchPlan plan = new BatchPlan(workspace, archives, cancellable);
            plan.plan(paths, settings.name());
            if (plan.items.isEmpty()
                    && plan.failures.stream()
                            .allMatch(failure -> failure.format().equals("unknown"))) {
                throw new RidgelineException(
                        plan.failures.stream().map(Outcome::message).collect(Collectors.joining(" ")));
            }
            List<Outcome> outcomes;
            try {
                outcomes = importAll(plan.items.stream()
                        .filter(item -> settings.mayWant(item.source()))
                        .toList());
            } finally {
                // What came in before a cancel stays, and needs its clocks too.
                changedRuns.forEach(run -> ClockAlignment.update(workspace, run));
            }
            if (outcomes.isEmpty() && plan.failures.isEmpty()) {
                List<Integer> ranks = plan.items.stream()
                        .map(item -> item.source().facts().rank)
                        .filter(Objects::nonNull)
                        .distinct()
                        .sorted()
                        .toList();
                List<String> roles = plan.items.stream()
                        .map(item -> item.source().role())
                        .filter(Objects::nonNull)
                        .distinct()
                        .sorted()
                        .toList();
                throw new RidgelineException(
                        "No capture has the chosen rank and role; the ranks found are %s, and the roles %s."
                                .formatted(Units.ranges(ranks), roles.isEmpty() ? "none" : String.join(", ", roles)));
            }
            plan.failures.forEach(watcher.finished());
            return new Rows<>(
                    Stream.<CaptureImport>concat(outcomes.stream(), plan.failures.stream())
                            .toList(),
                    warnings(plan.notes, outcomes));
        }
    }

    private List<Outcome> importAll(List<BatchPlan.Item> planned) {
        List<BatchPlan.Item> items = planned.stream()
                .map(item -> new BatchPlan.Item(
                        SourceImport.chooseExport(item.source(), settings, workspace), item.job(), item.target()))
                .toList();
        items.forEach(item ->
                watcher.planned().accept(item.source().location(), item.source().sizeBytes()));
        watcher.started()
                .accept(
                        items.size(),
                        items.stream()
                                .mapToLong(item -> item.source().sizeBytes())
                                .sum());
        ExecutorService pool = Executors.newFixedThreadPool(
                Math.max(1, Math.min(settings.threads(), items.size())), work -> new Thread(work, "ridgeline-import"));
        try {
            List<CompletableFuture<List<Outcome>>> running = items.stream()
                    .map(item -> CompletableFuture.supplyAsync(() -> importOne(item), pool))
                    .toList();
            // All of them end before this returns, cancelled or not, so that none outlives the unpacked archives.
            CompletableFuture.allOf(running.toArray(CompletableFuture<?>[]::new))
                    .join();
            Map<Integer, List<Outcome>> byJob = new TreeMap<>();
            for (int index = 0; index < items.size(); index++) {
                byJob.computeIfAbsent(items.get(index).job(), unseen -> new ArrayList<>())
                        .addAll(running.get(index).join());
            }
            Comparator<Outcome> byRank =
                    Comparator.comparingInt(outcome -> requireNonNullElse(outcome.rank(), Integer.MAX_VALUE));
            return byJob.values().stream()
                    .flatMap(outcomes -> outcomes.stream().sorted(byRank))
                    .toList();
        } catch (CompletionException stopped) {
            throw stopped.getCause() instanceof RuntimeException cause ? cause : stopped;
        } finally {
            pool.shutdown();
        }
    }

    /** Progress always adds up to the source's size, whether it was read once, twice or not at all. */
    private List<Outcome> importOne(BatchPlan.Item item) {
        watcher.checkCancelled();
        Path location = item.source().location();
        AtomicLong unreported = new AtomicLong(item.source().sizeBytes());
        Progress progress = bytes -> {
            watcher.checkCancelled();
            watcher.advanced()
                    .accept(location, Math.min(bytes, unreported.getAndUpdate(left -> Math.max(0, left - bytes))));
        };
        List<Outcome> outcomes = new SourceImport(workspace, settings, item.target(), progress).run(item.source());
        watcher.advanced().accept(location, unreported.getAndSet(0));
        outcomes.stream().map(Outcome::run).filter(Objects::nonNull).forEach(changedRuns::add);
        outcomes.forEach(watcher.finished());
        return outcomes;
    }

    private static List<Warning> warnings(List<Note> ofSearch, List<Outcome> outcomes) {
        Map<String, RunNotes> byRun = new LinkedHashMap<>();
        for (Outcome outcome : outcomes) {
            String run = outcome.run();
            if (run != null) {
                byRun.computeIfAbsent(run, unseen -> new RunNotes()).add(outcome.title(), outcome.notes());
            }
        }
        List<Warning> warnings = new ArrayList<>(ofSearch);
        byRun.forEach((run, notes) -> warnings.addAll(notes.warnings(run)));
        return warnings;
    }
}
