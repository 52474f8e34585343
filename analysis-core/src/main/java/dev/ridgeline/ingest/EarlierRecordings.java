package dev.ridgeline.ingest;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.discover.CaptureSource;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.Note;
import dev.ridgeline.result.RidgelineException;
import dev.ridgeline.store.Manifest;
import dev.ridgeline.store.RunTarget;
import dev.ridgeline.store.StoredCapture;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.store.Workspace;
import dev.ridgeline.text.WarningCode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Looking at a path whose files have changed must not delete what was imported from them. A run that the user named stays as it is, and the
 * new files get a run of their own. Any other run follows its folder, and what it held is kept as a second run.
 */
final class EarlierRecordings {
    private final Workspace workspace;
    private final Map<String, String> runOfCopy = new LinkedHashMap<>();
    private final List<Note> notes = new ArrayList<>();

    EarlierRecordings(Workspace workspace) {
        this.workspace = workspace;
    }

    /** Before the import. Returns the items with the targets that they may go to. */
    List<ImportPlan.PlannedSource> keep(List<ImportPlan.PlannedSource> items) {
        return Lists.groupBy(items, ImportPlan.PlannedSource::job).values().stream()
                .flatMap(job -> {
                    RunTarget allowed = keep(job.get(0).target(), job);
                    return job.stream().map(item -> new ImportPlan.PlannedSource(item.source(), item.job(), allowed));
                })
                .toList();
    }

    /** After the import. A copy goes again if the files were only touched, or could not be read. */
    List<Note> finish() {
        runOfCopy.forEach((copy, run) -> {
            if (tablesOf(run).containsAll(tablesOf(copy))) {
                workspace.remove(copy);
            } else {
                notes.add(Note.of(WarningCode.EARLIER_KEPT, "import.earlier_kept", run, copy));
            }
        });
        return notes;
    }

    private RunTarget keep(RunTarget target, List<ImportPlan.PlannedSource> items) {
        Optional<StoredRun> changed = workspace.runOf(target).filter(run -> hasChanged(run, items));
        if (changed.isEmpty()) {
            return target;
        }
        String run = changed.get().name();
        if (target.names(run)) {
            runOfCopy.put(workspace.copy(run, run + "-earlier"), run);
            return target;
        }
        notes.add(Note.of(WarningCode.EARLIER_KEPT, "import.earlier_kept", target.folder(), run));
        return keep(new RunTarget(target.name(), true, target.folder(), target.sources()), items);
    }

    /** A cut capture is not worth keeping beside a later copy of its files. */
    private static boolean hasChanged(StoredRun run, List<ImportPlan.PlannedSource> items) {
        Map<String, List<CaptureSource>> now = Lists.groupBy(
                items.stream()
                        .flatMap(item -> Stream.concat(
                                Stream.of(item.source()),
                                Stream.ofNullable(item.source().otherExport())))
                        .toList(),
                source -> source.location().toString());
        return manifestsOf(run)
                .filter(manifest -> !manifest.partial())
                .map(Manifest::source)
                .anyMatch(old -> now.containsKey(old.path())
                        && requireNonNull(now.get(old.path())).stream().noneMatch(source -> isUnchanged(source, old)));
    }

    private static boolean isUnchanged(CaptureSource source, Manifest.Source old) {
        try {
            return SourceFingerprints.of(source, old.readerVersion()).equals(old.fingerprint());
        } catch (RidgelineException willBeReportedByTheImport) {
            return true;
        }
    }

    private Set<Object> tablesOf(String run) {
        return manifestsOf(workspace.run(run)).map(Manifest::files).collect(Collectors.toSet());
    }

    private static Stream<Manifest> manifestsOf(StoredRun run) {
        return run.members().stream()
                .flatMap(member -> StoredCapture.ifWhole(member.folder()).stream())
                .map(StoredCapture::manifest);
    }
}
