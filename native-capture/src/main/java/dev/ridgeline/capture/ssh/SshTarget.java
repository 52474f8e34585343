package dev.ridgeline.capture.ssh;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.capture.machine.CaptureException;
import dev.ridgeline.capture.machine.Tail;
import dev.ridgeline.capture.machine.Target;
import dev.ridgeline.capture.machine.Words;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumSet;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.sshd.client.channel.ChannelExec;
import org.apache.sshd.client.channel.ClientChannelEvent;
import org.apache.sshd.client.session.ClientSession;
import org.apache.sshd.client.session.forward.ExplicitPortForwardingTracker;
import org.apache.sshd.common.util.net.SshdSocketAddress;
import org.jspecify.annotations.Nullable;

/** Connects when it is first used, and again after a connection is lost. */
public final class SshTarget implements Target {
    /** OpenSSH allows ten commands on a connection. */
    private static final int COMMANDS_PER_CONNECTION = 8;

    private static final Duration OPENING = Duration.ofSeconds(30);
    private static final SshdSocketAddress ANY_LOOPBACK_PORT = new SshdSocketAddress("127.0.0.1", 0);

    private record Connection(ClientSession session, AtomicInteger commands) {}

    private final String address;
    private final @Nullable Path config;
    private final Prompts prompts;
    private final List<Connection> connections = new ArrayList<>();
    private final Deque<Closeable> opened = new ConcurrentLinkedDeque<>();

    /** @param config null for ~/.ssh/config */
    public SshTarget(String address, @Nullable Path config, Prompts prompts) {
        this.address = address;
        this.config = config;
        this.prompts = prompts;
    }

    @Override
    public String name() {
        return address;
    }

    @Override
    public boolean isLocal() {
        return false;
    }

    @Override
    public synchronized Running start(List<String> command) {
        Connection connection = connection();
        try {
            ChannelExec channel = connection.session.createExecChannel(Words.join(command));
            Tail errors = new Tail();
            channel.setErr(errors);
            channel.open().verify(OPENING);
            connection.commands.incrementAndGet();
            channel.addCloseFutureListener(closed -> connection.commands.decrementAndGet());
            return new Remote(channel, errors);
        } catch (InterruptedIOException cancelled) {
            throw new CancellationException();
        } catch (IOException | IllegalStateException failure) {
            connection.session.close(true);
            throw new CaptureException.ConnectionLost(address, failure);
        }
    }

    @Override
    public synchronized Tunnel reach(String host, int port) {
        return tunnel(connection().session, host, port);
    }

    @Override
    public void close() {
        for (Closeable part = opened.poll(); part != null; part = opened.poll()) {
            try {
                part.close();
            } catch (IOException | RuntimeException gone) {
                // The rest must still be closed.
            }
        }
    }

    private Connection connection() {
        connections.removeIf(connection -> !connection.session.isOpen());
        for (Connection connection : connections) {
            if (connection.commands.get() < COMMANDS_PER_CONNECTION) {
                return connection;
            }
        }
        ClientSession session = null;
        for (Endpoint server : new SshConfig(config).routeTo(address)) {
            InetSocketAddress via = session == null
                    ? InetSocketAddress.createUnresolved(server.host(), server.port())
                    : tunnel(session, server.host(), server.port()).entrance();
            session = new Login(server, prompts).open(via, opened);
        }
        Connection connection = new Connection(requireNonNull(session), new AtomicInteger());
        connections.add(connection);
        return connection;
    }

    private Tunnel tunnel(ClientSession session, String host, int port) {
        try {
            ExplicitPortForwardingTracker forward =
                    session.createLocalPortForwardingTracker(ANY_LOOPBACK_PORT, new SshdSocketAddress(host, port));
            return new Tunnel(forward.getBoundAddress().toInetSocketAddress(), forward);
        } catch (IOException | IllegalStateException failure) {
            throw new CaptureException.ConnectionLost(address, failure);
        }
    }

    private final class Remote implements Running {
        private static final int SIGNALLED = 128;

        private final ChannelExec channel;
        private final Tail errors;

        Remote(ChannelExec channel, Tail errors) {
            this.channel = channel;
            this.errors = errors;
        }

        @Override
        public InputStream output() {
            return channel.getInvertedOut();
        }

        @Override
        public OutputStream input() {
            return channel.getInvertedIn();
        }

        @Override
        public int waitFor() {
            channel.waitFor(
                    EnumSet.of(
                            ClientChannelEvent.CLOSED, ClientChannelEvent.EXIT_STATUS, ClientChannelEvent.EXIT_SIGNAL),
                    0L);
            Integer status = channel.getExitStatus();
            if (status == null && channel.getExitSignal() == null) {
                throw new CaptureException.ConnectionLost(address, null);
            }
            return requireNonNullElse(status, SIGNALLED);
        }

        @Override
        public String errors() {
            return errors.toString();
        }

        @Override
        public void close() {
            channel.close(false);
        }
    }
}
