package dev.ridgeline.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ridgeline.model.UserException;
import dev.ridgeline.result.RidgelineException;
import dev.ridgeline.text.Message;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.apache.commons.compress.compressors.CompressorException;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ReaderInputStream;
import org.jspecify.annotations.Nullable;

/** Opens a source file for reading, whether it is packed or not. A failure to read it is put into words here. */
public final class SourceStreams {
    /** Traces pack to between a tenth and a fiftieth; only a decompression bomb comes near this. */
    public static final int MAX_EXPANSION = 300;

    /** So much is allowed whatever the ratio. */
    public static final long FREE_EXPANSION_BYTES = 64L << 20;

    /** A regular expression. */
    public static final String PACKED_SUFFIX = "(?:\\.(?:gz|xz|bz2|zstd?))";

    private static final int HEADER_LINES = 50;
    private static final int BUFFER_BYTES = 64 * 1024;
    private static final Set<String> PACKINGS = Set.of(
            CompressorStreamFactory.GZIP,
            CompressorStreamFactory.XZ,
            CompressorStreamFactory.BZIP2,
            CompressorStreamFactory.ZSTANDARD);
    private static final int SIGNATURE_BYTES = 12;
    private static final int MOST_DICTIONARY_KIB = 128 * 1024;

    private SourceStreams() {}

    public static boolean isPacked(Path file) throws IOException {
        try (InputStream in = new BufferedInputStream(Files.newInputStream(file), SIGNATURE_BYTES)) {
            return packingOf(in) != null;
        }
    }

    /** Writes the file's plain content to a new file. */
    public static void unpack(Path file, Path target) throws IOException {
        try (InputStream in = open(file, Progress.NONE)) {
            Files.copy(in, target);
        }
    }

    /** Progress counts the bytes on disk. Packing is recognised by content; if it is cut short, reading ends in an EOFException. */
    public static InputStream open(Path file, Progress progress) throws IOException {
        Counted counted;
        try {
            counted = new Counted(file, Files.newInputStream(file), progress);
        } catch (IOException failure) {
            throw unreadable(file, failure);
        }
        try {
            InputStream raw = new BufferedInputStream(counted, SIGNATURE_BYTES);
            String packing = packingOf(raw);
            return packing == null ? raw : new Unpacked(file, unpacking(packing, raw), counted);
        } catch (IOException | RuntimeException failure) {
            counted.close();
            throw failure instanceof RuntimeException unchecked ? unchecked : unreadable(file, failure);
        }
    }

    /** Also converts UTF-16, which is what PowerShell and Notepad may have made of a file. */
    public static InputStream openAsUtf8(Path file, Progress progress) throws IOException {
        BOMInputStream in = BOMInputStream.builder()
                .setInputStream(open(file, progress))
                .setByteOrderMarks(ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get();
        try {
            return in.hasBOM()
                    ? ReaderInputStream.builder()
                            .setReader(new InputStreamReader(in, in.getBOMCharsetName()))
                            .setCharset(UTF_8)
                            .get()
                    : in;
        } catch (IOException | RuntimeException failure) {
            in.close();
            throw failure;
        }
    }

    /** Refuses a table that is too large to hold in memory, before any of it is parsed. */
    public static void requireAtMost(Path file, int mostLines, int mostMebibytes) throws IOException {
        long lines = 0;
        long bytes = 0;
        try (InputStream in = open(file, Progress.NONE)) {
            byte[] buffer = new byte[BUFFER_BYTES];
            for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                lines += lineEndsIn(buffer, count);
                bytes += count;
                if (lines > mostLines + HEADER_LINES || bytes > (long) mostMebibytes << 20) {
                    throw new UserException("read.table_limit", file, mostLines, mostMebibytes);
                }
            }
        } catch (EOFException cutGzip) {
            // The reader reports it.
        }
    }

    public static RidgelineException unreadable(Path file, Exception failure) {
        if (Files.isDirectory(file) && !(failure instanceof AccessDeniedException)) {
            return new UserException("read.is_folder", file);
        }
        Message reason =
                failure instanceof AccessDeniedException ? Message.of("common.no_permission") : Message.reason(failure);
        return new UserException(
                failure instanceof ZipException ? "read.damaged" : "read.unreadable", file, reason, failure);
    }

    private static int lineEndsIn(byte[] buffer, int count) {
        String text = new String(buffer, 0, count, StandardCharsets.ISO_8859_1);
        int ends = 0;
        for (int at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) {
            ends++;
        }
        return ends;
    }

    private static @Nullable String packingOf(InputStream in) {
        try {
            String packing = CompressorStreamFactory.detect(in);
            return PACKINGS.contains(packing) ? packing : null;
        } catch (CompressorException plain) {
            return null;
        }
    }

    /** The JDK's own gzip is the faster one. */
    private static InputStream unpacking(String packing, InputStream raw) throws IOException {
        return packing.equals(CompressorStreamFactory.GZIP)
                ? new GZIPInputStream(raw, BUFFER_BYTES)
                : new CompressorStreamFactory(true, MOST_DICTIONARY_KIB)
                        .createCompressorInputStream(packing, new BufferedInputStream(raw, BUFFER_BYTES));
    }

    /** Reads single bytes through the bulk method, so that its checks see them all. */
    private abstract static class Checked extends FilterInputStream {
        final Path file;
        long bytes;
        boolean ended;

        Checked(Path file, InputStream in) {
            super(in);
            this.file = file;
        }

        abstract void check(int count);

        RidgelineException worded(IOException failure) throws EOFException {
            return unreadable(file, failure);
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            int count;
            try {
                // The JDK copies through a native buffer as large as the request, and keeps it for the thread's life.
                count = in.read(buffer, offset, Math.min(length, 4 * BUFFER_BYTES));
            } catch (EOFException cutShort) {
                throw cutShort;
            } catch (IOException failure) {
                throw worded(failure);
            }
            ended = count < 0;
            bytes += Math.max(0, count);
            check(Math.max(0, count));
            return count;
        }
    }

    private static final class Counted extends Checked {
        private final Progress progress;

        Counted(Path file, InputStream in, Progress progress) {
            super(file, in);
            this.progress = progress;
        }

        @Override
        void check(int count) {
            progress.advance(count);
        }
    }

    private static final class Unpacked extends Checked {
        private final Counted packed;

        Unpacked(Path file, InputStream in, Counted packed) {
            super(file, in);
            this.packed = packed;
        }

        /** Only gzip and xz tell a cut from other damage themselves. */
        @Override
        RidgelineException worded(IOException failure) throws EOFException {
            if (packed.ended && !(failure instanceof ZipException)) {
                throw new EOFException(failure.getMessage());
            }
            return unreadable(file, new ZipException(failure.getMessage()));
        }

        @Override
        void check(int count) {
            if (bytes > FREE_EXPANSION_BYTES + packed.bytes * MAX_EXPANSION) {
                throw new UserException("read.expansion", file, MAX_EXPANSION);
            }
        }
    }
}
