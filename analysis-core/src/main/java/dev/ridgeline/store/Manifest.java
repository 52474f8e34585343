package dev.ridgeline.store;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ridgeline.model.CommunicationGroup;
import dev.ridgeline.model.Failures;
import dev.ridgeline.model.Note;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.model.VendorStep;
import dev.ridgeline.result.RidgelineException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a stored capture is, and where it came from.
 *
 * @param dense the span without stray events; null if the capture holds nothing that has a time
 * @param vendorSteps the vendor's step table, kept only where the source has no timeline to compute it from
 * @param fileBytes the size of each file, by which a damaged copy is noticed
 */
public record Manifest(
        int formatVersion,
        String id,
        Source source,
        @Nullable Integer rank,
        @Nullable Integer device,
        @Nullable Integer worldSize,
        @Nullable String host,
        @Nullable TimeSpan dense,
        @Nullable TimeSpan extent,
        @Nullable Long firstHostOpNs,
        Counts counts,
        boolean partial,
        boolean synthetic,
        List<CommunicationGroup> groups,
        List<VendorStep> vendorSteps,
        List<Note> notes,
        Map<String, Long> fileBytes) {

    public static final int FORMAT_VERSION = 1;
    /** Raise it when a reader is corrected: it is part of every fingerprint, so sources are then imported again. */
    public static final int READER_VERSION = 1;

    public static final String FILE = "manifest.json";

    /**
     * @param fingerprint changes when the source's files or the readers do
     * @param role the role that the source's place gave it
     */
    public record Source(
            String path,
            String format,
            String fingerprint,
            int readerVersion,
            @Nullable String role) {}

    /** Kernels and collectives are null where the source has only a summary of them. */
    public record Counts(
            long slices, @Nullable Long kernels, @Nullable Long collectives, long links, long samples) {}

    public static Manifest read(Path captureFolder) {
        Path file = captureFolder.resolve(FILE);
        try {
            JsonNode tree = JsonFiles.readTree(file);
            int version = tree.path("format_version").asInt();
            if (version > FORMAT_VERSION) {
                throw new RidgelineException(
                        "%s has capture format %d, but this Ridgeline reads up to %d. Use a newer Ridgeline; nothing was changed."
                                .formatted(captureFolder, version, FORMAT_VERSION));
            }
            return JsonFiles.convert(tree, Manifest.class);
        } catch (IOException failure) {
            throw new RidgelineException(
                    "%s cannot be read (%s). Import the profile again.".formatted(file, Failures.reason(failure)),
                    failure);
        }
    }

    /** Whether every file is there at the size at which it was written. */
    public boolean isWholeIn(Path captureFolder) {
        return fileBytes.entrySet().stream()
                .allMatch(file -> captureFolder.resolve(file.getKey()).toFile().length() == file.getValue());
    }
}
