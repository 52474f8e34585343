package dev.ridgeline.ingest;

import dev.ridgeline.discover.CaptureSource;
import dev.ridgeline.model.Digests;
import dev.ridgeline.store.Manifest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.TreeMap;

/** Tells whether a source has changed, without reading it. */
final class Fingerprints {
    private Fingerprints() {}

    static String of(CaptureSource source) throws IOException {
        StringBuilder text = new StringBuilder(Manifest.READER_VERSION + "\n" + source.format() + "\n");
        for (Path file : source.allFiles()) {
            text.append(file).append('\n').append(stamp(file)).append('\n');
        }
        return Digests.shortHex(text.toString());
    }

    /** Copying a repaired file into place can keep its size and modification time, but not its change time. */
    private static String stamp(Path file) throws IOException {
        boolean unix = file.getFileSystem().supportedFileAttributeViews().contains("unix");
        return new TreeMap<>(
                        Files.readAttributes(file, unix ? "unix:size,lastModifiedTime,ctime" : "size,lastModifiedTime"))
                .toString();
    }
}
