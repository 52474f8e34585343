package dev.ridgeline.store;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ridgeline.io.ShortHashes;
import dev.ridgeline.model.CommunicationGroup;
import dev.ridgeline.model.LinkTraffic;
import dev.ridgeline.model.Note;
import dev.ridgeline.model.ParallelAxis;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.model.UserException;
import dev.ridgeline.model.VendorStep;
import dev.ridgeline.text.InvalidValueException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * What a stored capture is, and where it came from.
 *
 * @param dense the span without stray events; null if the capture holds nothing that has a time
 * @param vendorSteps the vendor's step table, kept only where the source has no timeline to compute it from
 * @param files by which a damaged copy is noticed
 * @param replica the rollout replica that it is a device of; its collectives stay within that
 * @param withoutDevice true if the host's operators are its kernels
 * @param parallelSizes those that the framework recorded
 * @param memory null if it has no memory tables
 * @param environment the variables that the profiler looked at; an empty one was not set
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
        Kernels kernels,
        boolean synthetic,
        List<CommunicationGroup> groups,
        List<VendorStep> vendorSteps,
        List<LinkTraffic> links,
        List<Note> notes,
        Map<String, FileCheck> files,
        @Nullable Integer replica,
        @Nullable Boolean withoutDevice,
        @Nullable Map<ParallelAxis, Integer> parallelSizes,
        @Nullable Memory memory,
        @Nullable Map<String, String> environment) {

    public static final int FORMAT_VERSION = 1;
    /**
     * Raise it whenever an import writes something else. It is part of every fingerprint, so sources are then imported
     * again.
     */
    public static final int READER_VERSION = 4;

    /** Raise it too when a reader is corrected: an older capture then carries a warning. */
    public static final int OLDEST_CORRECT_READER = 4;

    public static final String FILE = "manifest.json";

    /**
     * @param fingerprint changes when the source's files or the readers do
     * @param role what the source's place says, as does {@code step}
     * @param encoding of its tables, if the user named one
     */
    public record Source(
            String path,
            String format,
            String fingerprint,
            int readerVersion,
            @Nullable String role,
            @Nullable String step,
            @Nullable String encoding) {}

    /** Kernels and collectives are null where the source has only a summary of them. */
    public record Counts(
            long slices, @Nullable Long kernels, @Nullable Long collectives, long links, long samples) {}

    /** How far the kernels can be trusted to fill the steps. */
    public enum Kernels {
        WHOLE,
        MAY_STOP_EARLY,
        /** On another clock than the steps. */
        OFF_CLOCK
    }

    /** Whose curve and blocks a capture keeps. */
    public enum Allocator {
        FRAMEWORK,
        GRAPH_ENGINE,
        /** That of a job without a device. */
        HOST,
        /** It has only reservations. */
        NONE
    }

    /**
     * What a capture's memory tables are.
     *
     * @param countsFromZero whether the source has no totals, so that the curve lacks what was allocated before the recording
     * @param unmatchedFrees how many frees have no allocation in the recording
     * @param skippedEvents how many events have no size
     * @param devicesLeftOut those that have memory records in the source, but no capture
     */
    public record Memory(
            Allocator allocator,
            boolean countsFromZero,
            boolean cut,
            long unmatchedFrees,
            long skippedEvents,
            @Nullable List<Integer> devicesLeftOut) {}

    /** A file's size and its CRC-32C. */
    public record FileCheck(long bytes, long crc32c) {
        public static FileCheck of(Path file) throws IOException {
            CRC32C sum = new CRC32C();
            try (FileChannel in = FileChannel.open(file)) {
                ByteBuffer buffer = ByteBuffer.allocate((int) Math.min(256 * 1024, in.size() + 1));
                while (in.read(buffer.clear()) >= 0) {
                    sum.update(buffer.flip());
                }
                return new FileCheck(in.size(), sum.getValue());
            }
        }
    }

    /** A manifest can come from anywhere, and its id becomes a folder's name. */
    public Manifest {
        if (!ShortHashes.isShortHex(id)) {
            throw new InvalidValueException("store.bad_id");
        }
        Stream.of(source.path(), source.format(), source.fingerprint(), counts, kernels)
                .forEach(Objects::requireNonNull);
        groups = List.copyOf(groups);
        vendorSteps = List.copyOf(vendorSteps);
        links = List.copyOf(links);
        notes = List.copyOf(notes);
        files = Map.copyOf(files);
    }

    public static Manifest read(Path captureFolder) {
        Path file = captureFolder.resolve(FILE);
        try {
            JsonNode tree = JsonFiles.readTree(file);
            int version = tree.path("format_version").asInt();
            if (version > FORMAT_VERSION) {
                throw new UserException("store.newer_format", captureFolder, version, FORMAT_VERSION);
            }
            return JsonFiles.convert(tree, Manifest.class);
        } catch (NoSuchFileException missing) {
            throw new UserException("store.capture_gone", file.getParent(), missing);
        } catch (IOException failure) {
            throw new UserException("store.unreadable", file, failure);
        }
    }

    /** Whether every file is there at the size at which it was written. */
    public boolean isWholeIn(Path captureFolder) {
        return files.entrySet().stream()
                .allMatch(file -> captureFolder.resolve(file.getKey()).toFile().length()
                        == file.getValue().bytes());
    }
}
