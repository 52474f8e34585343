package dev.ridgeline.capture.ssh;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.capture.machine.CaptureException;
import dev.ridgeline.capture.machine.CaptureTarget;
import dev.ridgeline.capture.machine.OutputTail;
import dev.ridgeline.capture.machine.ShellQuoting;
import dev.ridgeline.text.Message;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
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
public final class SshTarget implements CaptureTarget {
    /** OpenSSH allows ten commands on a connection. */
    private static final int COMMANDS_PER_CONNECTION = 8;

    private static final Duration OPENING = Duration.ofSeconds(30);
    private static final SshdSocketAddress ANY_LOOPBACK_PORT = new SshdSocketAddress("127.0.0.1", 0);

    private record Connection(ClientSession session, AtomicInteger commands) {}

    private final String address;
    private final @Nullable Path config;
    private final LoginPrompts prompts;
    private final List<Connection> connections = new ArrayList<>();
    private final Deque<Closeable> opened = new ConcurrentLinkedDeque<>();

    /** @param config null for ~/.ssh/config */
    public SshTarget(String address, @Nullable Path config, LoginPrompts prompts) {
        this.address = address;
        this.config = config;
        this.prompts = prompts;
    }

    @Override
    public Message name() {
        return Message.verbatim(address);
    }

    @Override
    public boolean isLocal() {
        return false;
    }

    @Override
    public synchronized Running start(List<String> command) {
        Connection connection = connection();
        try {
            ChannelExec channel = connection.session.createExecChannel(ShellQuoting.join(command));
            OutputTail errors = new OutputTail();
            channel.setErr(errors);
            channel.open().verify(OPENING);
            connection.commands.incrementAndGet();
            channel.addCloseFutureListener(closed -> connection.commands.decrementAndGet());
            return new Remote(channel, errors);
        } catch (InterruptedIOException cancelled) {
            throw new CancellationException();
        } catch (IOException | IllegalStateException failure) {
            connection.session.close(true);
            throw new CaptureException.ConnectionLost(name(), failure);
        }
    }

    @Override
    public synchronized Tunnel reach(String host, int port) {
        try {
            ExplicitPortForwardingTracker forward = connection()
                    .session
                    .createLocalPortForwardingTracker(ANY_LOOPBACK_PORT, new SshdSocketAddress(host, port));
            return new Tunnel(forward.getBoundAddress().toInetSocketAddress(), forward);
        } catch (IOException | IllegalStateException failure) {
            throw new CaptureException.ConnectionLost(name(), failure);
        }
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
        SshLogin login = new SshLogin(new SshConfig(config), prompts);
        opened.push(login);
        Connection connection = new Connection(login.open(address), new AtomicInteger());
        connections.add(connection);
        return connection;
    }

    private final class Remote implements Running {
        private static final int SIGNALLED = 128;

        private final ChannelExec channel;
        private final OutputTail errors;

        Remote(ChannelExec channel, OutputTail errors) {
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
                throw new CaptureException.ConnectionLost(name(), null);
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
