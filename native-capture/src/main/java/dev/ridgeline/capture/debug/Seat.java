package dev.ridgeline.capture.debug;

import dev.ridgeline.capture.debug.wire.Wire;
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
final class Seat extends ServerTransportFilter implements ServerInterceptor {
    private static final Attributes.Key<Object> OF_TRANSPORT = Attributes.Key.create("connection");
    private static final Context.Key<Object> OF_CALL = Context.key("connection");

    private final DebugSession session;
    private final Set<Object> guests = new HashSet<>();
    private @Nullable Object holder;

    /** Whether a guest has been cut off, so that an unknown connection may be that guest. */
    private boolean guestIsAway;

    Seat(DebugSession session) {
        this.session = session;
    }

    /** The connection of the call that this thread serves. */
    static Object caller() {
        return OF_CALL.get();
    }

    /** Does it only if the connection holds the seat, or can take it. */
    synchronized Wire.EventReply serve(
            Object connection, Supplier<Wire.EventReply> asHolder, Supplier<Wire.EventReply> asGuest) {
        return take(connection) ? asHolder.get() : asGuest.get();
    }

    /** For the calls that only follow a job's metadata: on a new connection, they come from a job that has reconnected. */
    synchronized boolean resume(Object connection) {
        if (!connection.equals(holder) && !guests.contains(connection) && !guestIsAway) {
            holder = connection;
        }
        boolean holds = take(connection);
        if (holds && !guestIsAway) {
            session.welcomeBack();
        }
        return holds;
    }

    synchronized boolean hasGuests() {
        return !guests.isEmpty();
    }

    private boolean take(Object connection) {
        if (!connection.equals(holder)
                && !guests.contains(connection)
                && session.status().job() == null) {
            // Forgets the heartbeats of a connection that never became a job.
            session.end(SessionListener.Ending.LOST);
            holder = connection;
        }
        return connection.equals(holder);
    }

    /** It stays a guest when the seat is free again, since its graph has been dropped. */
    synchronized Wire.EventReply admitGuest(Object connection, Wire.Metadata metadata) {
        if (metadata.getTrainingDone()) {
            guests.remove(connection);
            return Replies.OK;
        }
        Job job = Job.of(metadata);
        if (guests.add(connection)) {
            session.warn(
                    "second_job",
                    ("A second job has connected (%s). It runs on unwatched, and needs this server until it is done.  "
                                    + "Give each job a port of its own.")
                            .formatted(job.title()));
        }
        return Replies.welcome(job);
    }

    synchronized void lose(Object connection, String how) {
        if (connection.equals(holder)) {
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
            guestIsAway |= guests.remove(connection);
            lose(connection, "its connection was closed");
        }
    }

    @Override
    public <Q, R> ServerCall.Listener<Q> interceptCall(
            ServerCall<Q, R> call, Metadata headers, ServerCallHandler<Q, R> next) {
        return Contexts.interceptCall(
                Context.current().withValue(OF_CALL, call.getAttributes().get(OF_TRANSPORT)), call, headers, next);
    }
}
