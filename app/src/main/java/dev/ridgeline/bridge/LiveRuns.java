package dev.ridgeline.bridge;

import dev.ridgeline.ImportOptions;
import dev.ridgeline.Ridgeline;
import dev.ridgeline.capture.debug.DebugRecording;
import dev.ridgeline.capture.debug.WatchpointHit;
import dev.ridgeline.model.UserException;
import dev.ridgeline.result.CaptureImport;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.store.UserData;
import dev.ridgeline.store.Workspace;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** How the record of a live job becomes a run. */
public final class LiveRuns {
    private LiveRuns() {}

    public static Path recordsOf(Path workspace) {
        return workspace.resolve("live");
    }

    /** Imports the record as it now is, adds the markers that the run lacks, and returns the run's name. */
    public static synchronized String save(Workspace workspace, DebugRecording recording) {
        List<WatchpointHit> markedHits = recording.markedHits();
        CaptureImport imported;
        try (Ridgeline ridgeline = Ridgeline.open(workspace.root)) {
            imported = ridgeline
                    .importPaths(List.of(recording.folder), ImportOptions.defaults())
                    .rows()
                    .get(0);
        }
        String name = imported.run();
        if (name == null) {
            throw new UserException("common.embedded", imported);
        }
        StoredRun run = workspace.run(name);
        Set<Long> marked = workspace.userData().markers(run).stream()
                .map(UserData.Marker::positionNs)
                .collect(Collectors.toSet());
        for (WatchpointHit hit : markedHits) {
            long positionNs = hit.timeNs() - run.originNs();
            if (!marked.contains(positionNs)) {
                workspace.userData().addMarker(run, run.members().get(0), hit.title(), positionNs);
            }
        }
        return name;
    }
}
