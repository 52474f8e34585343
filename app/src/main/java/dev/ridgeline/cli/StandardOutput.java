package dev.ridgeline.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ridgeline.model.UserException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import org.apache.commons.io.output.ProxyOutputStream;
import org.jspecify.annotations.Nullable;

/** Standard output, on which a failed write stops the command. A {@code PrintWriter} would hide an {@code IOException}. */
final class StandardOutput extends ProxyOutputStream {

    /** Asking whether this is a terminal costs more than searching less than this. */
    private static final int LONG_OUTPUT_BYTES = 8192;

    private final Supplier<Boolean> onTerminal;
    private final boolean isUtf8;
    private @Nullable Boolean isTerminal;
    private boolean failed;

    StandardOutput(OutputStream stream, Charset charset, Supplier<Boolean> onTerminal) {
        super(stream);
        this.onTerminal = onTerminal;
        isUtf8 = charset.equals(UTF_8);
    }

    /** CSV keeps a name's bytes for a file or a pipe. On a terminal, control characters would be commands. */
    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        byte[] shown = bytes;
        boolean searches = length < LONG_OUTPUT_BYTES || isTerminal();
        for (int at = offset; at < offset + length && searches; at++) {
            boolean isC1 =
                    bytes[at] == (byte) 0xC2 && at + 1 < offset + length && (bytes[at + 1] & 0xE0) == 0x80 && isUtf8;
            if (((bytes[at] >= 0 && bytes[at] < ' ' && bytes[at] != '\n' && bytes[at] != '\t' && bytes[at] != '\r')
                            || isC1)
                    && isTerminal()) {
                shown = shown == bytes ? bytes.clone() : shown;
                Arrays.fill(shown, at, at + (isC1 ? 2 : 1), (byte) '?');
            }
        }
        super.write(shown, offset, length);
    }

    @Override
    protected void handleIOException(IOException failure) {
        if (!failed) {
            failed = true;
            // A reader such as head that has had enough needs no message.
            throw String.valueOf(failure.getMessage()).matches("(?is).*(pipe|管道).*")
                    ? new CancellationException()
                    : new UserException("cli.output_failed", failure);
        }
    }

    private boolean isTerminal() {
        isTerminal = isTerminal == null ? onTerminal.get() : isTerminal;
        return isTerminal;
    }
}
