package dev.ridgeline.ingest;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.discover.CaptureSource;
import dev.ridgeline.discover.Discovery;
import dev.ridgeline.discover.Jobs;
import dev.ridgeline.model.Failures;
import dev.ridgeline.model.Note;
import dev.ridgeline.model.Progress;
import dev.ridgeline.read.ops.OpResultReader;
import dev.ridgeline.result.RidgelineException;
import dev.ridgeline.store.RunTarget;
import dev.ridgeline.store.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a batch's paths hold, sorted into runs. */
final class BatchPlan {
    private static final String EXPECTED =
            "expected torch_npu, MindSpore or msprof output, a trace-event JSON file, or an archive of these";

    /** @param job the same for the items of one run */
    record Item(CaptureSource source, int job, RunTarget target) {}

    final List<Item> items = new ArrayList<>();
    final List<Outcome> failures = new ArrayList<>();
    final List<Note> notes = new ArrayList<>();

    private final Workspace workspace;
    private final ArchiveSearch archives;
    private final Progress progress;
    private final Set<Path> seen = new HashSet<>();

    BatchPlan(Workspace workspace, ArchiveSearch archives, Progress progress) {
        this.workspace = workspace;
        this.archives = archives;
        this.progress = progress;
    }

    void plan(List<Path> paths, @Nullable String name) {
        Map<Path, List<CaptureSource>> byPath = new LinkedHashMap<>();
        paths.forEach(path -> search(path, byPath));
        List<Jobs.Job> jobs = new ArrayList<>();
        pool(byPath, name != null).forEach((folder, sources) -> jobs.addAll(Jobs.under(folder, sources)));
        for (Jobs.Job job : jobs) {
            int number = items.size();
            String runName = name == null ? job.name() : jobs.size() == 1 ? name : name + "-" + job.name();
            RunTarget target = new RunTarget(
                    runName,
                    name != null,
                    job.folder().toString(),
                    job.sources().stream()
                            .map(source -> source.location().toString())
                            .collect(Collectors.toSet()));
            job.sources().forEach(source -> items.add(new Item(source, number, target)));
        }
    }

    /** Captures named one by one, as by a shell's wildcard, are taken together with their siblings. A name pools all. */
    private static Map<Path, List<CaptureSource>> pool(Map<Path, List<CaptureSource>> byPath, boolean all) {
        Map<String, List<Path>> pools = new LinkedHashMap<>();
        byPath.forEach((path, sources) -> {
            Path location = sources.get(0).location();
            boolean isOneCapture = sources.size() == 1 && path.startsWith(location);
            pools.computeIfAbsent(
                            all ? "" : isOneCapture ? "beside " + location.getParent() : "under " + path,
                            unseen -> new ArrayList<>())
                    .add(path);
        });
        Map<Path, List<CaptureSource>> pooled = new LinkedHashMap<>();
        for (List<Path> pool : pools.values()) {
            pooled.computeIfAbsent(
                            pool.stream().reduce(BatchPlan::commonFolder).orElseThrow(), unseen -> new ArrayList<>())
                    .addAll(pool.stream()
                            .flatMap(path -> requireNonNull(byPath.get(path)).stream())
                            .toList());
        }
        return pooled;
    }

    private static Path commonFolder(Path one, Path other) {
        Path folder = one;
        while (!other.startsWith(folder) && folder.getParent() != null) {
            folder = folder.getParent();
        }
        return folder;
    }

    private void search(Path path, Map<Path, List<CaptureSource>> byPath) {
        try {
            Path real = path.toRealPath();
            int failuresBefore = failures.size();
            Discovery.Findings findings =
                    Discovery.search(real, workspace.root().toRealPath(), progress);
            List<CaptureSource> sources = new ArrayList<>(findings.sources());
            notes.addAll(findings.notes());
            findings.archives().forEach(archive -> sources.addAll(searchArchive(archive)));
            if (sources.isEmpty() && failures.size() == failuresBefore) {
                String hidden = findings.notes().isEmpty()
                        ? (OpResultReader.accepts(real) ? " For results of operator tests, use `ridgeline ops`." : "")
                        : " " + findings.notes().get(0).message();
                boolean holdsFiles =
                        Files.isDirectory(real) || !findings.archives().isEmpty();
                failures.add(Outcome.failed(
                        path,
                        "unknown",
                        "%s %s; %s.%s"
                                .formatted(
                                        path, holdsFiles ? "holds no profile" : "is not a profile", EXPECTED, hidden)));
            }
            sources.removeIf(source ->
                    !seen.add(source.location().resolve(source.format().label())));
            if (!sources.isEmpty()) {
                byPath.put(real, sources);
            }
        } catch (NoSuchFileException missing) {
            failures.add(Outcome.failed(path, "unknown", "%s does not exist; check the path.".formatted(path)));
        } catch (IOException failure) {
            failures.add(Outcome.failed(
                    path,
                    "unknown",
                    "%s cannot be searched (%s); check the path and its permissions."
                            .formatted(path, Failures.reason(failure))));
        }
    }

    private List<CaptureSource> searchArchive(Path archive) {
        try {
            ArchiveSearch.Contents contents = archives.search(archive);
            notes.addAll(contents.notes());
            contents.damage().forEach(damage -> failures.add(Outcome.failed(archive, "archive", damage)));
            return contents.sources();
        } catch (RidgelineException refused) {
            failures.add(Outcome.failed(archive, "archive", String.valueOf(refused.getMessage())));
        } catch (IOException cannotWrite) {
            failures.add(Outcome.failed(
                    archive,
                    "archive",
                    String.valueOf(Workspace.cannotWrite(workspace.root(), Failures.reason(cannotWrite), cannotWrite)
                            .getMessage())));
        }
        return List.of();
    }
}
