package dev.ridgeline.capture.debug;

import com.google.protobuf.ByteString;
import dev.ridgeline.capture.debug.graph.GraphReader;
import dev.ridgeline.capture.debug.graph.InvalidUploadException;
import dev.ridgeline.capture.debug.wire.Wire;
import dev.ridgeline.text.Message;
import io.grpc.stub.StreamObserver;
import java.util.concurrent.Semaphore;

/** Joins the pieces of one graph, or of several. */
final class GraphUpload extends StreamUpload<Wire.Chunk> {
    /** For all uploads under way together. */
    static final int MOST_BYTES = 128 << 20;

    /** What a piece costs besides its bytes. */
    private static final int OVERHEAD = 64;

    private final DebugSession session;
    private final Semaphore room;
    private ByteString joined = ByteString.EMPTY;
    private int taken;

    /** @param room one permit for each byte */
    GraphUpload(DebugSession session, Semaphore room, StreamObserver<Wire.EventReply> reply) {
        super(Message.of("debug.a_graph"), session, reply);
        this.session = session;
        this.room = room;
    }

    @Override
    void take(Wire.Chunk piece) {
        int cost = piece.getBuffer().size() + OVERHEAD;
        if (!room.tryAcquire(cost)) {
            throw new InvalidUploadException("debug.too_large", MOST_BYTES >> 20);
        }
        taken += cost;
        joined = joined.concat(piece.getBuffer());
        if (piece.getFinished()) {
            finish();
            release();
        }
    }

    @Override
    void finish() {
        if (!joined.isEmpty()) {
            session.onGraph(GraphReader.read(joined));
        }
    }

    @Override
    void release() {
        joined = ByteString.EMPTY;
        room.release(taken);
        taken = 0;
    }

    @Override
    Message afterRefusal() {
        session.onGraphRefused();
        return Message.of("debug.steps_only");
    }
}
