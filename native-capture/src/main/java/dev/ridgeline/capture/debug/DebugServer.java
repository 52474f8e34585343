package dev.ridgeline.capture.debug;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.capture.machine.CaptureException;
import dev.ridgeline.text.Message;
import io.grpc.Server;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import java.util.logging.Level;
import java.util.logging.Logger;

/** Listens for MindSpore jobs, on loopback only: the protocol has no authentication. */
public final class DebugServer implements AutoCloseable {
    public static final int DEFAULT_PORT = 50051;

    private static final String HOST = "127.0.0.1";
    private static final int CALLS_OF_A_JOB = 8;

    /** Held, or its level would be forgotten. It would print a stack trace for each fault that a warning reports. */
    private static final Logger GRPC_LOG = Logger.getLogger("io.grpc");

    public final DebugSession session;
    private final ConnectionOwner ownership;
    private final Server server;
    private final int port;
    private final Timer watchdog = new Timer("ridgeline-heartbeats", true);

    private DebugServer(DebugSession session, ConnectionOwner ownership, Server server) {
        this.ownership = ownership;
        this.session = session;
        this.server = server;
        this.port = server.getPort();
        watchdog.schedule(
                new TimerTask() {
                    @Override
                    public void run() {
                        session.checkHeartbeat();
                    }
                },
                0,
                500);
    }

    /**
     * @param port 0 for any that is free
     * @param records where each job's record gets a folder
     * @throws CaptureException if the port cannot be had
     */
    public static DebugServer listen(int port, Path records, SessionListener listener) {
        long startNs = ChronoUnit.NANOS.between(Instant.EPOCH, Instant.now()) - System.nanoTime();
        LongSupplier clock = () -> startNs + System.nanoTime();
        return listen(port, new DebugSession(new SessionTraceRecorder(records, clock, listener), clock));
    }

    static DebugServer listen(int port, DebugSession session) {
        GRPC_LOG.setLevel(Level.OFF);
        ConnectionOwner ownership = new ConnectionOwner(session);
        try {
            return new DebugServer(
                    session,
                    ownership,
                    NettyServerBuilder.forAddress(new InetSocketAddress(InetAddress.getAllByName(HOST)[0], port))
                            .maxConcurrentCallsPerConnection(CALLS_OF_A_JOB)
                            .addTransportFilter(ownership)
                            .intercept(ownership)
                            .addService(new DebugService(session, ownership))
                            .build()
                            .start());
        } catch (IOException refused) {
            throw new CaptureException(
                    "debug.port_taken", port, Message.reason(requireNonNullElse(refused.getCause(), refused)), refused);
        }
    }

    /** Whether a second job depends on this server. */
    public boolean hasSecondJobs() {
        return ownership.hasSecondJobs();
    }

    public int port() {
        return port;
    }

    /** The lines of shell that send a job here. */
    public String variables() {
        return "export ENABLE_MS_DEBUGGER=1\nexport MS_DEBUGGER_HOST=" + HOST + "\nexport MS_DEBUGGER_PORT=" + port;
    }

    /** A job that is still connected ends its training some 15 s after its next stop. */
    @Override
    public void close() {
        watchdog.cancel();
        server.shutdown();
        session.end(SessionListener.Ending.ABANDONED);
        try {
            // The last reply may still be on its way.
            server.awaitTermination(2, TimeUnit.SECONDS);
        } catch (InterruptedException hurried) {
            Thread.currentThread().interrupt();
        } finally {
            server.shutdownNow();
        }
    }
}
