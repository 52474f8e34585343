package dev.ridgeline.ingest;

import dev.ridgeline.analysis.SavedResults;
import dev.ridgeline.dialect.StandardDialect;
import dev.ridgeline.discover.CaptureSource;
import dev.ridgeline.model.Failures;
import dev.ridgeline.model.Progress;
import dev.ridgeline.result.ImportStatus;
import dev.ridgeline.result.RidgelineException;
import dev.ridgeline.store.Manifest;
import dev.ridgeline.store.RunTarget;
import dev.ridgeline.store.ScratchFolder;
import dev.ridgeline.store.StoredCapture;
import dev.ridgeline.store.Workspace;
import dev.ridgeline.store.build.CaptureWriter;
import dev.ridgeline.store.build.Scratch;
import dev.ridgeline.store.build.Staging;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;

/** Takes one source into the workspace, unless it is there already. */
final class SourceImport {
    private final Workspace workspace;
    private final CaptureSource source;
    private final RunTarget target;
    private final Progress progress;

    SourceImport(Workspace workspace, CaptureSource source, RunTarget target, Progress progress) {
        this.workspace = workspace;
        this.source = source;
        this.target = target;
        this.progress = progress;
    }

    List<Outcome> run() {
        try {
            String fingerprint = Fingerprints.of(source);
            List<StoredCapture> cached = workspace.capturesOf(fingerprint);
            if (!cached.isEmpty()) {
                return publish(cached, true);
            }
            try (ScratchFolder scratch = workspace.newScratch()) {
                return publish(build(fingerprint, scratch.path()), false);
            }
        } catch (RidgelineException failure) {
            return List.of(Outcome.notStored(source, ImportStatus.FAILED, String.valueOf(failure.getMessage())));
        } catch (IOException | UncheckedIOException failure) {
            return List.of(Outcome.notStored(
                    source,
                    ImportStatus.FAILED,
                    "%s cannot be imported (%s).".formatted(source.location(), Failures.reason(failure))));
        }
    }

    private List<StoredCapture> build(String fingerprint, Path scratch) throws IOException {
        try (Staging staging = new Staging(new Scratch(scratch, Scratch.DEFAULT_SORT_BYTES), source.facts())) {
            new SourceReading(source, staging, scratch, progress).read();
            Manifest.Source origin = new Manifest.Source(
                    source.location().toString(), source.format().label(), fingerprint, Manifest.READER_VERSION, null);
            List<StoredCapture> captures =
                    new CaptureWriter(staging, origin, new StandardDialect(), progress).writeAll();
            captures.forEach(SavedResults::of);
            return captures;
        }
    }

    private List<Outcome> publish(List<StoredCapture> captures, boolean cached) {
        String run = workspace.publish(target, source.location().toString(), captures, null);
        return captures.stream()
                .map(capture -> Outcome.stored(source, capture.manifest(), cached, run))
                .toList();
    }
}
