package dev.ridgeline.capture.debug;

import dev.ridgeline.capture.debug.graph.Unusable;
import dev.ridgeline.capture.debug.wire.Wire;
import io.grpc.stub.StreamObserver;

/** One stream from the job. What is unusable fails the call with a warning, and the session goes on. */
abstract class Upload<T> implements StreamObserver<T> {
    private final String what;
    private final DebugSession session;
    private final StreamObserver<Wire.EventReply> reply;
    private boolean over;

    Upload(String what, DebugSession session, StreamObserver<Wire.EventReply> reply) {
        this.what = what;
        this.session = session;
        this.reply = reply;
    }

    abstract void take(T piece);

    void finish() {}

    /** Called once, however the stream ends. */
    void release() {}

    /** Returns what the user should know besides. */
    String afterRefusal() {
        return "";
    }

    @Override
    public final void onNext(T piece) {
        attempt(() -> take(piece));
    }

    @Override
    public final void onCompleted() {
        attempt(() -> {
            finish();
            end();
            reply.onNext(Replies.OK);
            reply.onCompleted();
        });
    }

    @Override
    public final void onError(Throwable cause) {
        if (!over) {
            refuse("was broken off, or had a piece that is malformed or over 4 MiB");
        }
    }

    private void attempt(Runnable step) {
        try {
            if (!over) {
                step.run();
            }
        } catch (Unusable unusable) {
            refuse(String.valueOf(unusable.getMessage()));
            reply.onError(io.grpc.Status.UNKNOWN
                    .withDescription(what + " " + unusable.getMessage())
                    .asException());
        }
    }

    private void refuse(String why) {
        end();
        session.warn("unusable", "%s from the job %s, and was dropped.%s".formatted(what, why, afterRefusal()));
    }

    private void end() {
        over = true;
        release();
    }
}
