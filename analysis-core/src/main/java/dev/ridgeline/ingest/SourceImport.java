package dev.ridgeline.ingest;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.analysis.SavedResults;
import dev.ridgeline.dialect.StandardDialect;
import dev.ridgeline.discover.CaptureSource;
import dev.ridgeline.discover.Part;
import dev.ridgeline.discover.SourceFormat;
import dev.ridgeline.model.Failures;
import dev.ridgeline.model.Note;
import dev.ridgeline.model.Progress;
import dev.ridgeline.result.ImportStatus;
import dev.ridgeline.result.RidgelineException;
import dev.ridgeline.store.CaptureCopy;
import dev.ridgeline.store.Manifest;
import dev.ridgeline.store.RunTarget;
import dev.ridgeline.store.ScratchFolder;
import dev.ridgeline.store.StoredCapture;
import dev.ridgeline.store.Workspace;
import dev.ridgeline.store.build.CaptureWriter;
import dev.ridgeline.store.build.LimitExceeded;
import dev.ridgeline.store.build.Scratch;
import dev.ridgeline.store.build.Staging;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;

/** Takes one source into the workspace, unless it is there already. No fault of the source gets past it. */
final class SourceImport {
    private final Workspace workspace;
    private final BatchSettings settings;
    private final RunTarget target;
    private final Progress progress;
    private final List<Note> notes = new ArrayList<>();

    SourceImport(Workspace workspace, BatchSettings settings, RunTarget target, Progress progress) {
        this.workspace = workspace;
        this.settings = settings;
        this.target = target;
        this.progress = progress;
    }

    /** The export that would be read: the one asked for, or else the one already imported, or else the database. */
    static CaptureSource chooseExport(CaptureSource source, BatchSettings settings, Workspace workspace) {
        CaptureSource text = source.otherExport();
        if (text == null) {
            return source;
        }
        Boolean preferDatabase = settings.preferDatabase();
        return (preferDatabase != null ? preferDatabase : !isCached(text, workspace) || isCached(source, workspace))
                ? source
                : text.withOtherExport(source.withOtherExport(null));
    }

    static boolean isCached(CaptureSource source, Workspace workspace) {
        try {
            return !workspace.capturesOf(Fingerprints.of(source)).isEmpty();
        } catch (RidgelineException willBeReportedByTheImport) {
            return false;
        }
    }

    List<Outcome> run(CaptureSource source) {
        if (source.format().isRaw()) {
            return List.of(Outcome.notStored(
                    source,
                    ImportStatus.RAW,
                    "%s is not parsed yet. On a machine with CANN, run: %s"
                            .formatted(source.location(), source.parseCommand())));
        }
        CaptureSource other = source.otherExport();
        Boolean preferDatabase = settings.preferDatabase();
        if (other != null) {
            notes.add(
                    source.format().isDatabase()
                            ? Note.of(
                                    "export_chosen",
                                    "Read the database, not the text export beside it; --source text reads that.")
                            : Note.of(
                                    "export_chosen",
                                    "Read the text export, not the database beside it; --source db reads that."));
        } else if (preferDatabase != null && preferDatabase != source.format().isDatabase()) {
            notes.add(Note.of(
                    "export_chosen",
                    "There is no %s export, so the other was read.",
                    preferDatabase ? "database" : "text"));
        }
        List<Outcome> outcomes = attempt(source);
        if (other != null
                && preferDatabase == null
                && outcomes.stream().anyMatch(outcome -> outcome.status() == ImportStatus.FAILED)) {
            notes.set(
                    0,
                    Note.of(
                            "export_chosen",
                            "Read the other export instead: %s",
                            outcomes.get(0).message()));
            List<Outcome> second = attempt(other);
            return second.stream().anyMatch(outcome -> outcome.status() == ImportStatus.FAILED) ? outcomes : second;
        }
        return outcomes;
    }

    private List<Outcome> attempt(CaptureSource source) {
        String failure;
        try {
            return importOrFind(source);
        } catch (CancellationException cancelled) {
            throw cancelled;
        } catch (RidgelineException known) {
            failure = String.valueOf(known.getMessage());
        } catch (LimitExceeded limit) {
            failure = "%s has %s, which is Ridgeline's limit. Record fewer steps, or check that it is a profile."
                    .formatted(source.location(), limit.getMessage());
        } catch (IOException | UncheckedIOException cannotWrite) {
            // Readers put their sources' faults into words, so what is left is the workspace's.
            failure = String.valueOf(Workspace.cannotWrite(workspace.root(), Failures.reason(cannotWrite), cannotWrite)
                    .getMessage());
        } catch (OutOfMemoryError noRoom) {
            failure =
                    "Java ran out of memory on %s. Use --jobs 1, or give it more, for example with RIDGELINE_JAVA_OPTS=-Xmx8g."
                            .formatted(source.location());
        } catch (RuntimeException fault) {
            failure = "Unexpected failure on %s: %s at %s. Please report it."
                    .formatted(
                            source.location(),
                            fault,
                            Arrays.stream(fault.getStackTrace()).limit(2).toList());
        }
        return List.of(
                Outcome.notStored(source, ImportStatus.FAILED, source.facts().inUsersTerms(failure)));
    }

    private List<Outcome> importOrFind(CaptureSource source) throws IOException {
        boolean foreign = source.format() == SourceFormat.RIDGELINE;
        Path foreignFolder =
                foreign ? requireNonNull(source.files(Part.STORED).get(0).getParent()) : source.location();
        String fingerprint = Fingerprints.of(source);
        List<StoredCapture> cached = foreign
                ? workspace.capture(Manifest.read(foreignFolder).id()).stream().toList()
                : workspace.capturesOf(fingerprint);
        if (!cached.isEmpty()) {
            return publish(source, cached, true);
        }
        try (ScratchFolder scratch = workspace.newScratch()) {
            List<StoredCapture> captures = foreign
                    ? List.of(CaptureCopy.copy(foreignFolder, scratch.path(), progress))
                    : build(source, fingerprint, scratch.path());
            captures.forEach(SavedResults::of);
            return publish(source, captures, false);
        }
    }

    private List<StoredCapture> build(CaptureSource source, String fingerprint, Path scratch) throws IOException {
        try (Staging staging = new Staging(new Scratch(scratch, Scratch.suitableSortBytes()), source.facts())) {
            new SourceReading(source, staging, scratch, progress).read();
            source.facts()
                    .notes
                    .replaceAll(note -> new Note(note.code(), source.facts().inUsersTerms(note.message())));
            Manifest.Source origin = new Manifest.Source(
                    source.location().toString(),
                    source.format().label(),
                    fingerprint,
                    Manifest.READER_VERSION,
                    source.role(),
                    source.step());
            return CaptureWriter.write(staging, origin, new StandardDialect(), progress);
        }
    }

    /** A source is kept whole or not at all, so that its fingerprint stands for all its devices. */
    private List<Outcome> publish(CaptureSource source, List<StoredCapture> captures, boolean cached) {
        List<StoredCapture> wanted = captures.stream()
                .filter(capture -> settings.wants(capture.manifest().rank()))
                .toList();
        if (wanted.isEmpty()) {
            return List.of();
        }
        String run = workspace.publish(target, source.location().toString(), captures, source.role());
        return wanted.stream()
                .map(capture -> Outcome.stored(
                        source,
                        capture.manifest(),
                        cached,
                        run,
                        Stream.concat(notes.stream(), capture.notes().stream()).toList()))
                .toList();
    }
}
