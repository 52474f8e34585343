package dev.ridgeline.capture.debug;

import dev.ridgeline.capture.debug.graph.Tensor;
import dev.ridgeline.capture.debug.graph.TensorReader;
import dev.ridgeline.capture.debug.wire.EventListenerGrpc;
import dev.ridgeline.capture.debug.wire.Wire;
import dev.ridgeline.capture.debug.wire.WireGraph;
import dev.ridgeline.text.Message;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Hands the nine methods to the session. */
final class DebugService extends EventListenerGrpc.EventListenerImplBase {
    private final DebugSession session;
    private final ConnectionOwner ownership;
    private final Semaphore roomForGraphs = new Semaphore(GraphUpload.MOST_BYTES);

    DebugService(DebugSession session, ConnectionOwner ownership) {
        this.session = session;
        this.ownership = ownership;
    }

    @Override
    public void sendMetadata(Wire.Metadata metadata, StreamObserver<Wire.EventReply> reply) {
        Object caller = ConnectionOwner.caller();
        answer(
                reply,
                ownership.serve(
                        caller, () -> session.onMetadata(metadata), () -> ownership.admitSecondJob(caller, metadata)));
    }

    @Override
    public void sendHeartbeat(Wire.Heartbeat beat, StreamObserver<Wire.EventReply> reply) {
        answer(
                reply,
                ownership.serve(
                        ConnectionOwner.caller(),
                        () -> session.onHeartbeat(beat.getPeriod()),
                        () -> DebuggerReplies.OK));
    }

    @Override
    public void waitCMD(Wire.Metadata position, StreamObserver<Wire.EventReply> reply) {
        Object caller = ConnectionOwner.caller();
        if (!ownership.resume(caller)) {
            answer(reply, DebuggerReplies.STEP);
            return;
        }
        AtomicBoolean answered = new AtomicBoolean();
        ((ServerCallStreamObserver<Wire.EventReply>) reply).setOnCancelHandler(() -> {
            if (!answered.get()) {
                ownership.lose(caller, Message.of("debug.stopped_waiting"));
            }
        });
        session.onWait(position, command -> {
            answered.set(true);
            answer(reply, command);
        });
    }

    @Override
    public StreamObserver<Wire.Chunk> sendGraph(StreamObserver<Wire.EventReply> reply) {
        return ownership.resume(ConnectionOwner.caller())
                ? new GraphUpload(session, roomForGraphs, reply)
                : each(Message.of("debug.a_graph"), reply, piece -> {});
    }

    @Override
    public StreamObserver<Wire.Chunk> sendMultiGraphs(StreamObserver<Wire.EventReply> reply) {
        return sendGraph(reply);
    }

    @Override
    public StreamObserver<WireGraph.TensorProto> sendTensors(StreamObserver<Wire.EventReply> reply) {
        Consumer<Tensor> deliver = ofOwner(session::onTensor);
        return new StreamUpload<>(Message.of("debug.a_tensor"), session, reply) {
            private @Nullable TensorReader reader;

            @Override
            void take(WireGraph.TensorProto piece) {
                reader = reader != null ? reader : new TensorReader(piece);
                reader.add(piece.getTensorContent());
                if (piece.getFinished()) {
                    finish();
                }
            }

            @Override
            void finish() {
                if (reader != null) {
                    deliver.accept(reader.finish());
                    reader = null;
                }
            }
        };
    }

    @Override
    public StreamObserver<Wire.TensorSummary> sendTensorStats(StreamObserver<Wire.EventReply> reply) {
        return each(Message.of("debug.statistics"), reply, summary -> session.onTensor(Tensor.summarised(summary)));
    }

    @Override
    public StreamObserver<Wire.TensorBase> sendTensorBase(StreamObserver<Wire.EventReply> reply) {
        return each(Message.of("debug.size"), reply, session::onTensorBase);
    }

    @Override
    public StreamObserver<Wire.WatchpointHit> sendWatchpointHits(StreamObserver<Wire.EventReply> reply) {
        Consumer<HitBatch> deliver = ofOwner(session::onHits);
        HitBatch batch = session.newHits();
        return new StreamUpload<>(Message.of("debug.hit_list"), session, reply) {
            @Override
            void take(Wire.WatchpointHit hit) {
                batch.add(hit);
            }

            @Override
            void finish() {
                deliver.accept(batch);
            }
        };
    }

    private <T> StreamUpload<T> each(Message what, StreamObserver<Wire.EventReply> reply, Consumer<T> action) {
        Consumer<T> deliver = ofOwner(action);
        return new StreamUpload<>(what, session, reply) {
            @Override
            void take(T piece) {
                deliver.accept(piece);
            }
        };
    }

    /** What a second job sends is acknowledged and dropped. */
    private <T> Consumer<T> ofOwner(Consumer<T> action) {
        return ownership.resume(ConnectionOwner.caller()) ? action : dropped -> {};
    }

    private static void answer(StreamObserver<Wire.EventReply> caller, Wire.EventReply reply) {
        caller.onNext(reply);
        caller.onCompleted();
    }
}
