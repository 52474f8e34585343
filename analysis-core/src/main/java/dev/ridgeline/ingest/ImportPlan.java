package dev.ridgeline.ingest;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.discover.CaptureDiscovery;
import dev.ridgeline.discover.CaptureSource;
import dev.ridgeline.discover.JobGrouping;
import dev.ridgeline.io.Progress;
import dev.ridgeline.model.Note;
import dev.ridgeline.read.ops.OpResultReader;
import dev.ridgeline.result.RidgelineException;
import dev.ridgeline.store.RunTarget;
import dev.ridgeline.store.Workspace;
import dev.ridgeline.text.Message;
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
final class ImportPlan {

    /** @param job the same for the items of one run */
    record PlannedSource(CaptureSource source, int job, RunTarget target) {}

    final List<PlannedSource> items = new ArrayList<>();
    final List<ImportResult> failures = new ArrayList<>();
    final List<Note> notes = new ArrayList<>();

    final List<PackImport> packs = new ArrayList<>();
    private @Nullable String chosenName;
    private final Workspace workspace;
    private final ArchiveSearch archives;
    private final Progress progress;
    private final Set<Path> seen = new HashSet<>();

    ImportPlan(Workspace workspace, ArchiveSearch archives, Progress progress) {
        this.workspace = workspace;
        this.archives = archives;
        this.progress = progress;
    }

    void plan(List<Path> paths, @Nullable String name) {
        chosenName = name;
        Map<Path, List<CaptureSource>> byPath = new LinkedHashMap<>();
        paths.forEach(path -> search(path, byPath));
        List<JobGrouping.Job> jobs = new ArrayList<>();
        groupPaths(byPath, name != null).forEach((folder, sources) -> jobs.addAll(JobGrouping.under(folder, sources)));
        for (JobGrouping.Job job : jobs) {
            int number = items.size();
            String own = job.name();
            String runName = name == null ? own : jobs.size() == 1 ? name : name + "-" + own;
            RunTarget target = new RunTarget(
                    runName,
                    name != null,
                    job.folder().toString(),
                    job.sources().stream()
                            .map(source -> source.location().toString())
                            .collect(Collectors.toSet()));
            job.sources().forEach(source -> items.add(new PlannedSource(source, number, target)));
        }
    }

    /**
     * Captures named one by one, as by a shell's wildcard, are grouped with those beside them. A run name groups all.
     */
    private static Map<Path, List<CaptureSource>> groupPaths(Map<Path, List<CaptureSource>> byPath, boolean all) {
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
                            pool.stream().reduce(ImportPlan::commonFolder).orElseThrow(), unseen -> new ArrayList<>())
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
            int accountedFor = failures.size() + packs.size();
            CaptureDiscovery.Result result = CaptureDiscovery.search(real, workspace.root.toRealPath(), progress);
            List<CaptureSource> sources = new ArrayList<>(result.sources());
            notes.addAll(result.notes());
            result.archives().forEach(archive -> sources.addAll(searchArchive(archive)));
            if (sources.isEmpty() && failures.size() + packs.size() == accountedFor) {
                Message hint = !result.notes().isEmpty()
                        ? result.notes().get(0).text()
                        : OpResultReader.accepts(real, null) ? Message.of("import.use_ops") : Message.EMPTY;
                boolean holdsFiles =
                        Files.isDirectory(real) || !result.archives().isEmpty();
                failures.add(ImportResult.failed(
                        path,
                        "unknown",
                        Message.sentences(
                                holdsFiles
                                        ? Message.of("import.no_profile_in", path)
                                        : Message.of("import.not_a_profile", path),
                                hint)));
            }
            sources.removeIf(source ->
                    !seen.add(source.location().resolve(source.format().label())));
            if (!sources.isEmpty()) {
                byPath.put(real, sources);
            }
        } catch (NoSuchFileException missing) {
            failures.add(ImportResult.failed(path, "unknown", Message.of("import.missing", path)));
        } catch (IOException failure) {
            failures.add(ImportResult.failed(path, "unknown", Message.of("import.cannot_search", path, failure)));
        }
    }

    private List<CaptureSource> searchArchive(Path archive) {
        try {
            ArchiveSearch.Contents contents = archives.search(archive);
            notes.addAll(contents.notes());
            contents.damage().forEach(damage -> failures.add(ImportResult.failed(archive, "archive", damage)));
            if (contents.pack().isEmpty()) {
                return contents.sources();
            }
            PackImport pack =
                    PackImport.plan(archive, contents.pack().get(), contents.sources(), chosenName, workspace);
            packs.add(pack);
            int job = items.size();
            pack.sources().forEach(source -> items.add(new PlannedSource(source, job, pack.target())));
        } catch (RidgelineException refused) {
            failures.add(ImportResult.failed(archive, "archive", Message.reason(refused)));
        } catch (IOException cannotWrite) {
            failures.add(ImportResult.failed(
                    archive,
                    "archive",
                    Workspace.cannotWrite(workspace.root, cannotWrite).text()));
        }
        return List.of();
    }
}
