package dev.ridgeline.cli;

import dev.ridgeline.model.UserException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.util.concurrent.CancellationException;
import org.apache.commons.io.output.ProxyOutputStream;

/** Standard output, on which a failed write stops the command. A {@code PrintWriter} would hide an {@code IOException}. */
final class StandardOutput extends ProxyOutputStream {
    private boolean failed;

    StandardOutput() {
        super(new FileOutputStream(FileDescriptor.out));
    }

    @Override
    protected void handleIOException(IOException failure) {
        if (!failed) {
            failed = true;
            // A reader such as head that has had enough needs no message.
            throw "Broken pipe".equals(failure.getMessage())
                    ? new CancellationException()
                    : new UserException("cli.output_failed", failure);
        }
    }
}
