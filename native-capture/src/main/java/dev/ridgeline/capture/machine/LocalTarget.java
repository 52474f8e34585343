package dev.ridgeline.capture.machine;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.text.Message;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Future;

/** This machine. */
public final class LocalTarget implements CaptureTarget {
    @Override
    public Message name() {
        return Message.of("machine.this");
    }

    @Override
    public boolean isLocal() {
        return true;
    }

    @Override
    public Running start(List<String> command) {
        try {
            return new Child(new ProcessBuilder(command).start());
        } catch (IOException failure) {
            throw new CaptureException(
                    "machine.cannot_start",
                    command.get(0),
                    Message.reason(requireNonNullElse(failure.getCause(), failure)),
                    failure);
        }
    }

    @Override
    public Tunnel reach(String host, int port) {
        return new Tunnel(InetSocketAddress.createUnresolved(host, port), () -> {});
    }

    @Override
    public void close() {}

    private static final class Child implements Running {
        private final Process process;
        private final OutputTail errors = new OutputTail();
        private final Future<Long> errorsRead;

        Child(Process process) {
            this.process = process;
            errorsRead = DaemonThreads.start(() -> process.getErrorStream().transferTo(errors));
        }

        @Override
        public InputStream output() {
            return process.getInputStream();
        }

        @Override
        public OutputStream input() {
            return process.getOutputStream();
        }

        @Override
        public int waitFor() throws InterruptedException {
            return process.waitFor();
        }

        @Override
        public String errors() {
            DaemonThreads.await(errorsRead, Duration.ofMillis(200));
            return errors.toString();
        }

        @Override
        public void close() {
            for (Closeable stream : List.of(input(), output())) {
                try {
                    stream.close();
                } catch (IOException gone) {
                    // It has ended already.
                }
            }
        }
    }
}
