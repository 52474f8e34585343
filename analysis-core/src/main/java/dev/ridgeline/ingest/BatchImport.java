package dev.ridgeline.ingest;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.analysis.clocks.ClockAlignment;
import dev.ridgeline.analysis.run.MergedWarnings;
import dev.ridgeline.analysis.run.RepeatedCaptures;
import dev.ridgeline.io.Progress;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.Note;
import dev.ridgeline.model.RowReport;
import dev.ridgeline.model.UserException;
import dev.ridgeline.result.CaptureImport;
import dev.ridgeline.result.Report;
import dev.ridgeline.result.Warning;
import dev.ridgeline.store.Workspace;
import dev.ridgeline.text.Message;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Imports all that some paths lead to, several captures at once. */
public final class BatchImport {
    private final Workspace workspace;
    private final BatchSettings settings;
    private final BatchCallbacks watcher;
    private final Set<String> changedRuns = ConcurrentHashMap.newKeySet();

    public BatchImport(Workspace workspace, BatchSettings settings, BatchCallbacks watcher) {
        this.workspace = workspace;
        this.settings = settings;
        this.watcher = watcher;
    }

    public Report<CaptureImport> run(List<Path> paths) {
        workspace.deleteLeftovers();
        Progress cancellable = bytes -> watcher.checkCancelled();
        try (ArchiveSearch archives = new ArchiveSearch(workspace, settings, cancellable)) {
            ImportPlan plan = new ImportPlan(workspace, archives, cancellable);
            plan.plan(paths, settings.name());
            Optional.ofNullable(settings.watch()).ifPresent(watch -> watch.leaveOutUnfinished(plan));
            if (settings.watch() == null
                    && plan.packs.isEmpty()
                    && plan.items.isEmpty()
                    && plan.failures.stream()
                            .allMatch(failure -> failure.format().equals("unknown"))) {
                throw new UserException(Message.sentences(plan.failures.toArray()));
            }
            List<ImportPlan.PlannedSource> wanted = plan.items.stream()
                    .filter(item -> settings.mayWant(item.source()))
                    .toList();
            EarlierRecordings earlier = new EarlierRecordings(workspace);
            List<ImportResult> results;
            try {
                results = importAll(settings.keepsEarlier() ? earlier.keep(wanted) : wanted);
            } finally {
                // What came in before a cancel stays, and needs its clocks too.
                changedRuns.forEach(run -> ClockAlignment.update(workspace, run));
            }
            results = Lists.concat(
                    results,
                    plan.packs.stream()
                            .flatMap(pack -> pack.finish(workspace).stream())
                            .toList());
            if (settings.watch() == null && results.isEmpty() && plan.failures.isEmpty()) {
                List<Integer> ranks =
                        Lists.distinctSorted(plan.items, item -> item.source().facts().rank);
                List<String> roles =
                        Lists.distinctSorted(plan.items, item -> item.source().role());
                throw new UserException(
                        "import.none_chosen", Message.ranges(ranks), roles.isEmpty() ? Message.word("none") : roles);
            }
            plan.failures.forEach(watcher.finished());
            return new RowReport<>(
                    Lists.concat(results, plan.failures),
                    warnings(Lists.concat(plan.notes, earlier.finish()), results));
        }
    }

    private List<ImportResult> importAll(List<ImportPlan.PlannedSource> planned) {
        List<ImportPlan.PlannedSource> items = planned.stream()
                .map(item -> new ImportPlan.PlannedSource(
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
            List<CompletableFuture<List<ImportResult>>> running = settings.cluster() != null
                    ? startOnCluster(items, settings.cluster(), pool)
                    : items.stream()
                            .map(item -> CompletableFuture.supplyAsync(() -> importOne(item, each -> {}), pool))
                            .toList();
            // All of them end before this returns, cancelled or not, so that none outlives the unpacked archives.
            CompletableFuture.allOf(running.toArray(CompletableFuture<?>[]::new))
                    .join();
            Map<Integer, List<ImportResult>> byJob = new TreeMap<>();
            for (int index = 0; index < items.size(); index++) {
                byJob.computeIfAbsent(items.get(index).job(), unseen -> new ArrayList<>())
                        .addAll(running.get(index).join());
            }
            Comparator<ImportResult> byRank =
                    Comparator.comparingInt(result -> requireNonNullElse(result.rank(), Integer.MAX_VALUE));
            return byJob.values().stream()
                    .flatMap(results -> results.stream().sorted(byRank))
                    .toList();
        } catch (CompletionException stopped) {
            throw stopped.getCause() instanceof RuntimeException cause ? cause : stopped;
        } finally {
            pool.shutdown();
        }
    }

    /** The largest start first, so that none is left to run alone at the end. Each is listed as soon as its task has ended. */
    private List<CompletableFuture<List<ImportResult>>> startOnCluster(
            List<ImportPlan.PlannedSource> items, Supplier<Cluster> cluster, Executor pool) {
        Map<Integer, CompletableFuture<List<ImportResult>>> running = new TreeMap<>();
        long[] sizes =
                items.stream().mapToLong(item -> item.source().sizeBytes()).toArray();
        for (int place : IntStream.range(0, items.size())
                .boxed()
                .sorted(Comparator.comparingLong(each -> -sizes[each]))
                .toList()) {
            watcher.checkCancelled();
            ImportPlan.PlannedSource item = items.get(place);
            running.put(
                    place,
                    new SourceImport(workspace, settings, item.target(), Progress.NONE)
                            .taskFor(item.source())
                            .map(task -> cluster.get().submit(task))
                            .orElse(CompletableFuture.completedFuture(null))
                            .handleAsync(
                                    (outcome, failure) -> importOne(
                                            item, source -> source.taskEnded(item.source(), outcome, failure)),
                                    pool));
        }
        return List.copyOf(running.values());
    }

    /** Progress always adds up to the source's size, whether it was read once, twice or not at all. */
    private List<ImportResult> importOne(ImportPlan.PlannedSource item, Consumer<SourceImport> prepare) {
        watcher.checkCancelled();
        Path location = item.source().location();
        AtomicLong unreported = new AtomicLong(item.source().sizeBytes());
        Progress progress = bytes -> {
            watcher.checkCancelled();
            watcher.advanced()
                    .accept(location, Math.min(bytes, unreported.getAndUpdate(left -> Math.max(0, left - bytes))));
        };
        SourceImport source = new SourceImport(workspace, settings, item.target(), progress);
        prepare.accept(source);
        List<ImportResult> results = source.run(item.source());
        watcher.advanced().accept(location, unreported.getAndSet(0));
        results.stream().map(ImportResult::run).filter(Objects::nonNull).forEach(changedRuns::add);
        results.forEach(watcher.finished());
        return results;
    }

    private List<Warning> warnings(List<Note> ofSearch, List<ImportResult> results) {
        Map<String, MergedWarnings> byRun = new LinkedHashMap<>();
        for (ImportResult result : results) {
            String run = result.run();
            if (run != null) {
                byRun.computeIfAbsent(run, unseen -> new MergedWarnings()).add(result.title(), result.notes());
            }
        }
        List<Warning> warnings = new ArrayList<>(ofSearch);
        byRun.forEach((run, notes) -> {
            warnings.addAll(notes.warnings(run));
            workspace
                    .findRun(run)
                    .ifPresent(stored -> warnings.addAll(
                            RepeatedCaptures.among(run, stored.members()).notes()));
        });
        return warnings;
    }
}
