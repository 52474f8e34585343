package dev.ridgeline.ingest;

import dev.ridgeline.discover.CaptureSource;
import dev.ridgeline.discover.Discovery;
import dev.ridgeline.model.Rows;
import dev.ridgeline.result.CaptureImport;
import dev.ridgeline.result.Report;
import dev.ridgeline.store.RunTarget;
import dev.ridgeline.store.Workspace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.stream.Collectors;

/** Imports all that some paths lead to, each path as one run. */
public final class BatchImport {
    private final Workspace workspace;
    private final BatchWatcher watcher;

    public BatchImport(Workspace workspace, BatchWatcher watcher) {
        this.workspace = workspace;
        this.watcher = watcher;
    }

    public Report<CaptureImport> run(List<Path> paths) {
        Map<Path, List<CaptureSource>> found = new LinkedHashMap<>();
        paths.forEach(path -> found.put(path.toAbsolutePath().normalize(), Discovery.search(path)));
        List<CaptureSource> all = found.values().stream().flatMap(List::stream).toList();
        workspace.tidy();
        watcher.started()
                .accept(
                        all.size(),
                        all.stream().mapToLong(CaptureSource::sizeBytes).sum());
        List<CaptureImport> rows = new ArrayList<>();
        found.forEach((path, sources) -> {
            RunTarget target = new RunTarget(
                    String.valueOf(path.getFileName()),
                    false,
                    path.toString(),
                    sources.stream().map(source -> source.location().toString()).collect(Collectors.toSet()));
            for (CaptureSource source : sources) {
                List<Outcome> outcomes =
                        new SourceImport(workspace, source, target, bytes -> advance(source, bytes)).run();
                outcomes.forEach(watcher.finished());
                rows.addAll(outcomes);
            }
        });
        return new Rows<>(rows, List.of());
    }

    private void advance(CaptureSource source, long bytes) {
        if (watcher.cancelled().getAsBoolean()) {
            throw new CancellationException("the import was cancelled");
        }
        watcher.advanced().accept(source.location(), bytes);
    }
}
