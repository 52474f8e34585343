package dev.ridgeline.ingest;

import dev.ridgeline.discover.CaptureSource;
import dev.ridgeline.model.Note;
import dev.ridgeline.result.CaptureImport;
import dev.ridgeline.result.ImportStatus;
import dev.ridgeline.store.Manifest;
import java.nio.file.Path;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** See {@link CaptureImport}. */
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
        String message)
        implements CaptureImport {
    static Outcome stored(CaptureSource source, Manifest manifest, boolean cached, String run) {
        ImportStatus status =
                manifest.partial() ? ImportStatus.PARTIAL : cached ? ImportStatus.CACHED : ImportStatus.IMPORTED;
        Manifest.Counts counts = manifest.counts();
        String message = manifest.notes().stream().map(Note::message).collect(Collectors.joining(" "));
        return new Outcome(
                source.location(),
                manifest.source().format(),
                status,
                run,
                manifest.id(),
                manifest.rank(),
                manifest.device(),
                null,
                counts.slices(),
                counts.kernels(),
                counts.collectives(),
                message);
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
                null,
                null,
                null,
                null,
                message);
    }
}
