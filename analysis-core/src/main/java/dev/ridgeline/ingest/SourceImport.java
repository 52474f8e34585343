package dev.ridgeline.ingest;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.analysis.capture.CachedStepResults;
import dev.ridgeline.discover.CaptureSource;
import dev.ridgeline.discover.FileRole;
import dev.ridgeline.discover.SourceFormat;
import dev.ridgeline.io.Progress;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.Note;
import dev.ridgeline.result.ImportStatus;
import dev.ridgeline.result.RidgelineException;
import dev.ridgeline.store.CaptureCopy;
import dev.ridgeline.store.Manifest;
import dev.ridgeline.store.RunTarget;
import dev.ridgeline.store.ScratchFolder;
import dev.ridgeline.store.StoredCapture;
import dev.ridgeline.store.Workspace;
import dev.ridgeline.store.build.LimitExceededException;
import dev.ridgeline.text.JavaOptions;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.WarningCode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;

/**
 * Imports one source into the workspace, unless it is there already. Each failure becomes a result, not an exception.
 */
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
            return !workspace.capturesOf(SourceFingerprints.of(source)).isEmpty();
        } catch (RidgelineException willBeReportedByTheImport) {
            return false;
        }
    }

    List<ImportResult> run(CaptureSource source) {
        if (source.format().isRaw()) {
            return List.of(ImportResult.notStored(
                    source, ImportStatus.RAW, Message.of("import.raw", source.location(), source.parseCommand())));
        }
        CaptureSource other = source.otherExport();
        Boolean preferDatabase = settings.preferDatabase();
        if (other != null) {
            notes.add(
                    source.format().isDatabase()
                            ? Note.of(WarningCode.EXPORT_CHOSEN, "import.chose_database")
                            : Note.of(WarningCode.EXPORT_CHOSEN, "import.chose_text"));
        } else if (preferDatabase != null && preferDatabase != source.format().isDatabase()) {
            notes.add(Note.of(
                    WarningCode.EXPORT_CHOSEN,
                    "import.no_such_export",
                    Message.word(preferDatabase ? "database" : "text")));
        }
        List<ImportResult> results = attempt(source);
        if (other != null
                && preferDatabase == null
                && results.stream().anyMatch(result -> result.status() == ImportStatus.FAILED)) {
            notes.set(0, Note.of(WarningCode.EXPORT_CHOSEN, "import.other_export", results.get(0)));
            List<ImportResult> second = attempt(other);
            return second.stream().anyMatch(result -> result.status() == ImportStatus.FAILED) ? results : second;
        }
        return results;
    }

    private List<ImportResult> attempt(CaptureSource source) {
        Message failure;
        try {
            return importOrFind(source);
        } catch (CancellationException cancelled) {
            throw cancelled;
        } catch (RidgelineException known) {
            failure = Message.reason(known);
        } catch (LimitExceededException limit) {
            failure = Message.of("import.limit", source.location(), limit);
        } catch (IOException | UncheckedIOException cannotWrite) {
            // Readers put their sources' faults into words, so what is left is the workspace's.
            failure = Workspace.cannotWrite(workspace.root, cannotWrite).text();
        } catch (OutOfMemoryError noRoom) {
            failure = Message.of("import.out_of_memory", source.location(), JavaOptions.variable());
        } catch (RuntimeException fault) {
            failure = Message.of(
                    "import.unexpected",
                    source.location(),
                    fault.toString(),
                    Arrays.stream(fault.getStackTrace()).limit(2).toList());
        }
        return List.of(
                ImportResult.notStored(source, ImportStatus.FAILED, failure.mapStrings(source.facts().pathShownAs)));
    }

    private List<ImportResult> importOrFind(CaptureSource source) throws IOException {
        boolean foreign = source.format() == SourceFormat.RIDGELINE;
        Path foreignFolder =
                foreign ? requireNonNull(source.files(FileRole.STORED).get(0).getParent()) : source.location();
        String fingerprint = SourceFingerprints.of(source);
        List<StoredCapture> cached = foreign
                ? workspace.capture(Manifest.read(foreignFolder).id()).stream().toList()
                : inChosenEncoding(workspace.capturesOf(fingerprint));
        if (!cached.isEmpty()) {
            return publish(source, cached, true);
        }
        try (ScratchFolder scratch = workspace.newScratch()) {
            List<StoredCapture> captures = foreign
                    ? List.of(CaptureCopy.copy(foreignFolder, scratch.path, progress))
                    : CaptureBuilder.build(source, settings.encoding(), scratch.path, progress);
            captures.forEach(CachedStepResults::of);
            return publish(source, captures, false);
        }
    }

    /** A source is kept whole or not at all, so that its fingerprint stands for all its devices. */
    private List<ImportResult> publish(CaptureSource source, List<StoredCapture> captures, boolean cached) {
        List<StoredCapture> wanted = captures.stream()
                .filter(capture -> settings.wants(capture.manifest().rank()))
                .toList();
        if (wanted.isEmpty()) {
            return List.of();
        }
        String run = workspace.publish(target, source.location().toString(), captures, source.role());
        return wanted.stream()
                .map(capture -> ImportResult.stored(
                        source, capture.manifest(), cached, run, Lists.concat(notes, capture.notes())))
                .toList();
    }

    /** An encoding that the user has named once holds until another is named. */
    private List<StoredCapture> inChosenEncoding(List<StoredCapture> cached) {
        String encoding = settings.encoding() != null
                ? settings.encoding().name()
                : cached.stream()
                        .flatMap(capture ->
                                Stream.ofNullable(capture.manifest().source().encoding()))
                        .findFirst()
                        .orElse(null);
        return cached.stream()
                .filter(capture -> Objects.equals(capture.manifest().source().encoding(), encoding))
                .toList();
    }
}
