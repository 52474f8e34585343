package dev.ridgeline.ingest;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.analysis.capture.CachedStepResults;
import dev.ridgeline.discover.CaptureSource;
import dev.ridgeline.discover.FileRole;
import dev.ridgeline.discover.SourceFormat;
import dev.ridgeline.io.Progress;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.Note;
import dev.ridgeline.model.UserException;
import dev.ridgeline.result.ImportStatus;
import dev.ridgeline.result.RidgelineException;
import dev.ridgeline.store.CaptureCopy;
import dev.ridgeline.store.IncomingCaptures;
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
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Imports one source into the workspace, unless it is there already. Each failure becomes a result, not an exception.
 */
final class SourceImport {
    private final Workspace workspace;
    private final BatchSettings settings;
    private final RunTarget target;
    private final Progress progress;
    private final List<Note> notes = new ArrayList<>();
    /** Why a task on the cluster could not build an export, by its fingerprint. */
    private Function<String, Message> remoteFailure = fingerprint -> Message.of("import.task_left_nothing");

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
        return (preferDatabase != null
                        ? preferDatabase
                        : !isCached(text, settings, workspace) || isCached(source, settings, workspace))
                ? source
                : text.withOtherExport(source.withOtherExport(null));
    }

    static boolean isCached(CaptureSource source, BatchSettings settings, Workspace workspace) {
        try {
            return !workspace
                    .capturesOf(SourceFingerprints.of(source), settings.cluster() == null)
                    .isEmpty();
        } catch (RidgelineException willBeReportedByTheImport) {
            return false;
        }
    }

    /** What a cluster must do before {@link #run}; empty if nothing. */
    Optional<CaptureTask> taskFor(CaptureSource source) {
        if (source.format().isRaw() || source.format() == SourceFormat.RIDGELINE) {
            return Optional.empty();
        }
        try {
            List<CaptureTask.Export> exports = Stream.concat(
                            Stream.of(source),
                            Stream.ofNullable(settings.preferDatabase() == null ? source.otherExport() : null))
                    .map(export -> new CaptureTask.Export(export.withOtherExport(null), SourceFingerprints.of(export)))
                    .toList();
            String fingerprint = exports.get(0).fingerprint();
            IncomingCaptures incoming = new IncomingCaptures(workspace.root);
            String key = CaptureTask.keyOf(fingerprint, settings.encoding());
            if (!incoming.get(key).isEmpty()) {
                return Optional.empty();
            }
            // A driver that was killed while it took them in has left a part.
            incoming.remove(key);
            return cachedOf(fingerprint).isEmpty()
                    ? Optional.of(CaptureTask.of(new CaptureTask.Order(workspace.root, exports, settings.encoding())))
                    : Optional.empty();
        } catch (RidgelineException willBeReportedByTheImport) {
            return Optional.empty();
        }
    }

    /** @param outcome null if the cluster has given the task up */
    void taskEnded(CaptureSource source, @Nullable String outcome, @Nullable Throwable failure) {
        Map<String, Message> failures =
                outcome == null ? Map.of() : CaptureTask.outcomeOf(outcome).failures();
        Message other = failure == null
                ? Message.of("import.task_left_nothing")
                : Message.of(
                        "import.task_failed",
                        source.location(),
                        failure instanceof CompletionException ? failure.getCause() : failure);
        remoteFailure = fingerprint -> failures.getOrDefault(fingerprint, other);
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
        try {
            return importOrFind(source);
        } catch (CancellationException cancelled) {
            throw cancelled;
        } catch (IOException | RuntimeException | OutOfMemoryError failure) {
            return List.of(
                    ImportResult.notStored(source, ImportStatus.FAILED, reasonOf(failure, source, workspace.root)));
        }
    }

    static Message reasonOf(Throwable failure, CaptureSource source, Path workspace) {
        Message reason;
        if (failure instanceof RidgelineException) {
            reason = Message.reason(failure);
        } else if (failure instanceof LimitExceededException) {
            reason = Message.of("import.limit", source.location(), failure);
        } else if (failure instanceof IOException || failure instanceof UncheckedIOException) {
            // Readers put their sources' faults into words, so what is left is the workspace's.
            reason = Workspace.cannotWrite(workspace, (Exception) failure).text();
        } else if (failure instanceof OutOfMemoryError) {
            reason = Message.of("import.out_of_memory", source.location(), JavaOptions.variable());
        } else {
            reason = Message.of(
                    "import.unexpected",
                    source.location(),
                    failure.toString(),
                    Arrays.stream(failure.getStackTrace()).limit(2).toList());
        }
        return reason.mapStrings(source.facts()::pathShownAs);
    }

    private List<StoredCapture> cachedOf(String fingerprint) {
        return inChosenEncoding(workspace.capturesOf(fingerprint, settings.cluster() == null));
    }

    private List<ImportResult> importOrFind(CaptureSource source) throws IOException {
        boolean foreign = source.format() == SourceFormat.RIDGELINE;
        Path foreignFolder =
                foreign ? requireNonNull(source.files(FileRole.STORED).get(0).getParent()) : source.location();
        String fingerprint = SourceFingerprints.of(source);
        List<StoredCapture> cached = foreign
                ? workspace.capture(Manifest.read(foreignFolder).id()).stream().toList()
                : cachedOf(fingerprint);
        if (!cached.isEmpty()) {
            return publish(source, cached, true);
        }
        IncomingCaptures incoming = new IncomingCaptures(workspace.root);
        String key = CaptureTask.keyOf(fingerprint, settings.encoding());
        List<StoredCapture> built = incoming.get(key);
        if (!built.isEmpty()) {
            List<ImportResult> results = publish(source, built, false);
            incoming.remove(key);
            return results;
        } else if (settings.cluster() != null && !foreign) {
            throw new UserException(remoteFailure.apply(fingerprint));
        }
        try (ScratchFolder scratch = workspace.newScratch()) {
            List<StoredCapture> captures = foreign
                    ? List.of(CaptureCopy.copy(foreignFolder, scratch.path, progress))
                    : CaptureBuilder.build(source, fingerprint, settings.encoding(), scratch.path, progress);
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
        } else if (settings.watch() != null && wanted.stream().anyMatch(SourceImport::mayGoOn)) {
            throw new UserException("import.not_finished", source.location());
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

    /** A trace needs no closing bracket, but without one nothing says that its writer is done. */
    private static boolean mayGoOn(StoredCapture capture) {
        return capture.manifest().partial()
                || !Note.select(capture.notes(), WarningCode.UNTERMINATED).isEmpty();
    }
}
