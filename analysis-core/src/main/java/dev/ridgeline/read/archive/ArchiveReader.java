package dev.ridgeline.read.archive;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.ridgeline.io.DamagedFileException;
import dev.ridgeline.io.Encodings;
import dev.ridgeline.io.Progress;
import dev.ridgeline.io.SourceStreams;
import dev.ridgeline.model.Note;
import dev.ridgeline.result.RidgelineException;
import dev.ridgeline.text.Message;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** Walks a zip or tar archive, which is told by its content. */
public final class ArchiveReader {
    /**
     * The result of unpacking.
     *
     * @param damage why it ended early, if it did; what came before is unpacked
     */
    public record UnpackResult(List<Note> notes, @Nullable Message damage) {}

    private ArchiveReader() {}

    /** @throws IOException if the folder cannot be written; a fault of the archive is in the outcome instead */
    public static UnpackResult unpack(Path archive, Path folder, ExpansionBudget budget, Progress progress)
            throws IOException {
        EntryWriter writer = new EntryWriter(folder, budget, progress);
        Message damage = null;
        try {
            if (isZip(archive)) {
                damage = readZip(archive, writer);
            } else {
                readTar(archive, writer);
            }
        } catch (UncheckedIOException cannotWrite) {
            throw requireNonNull(cannotWrite.getCause());
        } catch (CancellationException | RidgelineException stopped) {
            throw stopped;
        } catch (IOException | RuntimeException damaged) {
            damage = Message.reason(damaged);
        }
        return new UnpackResult(writer.notes(archive), damage);
    }

    private static boolean isZip(Path archive) throws IOException {
        try (InputStream in = Files.newInputStream(archive)) {
            byte[] head = in.readNBytes(4);
            return ZipArchiveInputStream.matches(head, head.length);
        }
    }

    private static @Nullable Message readZip(Path archive, EntryWriter writer) throws IOException {
        ZipFile zip;
        try {
            zip = ZipFile.builder().setPath(archive).get();
        } catch (IOException noDirectory) {
            // The directory is at the end, and is lost first; the entries before the cut can still be read in order.
            try (ZipArchiveInputStream in =
                    new ZipArchiveInputStream(new BufferedInputStream(Files.newInputStream(archive)))) {
                for (ZipArchiveEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
                    addZipEntry(entry, in, writer);
                }
            }
            return Message.of("common.cut");
        }
        try (zip) {
            for (ZipArchiveEntry entry : Collections.list(zip.getEntriesInPhysicalOrder())) {
                try (InputStream in = zip.getInputStream(entry)) {
                    addZipEntry(entry, in, writer);
                }
            }
        }
        return null;
    }

    private static void addZipEntry(ZipArchiveEntry entry, InputStream content, EntryWriter writer) throws IOException {
        // Chinese Windows writes names in GBK, without saying so.
        String name = entry.getNameSource() == ZipArchiveEntry.NameSource.NAME
                ? Encodings.decodeFileName(entry.getRawName())
                : entry.getName();
        if (entry.isUnixSymlink()) {
            writer.refuse();
        } else if (entry.isDirectory()) {
            writer.addFolder(name);
        } else {
            CheckedInputStream checked = new CheckedInputStream(content, new CRC32());
            if (writer.addFile(name, checked)
                    && entry.getCrc() >= 0
                    && entry.getCrc() != checked.getChecksum().getValue()) {
                writer.discard(name);
                throw new DamagedFileException("read.archive.checksum", name);
            }
        }
    }

    private static void readTar(Path archive, EntryWriter writer) throws IOException {
        try (InputStream plain = new BufferedInputStream(SourceStreams.open(archive, writer.progress));
                TarArchiveInputStream in = new TarArchiveInputStream(plain, UTF_8.name())) {
            for (TarArchiveEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
                if (entry.isDirectory()) {
                    writer.addFolder(entry.getName());
                } else if (entry.isLink()) {
                    writer.addCopy(entry.getName(), entry.getLinkName());
                } else if (entry.isSymbolicLink()
                        || entry.isFIFO()
                        || entry.isBlockDevice()
                        || entry.isCharacterDevice()) {
                    writer.refuse();
                } else {
                    writer.addFile(entry.getName(), in);
                }
            }
            // Gzip checks its sum only at the very end.
            plain.transferTo(OutputStream.nullOutputStream());
        }
    }
}
