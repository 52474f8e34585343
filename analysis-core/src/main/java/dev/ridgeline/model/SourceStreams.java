package dev.ridgeline.model;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.GZIPInputStream;

/** Opens a source file for reading, whether it is gzipped or not. */
public final class SourceStreams {
    private static final int BUFFER_BYTES = 64 * 1024;

    private static final byte[] GZIP_MAGIC = {0x1F, (byte) 0x8B};

    private SourceStreams() {}

    public static boolean isGzip(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return Arrays.equals(in.readNBytes(GZIP_MAGIC.length), GZIP_MAGIC);
        }
    }

    /** Writes the file's plain content to a new file. */
    public static void unpack(Path file, Path target) throws IOException {
        try (InputStream in = open(file, Progress.NONE)) {
            Files.copy(in, target);
        }
    }

    /** Progress counts the bytes on disk. Gzip is recognised by content. */
    public static InputStream open(Path file, Progress progress) throws IOException {
        PushbackInputStream raw = new PushbackInputStream(new Counted(Files.newInputStream(file), progress), 2);
        try {
            byte[] magic = raw.readNBytes(2);
            raw.unread(magic);
            return Arrays.equals(magic, GZIP_MAGIC) ? new GZIPInputStream(raw, BUFFER_BYTES) : raw;
        } catch (IOException | RuntimeException failure) {
            raw.close();
            throw failure;
        }
    }

    private static final class Counted extends FilterInputStream {
        private final Progress progress;

        Counted(InputStream in, Progress progress) {
            super(in);
            this.progress = progress;
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            // The JDK copies through a native buffer as large as the request, and keeps it for the thread's life.
            int count = in.read(buffer, offset, Math.min(length, 4 * BUFFER_BYTES));
            progress.advance(Math.max(0, count));
            return count;
        }
    }
}
