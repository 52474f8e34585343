package dev.ridgeline.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;

/** Writes archives, of the kind that the file's name says. */
public final class Archives {
    private Archives() {}

    public static Path pack(Path folder, Path archive) throws IOException {
        Map<String, byte[]> entries = new LinkedHashMap<>();
        for (Path file : Captures.filesUnder(folder)) {
            entries.put(folder.getParent().relativize(file).toString(), Files.readAllBytes(file));
        }
        return write(entries, archive, UTF_8);
    }

    public static Path write(Map<String, byte[]> entries, Path archive, Charset names) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        if (archive.toString().endsWith(".zip")) {
            try (ZipOutputStream zip = new ZipOutputStream(bytes, names)) {
                for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
                    zip.putNextEntry(new ZipEntry(entry.getKey()));
                    zip.write(entry.getValue());
                }
            }
        } else {
            try (TarArchiveOutputStream tar = new TarArchiveOutputStream(bytes, names.name())) {
                tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_GNU);
                for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
                    TarArchiveEntry header = new TarArchiveEntry(entry.getKey(), true);
                    header.setSize(entry.getValue().length);
                    header.setModTime(0);
                    tar.putArchiveEntry(header);
                    tar.write(entry.getValue());
                    tar.closeArchiveEntry();
                }
            }
        }
        return Files.write(
                archive, archive.toString().endsWith("gz") ? Captures.gzip(bytes.toByteArray()) : bytes.toByteArray());
    }
}
