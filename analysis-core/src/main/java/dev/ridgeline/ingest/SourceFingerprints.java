package dev.ridgeline.ingest;

import dev.ridgeline.discover.CaptureSource;
import dev.ridgeline.discover.FileRole;
import dev.ridgeline.io.ShortHashes;
import dev.ridgeline.io.SourceStreams;
import dev.ridgeline.model.Lists;
import dev.ridgeline.store.Manifest;
import dev.ridgeline.store.tables.CaptureTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.TreeMap;

/** Tells whether a source has changed, without reading it. */
final class SourceFingerprints {
    private SourceFingerprints() {}

    static String of(CaptureSource source) {
        return of(source, Manifest.READER_VERSION);
    }

    /** What that version of the readers made of it. */
    static String of(CaptureSource source, int readerVersion) {
        String archive = source.facts().archiveStamp;
        StringBuilder text =
                new StringBuilder(readerVersion + "\n" + source.format() + "\n" + source.location() + "\n");
        if (archive != null) {
            return ShortHashes.shortHex(text + archive);
        }
        // Earlier readers did not know these files.
        List<Path> unread = readerVersion < CaptureTable.MEMORY_BLOCKS.since()
                ? Lists.concat(source.files(FileRole.MEMORY_BLOCKS), source.files(FileRole.PROCESS_MEMORY))
                : List.of();
        for (Path file : source.allFiles().stream()
                .filter(each -> !unread.contains(each))
                .toList()) {
            text.append(file).append('\n').append(stamp(file)).append('\n');
        }
        // Rows can lie in a database's log, and leave the file itself as it was.
        source.files(FileRole.DATABASE).stream()
                .map(file -> file.resolveSibling(file.getFileName() + "-wal"))
                .filter(log -> log.toFile().length() > 0)
                .forEach(log -> text.append(stamp(log)));
        return ShortHashes.shortHex(text.toString());
    }

    /** Copying a repaired file into place can keep its size and modification time, but not its change time. */
    static String stamp(Path file) {
        boolean unix = file.getFileSystem().supportedFileAttributeViews().contains("unix");
        try {
            return new TreeMap<>(Files.readAttributes(
                            file, unix ? "unix:size,lastModifiedTime,ctime" : "size,lastModifiedTime"))
                    .toString();
        } catch (IOException failure) {
            throw SourceStreams.unreadable(file, failure);
        }
    }
}
