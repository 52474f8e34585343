package dev.ridgeline.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ridgeline.export.TextTables;
import dev.ridgeline.result.Warning;
import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import org.jspecify.annotations.Nullable;

/** @param interactive whether a person is watching standard error */
public record Console(PrintWriter out, PrintWriter err, boolean interactive) {
    public static Console system() {
        return new Console(
                writer(FileDescriptor.out, false),
                writer(FileDescriptor.err, true),
                Boolean.getBoolean("ridgeline.terminal"));
    }

    void warn(Warning warning) {
        tell("warning: " + warning.message());
    }

    void error(@Nullable String message) {
        tell("ridgeline: " + message);
    }

    void tell(String line) {
        err.println(TextTables.printable(line));
        err.flush();
    }

    private static PrintWriter writer(FileDescriptor stream, boolean flushLines) {
        return new PrintWriter(
                new BufferedWriter(new OutputStreamWriter(new FileOutputStream(stream), UTF_8)), flushLines);
    }
}
