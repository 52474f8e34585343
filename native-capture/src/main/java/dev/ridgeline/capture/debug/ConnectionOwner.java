package dev.ridgeline.capture.debug;

import dev.ridgeline.capture.debug.wire.Wire;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.WarningCode;
import io.grpc.Attributes;
import io.grpc.Context;
import io.grpc.Contexts;
import io.grpc.Metadata;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerInterceptor;
import io.grpc.ServerTransportFilter;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Which connection the session belongs to. A second job must neither reset the first one's session nor be ended by us. */
final class ConnectionOwner extends ServerTransportFilter implements ServerInterceptor {
    private static final Attributes.Key<Object> OF_TRANSPORT = Attributes.Key.create("connection");
    private static final Context.Key<Object> OF_CALL = Context.key("connection");

    private final DebugSession session;
    private final Set<Object> secondJobs = new HashSet<>();
    private @Nullable Object owner;

    /** Whether a second job has lost its connection, so that an unknown connection may be that job. */
    private boolean secondJobIsAway;

    ConnectionOwner(DebugSession session) {
        this.session = session;
    }

    /** The connection of the call that this thread serves. */
    static Object caller() {
        return OF_CALL.get();
    }

    /** Does it only if the connection owns the session, or can take it. */
    synchronized Wire.EventReply serve(
            Object connection, Supplier<Wire.EventReply> asOwner, Supplier<Wire.EventReply> asSecondJob) {
        return take(connection) ? asOwner.get() : asSecondJob.get();
    }

    /** For the calls that only follow a job's metadata: on a new connection, they come from a job that has reconnected. */
    synchronized boolean resume(Object connection) {
        if (!connection.equals(owner) && !secondJobs.contains(connection) && !secondJobIsAway) {
            owner = connection;
        }
        boolean holds = take(connection);
        if (holds && !secondJobIsAway) {
            session.onReconnect();
        }
        return holds;
    }

    synchronized boolean hasSecondJobs() {
        return !secondJobs.isEmpty();
    }

    private boolean take(Object connection) {
        if (!connection.equals(owner)
                && !secondJobs.contains(connection)
                && session.status().job() == null) {
            // Forgets the heartbeats of a connection that never became a job.
            session.end(SessionListener.Ending.LOST);
            owner = connection;
        }
        return connection.equals(owner);
    }

    /** It stays a second job when the session is free again, since its graph has been dropped. */
    synchronized Wire.EventReply admitSecondJob(Object connection, Wire.Metadata metadata) {
        if (metadata.getTrainingDone()) {
            secondJobs.remove(connection);
            return DebuggerReplies.OK;
        }
        DebuggedJob job = DebuggedJob.of(metadata);
        if (secondJobs.add(connection)) {
            session.warn(WarningCode.SECOND_JOB, Message.of("debug.second_job", job.title()));
        }
        return DebuggerReplies.welcome(job);
    }

    synchronized void lose(Object connection, Message how) {
        if (connection.equals(owner)) {
            session.lose(how);
        }
    }

    @Override
    public Attributes transportReady(Attributes transport) {
        return transport.toBuilder().set(OF_TRANSPORT, new Object()).build();
    }

    /** One that was never ready has no attributes. */
    @Override
    public synchronized void transportTerminated(@Nullable Attributes transport) {
        Object connection = transport == null ? null : transport.get(OF_TRANSPORT);
        if (connection != null) {
            secondJobIsAway |= secondJobs.remove(connection);
            lose(connection, Message.of("debug.connection_closed"));
        }
    }

    @Override
    public <Q, R> ServerCall.Listener<Q> interceptCall(
            ServerCall<Q, R> call, Metadata headers, ServerCallHandler<Q, R> next) {
        return Contexts.interceptCall(
                Context.current().withValue(OF_CALL, call.getAttributes().get(OF_TRANSPORT)), call, headers, next);
    }
}
