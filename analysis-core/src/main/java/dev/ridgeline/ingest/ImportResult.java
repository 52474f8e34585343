package dev.ridgeline.ingest;

import dev.ridgeline.discover.CaptureSource;
import dev.ridgeline.model.Note;
import dev.ridgeline.result.CaptureImport;
import dev.ridgeline.result.ImportStatus;
import dev.ridgeline.store.Manifest;
import dev.ridgeline.text.HasMessage;
import dev.ridgeline.text.Message;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * See {@link CaptureImport}.
 *
 * @param notes what was skipped or repaired in a capture that was stored
 */
record ImportResult(
        Path path,
        String format,
        ImportStatus status,
        @Nullable String run,
        @Nullable String capture,
        @Nullable Integer rank,
        @Nullable Integer device,
        @Nullable String role,
        @Nullable Long slices,
        @Nullable Long kernels,
        @Nullable Long collectives,
        Message text,
        List<Note> notes)
        implements CaptureImport, HasMessage {
    static ImportResult stored(CaptureSource source, Manifest manifest, boolean cached, String run, List<Note> notes) {
        ImportStatus status =
                manifest.partial() ? ImportStatus.PARTIAL : cached ? ImportStatus.CACHED : ImportStatus.IMPORTED;
        Manifest.Counts counts = manifest.counts();
        Message message = Message.sentences(notes.toArray());
        return new ImportResult(
                source.location(),
                source.format().label(),
                status,
                run,
                manifest.id(),
                manifest.rank(),
                manifest.device(),
                source.role(),
                counts.slices(),
                counts.kernels(),
                counts.collectives(),
                message,
                notes);
    }

    static ImportResult notStored(CaptureSource source, ImportStatus status, Message message) {
        return new ImportResult(
                source.location(),
                source.format().label(),
                status,
                null,
                null,
                source.facts().rank,
                source.facts().device,
                source.role(),
                null,
                null,
                null,
                message,
                List.of());
    }

    /** For a path that led to no capture. */
    static ImportResult failed(Path path, String format, Message message) {
        return new ImportResult(
                path, format, ImportStatus.FAILED, null, null, null, null, null, null, null, null, message, List.of());
    }

    @Override
    public String message() {
        return text.english();
    }

    Message title() {
        Message who = rank == null ? Message.verbatim(path.getFileName()) : Message.of("common.rank", rank);
        return rank == null || role == null ? who : Message.of("common.with_role", who, role);
    }
}
