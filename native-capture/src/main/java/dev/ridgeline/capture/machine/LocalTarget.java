package dev.ridgeline.capture.machine;

import static java.util.Objects.requireNonNullElse;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Future;

/** This machine. */
public final class LocalTarget implements Target {
    @Override
    public String name() {
        return "this machine";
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
                    "%s cannot be started on this machine (%s). To reach a machine with NPUs, use --ssh."
                            .formatted(
                                    command.get(0),
                                    requireNonNullElse(failure.getCause(), failure)
                                            .getMessage()),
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
        private final Tail errors = new Tail();
        private final Future<Long> errorsRead;

        Child(Process process) {
            this.process = process;
            errorsRead = Threads.start(() -> process.getErrorStream().transferTo(errors));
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
            Threads.await(errorsRead, Duration.ofMillis(200));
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
