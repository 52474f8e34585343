package dev.ridgeline.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.util.Arrays;
import java.util.Optional;
import org.apache.commons.io.output.WriterOutputStream;
import org.jline.nativ.Kernel32;

/** A Windows console, written in UTF-16. Its code page would lose characters: the Chinese one has no µ, and the English one no Chinese. */
final class WindowsConsole extends Writer {
    private final long handle;

    private WindowsConsole(long handle) {
        this.handle = handle;
    }

    /** Takes UTF-8. Empty if the stream leads to a file or a pipe. */
    static Optional<OutputStream> of(FileDescriptor stream) throws IOException {
        long handle = Kernel32.GetStdHandle(
                stream.equals(FileDescriptor.out) ? Kernel32.STD_OUTPUT_HANDLE : Kernel32.STD_ERROR_HANDLE);
        return Kernel32.GetConsoleMode(handle, new int[1]) == 0
                ? Optional.empty()
                : Optional.of(WriterOutputStream.builder()
                        .setWriter(new WindowsConsole(handle))
                        .setCharset(UTF_8)
                        .setWriteImmediately(true)
                        .get());
    }

    @Override
    public void write(char[] text, int offset, int length) throws IOException {
        int[] written = new int[1];
        for (int at = offset; at < offset + length; at += written[0]) {
            char[] rest = Arrays.copyOfRange(text, at, offset + length);
            if (Kernel32.WriteConsoleW(handle, rest, rest.length, written, 0) == 0) {
                throw new IOException(Kernel32.getLastErrorMessage());
            }
        }
    }

    @Override
    public void flush() {}

    @Override
    public void close() {}
}
