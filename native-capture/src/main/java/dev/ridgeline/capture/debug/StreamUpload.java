package dev.ridgeline.capture.debug;

import dev.ridgeline.capture.debug.graph.InvalidUploadException;
import dev.ridgeline.capture.debug.wire.Wire;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.WarningCode;
import io.grpc.stub.StreamObserver;

/** One stream from the job. What is unusable fails the call with a warning, and the session goes on. */
abstract class StreamUpload<T> implements StreamObserver<T> {
    private final Message what;
    private final DebugSession session;
    private final StreamObserver<Wire.EventReply> reply;
    private boolean over;

    StreamUpload(Message what, DebugSession session, StreamObserver<Wire.EventReply> reply) {
        this.what = what;
        this.session = session;
        this.reply = reply;
    }

    abstract void take(T piece);

    void finish() {}

    /** Called once, however the stream ends. */
    void release() {}

    /** Returns what the user should know besides. */
    Message afterRefusal() {
        return Message.EMPTY;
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
            reply.onNext(DebuggerReplies.OK);
            reply.onCompleted();
        });
    }

    @Override
    public final void onError(Throwable cause) {
        if (!over) {
            refuse(Message.of("debug.broken_off"));
        }
    }

    private void attempt(Runnable step) {
        try {
            if (!over) {
                step.run();
            }
        } catch (InvalidUploadException unusable) {
            refuse(unusable.text());
            reply.onError(io.grpc.Status.UNKNOWN
                    .withDescription(what.english() + " " + unusable.getMessage())
                    .asException());
        }
    }

    private void refuse(Message why) {
        end();
        session.warn(WarningCode.UNUSABLE, Message.of("debug.dropped", what, why, afterRefusal()));
    }

    private void end() {
        over = true;
        release();
    }
}
