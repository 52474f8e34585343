package dev.ridgeline.capture.machine;

import dev.ridgeline.text.Message;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.util.List;

/** Starts programs on one machine, and reaches its ports. */
public interface CaptureTarget extends AutoCloseable {
    /** A program that has been started. */
    interface Running extends AutoCloseable {
        InputStream output();

        OutputStream input();

        /** @throws CaptureException.ConnectionLost if its end was not seen */
        int waitFor() throws InterruptedException;

        /** The last of its standard error. */
        String errors();

        /** Closes its streams, and sends it no signal. */
        @Override
        void close();
    }

    /** An address here that leads to one there, until it is closed. */
    record Tunnel(InetSocketAddress entrance, Closeable closer) implements Closeable {
        @Override
        public void close() throws IOException {
            closer.close();
        }
    }

    Message name();

    boolean isLocal();

    /** Each word reaches the program as one argument, unchanged. */
    Running start(List<String> command);

    /** @param host as the target names it */
    Tunnel reach(String host, int port);

    @Override
    void close();
}
