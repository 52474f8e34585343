package dev.ridgeline.ingest;

import dev.ridgeline.discover.CaptureSource;
import dev.ridgeline.model.Note;
import dev.ridgeline.result.CaptureImport;
import dev.ridgeline.result.ImportStatus;
import dev.ridgeline.store.Manifest;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * See {@link CaptureImport}.
 *
 * @param notes what was skipped or repaired in a capture that was stored
 */
record Outcome(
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
        String message,
        List<Note> notes)
        implements CaptureImport {
    static Outcome stored(CaptureSource source, Manifest manifest, boolean cached, String run, List<Note> notes) {
        ImportStatus status =
                manifest.partial() ? ImportStatus.PARTIAL : cached ? ImportStatus.CACHED : ImportStatus.IMPORTED;
        Manifest.Counts counts = manifest.counts();
        String message = notes.stream().map(Note::message).collect(Collectors.joining(" "));
        return new Outcome(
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

    static Outcome notStored(CaptureSource source, ImportStatus status, String message) {
        return new Outcome(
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
    static Outcome failed(Path path, String format, String message) {
        return new Outcome(
                path, format, ImportStatus.FAILED, null, null, null, null, null, null, null, null, message, List.of());
    }

    String title() {
        return rank == null
                ? String.valueOf(path.getFileName())
                : role == null ? "rank " + rank : "rank " + rank + " (" + role + ")";
    }
}
