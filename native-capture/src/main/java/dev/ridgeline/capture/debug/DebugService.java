package dev.ridgeline.capture.debug;

import dev.ridgeline.capture.debug.graph.Tensor;
import dev.ridgeline.capture.debug.graph.TensorReader;
import dev.ridgeline.capture.debug.wire.EventListenerGrpc;
import dev.ridgeline.capture.debug.wire.Wire;
import dev.ridgeline.capture.debug.wire.WireGraph;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Hands the nine methods to the session. */
final class DebugService extends EventListenerGrpc.EventListenerImplBase {
    private final DebugSession session;
    private final Seat seat;
    private final Semaphore roomForGraphs = new Semaphore(GraphUpload.MOST_BYTES);

    DebugService(DebugSession session, Seat seat) {
        this.session = session;
        this.seat = seat;
    }

    @Override
    public void sendMetadata(Wire.Metadata metadata, StreamObserver<Wire.EventReply> reply) {
        Object caller = Seat.caller();
        answer(reply, seat.serve(caller, () -> session.onMetadata(metadata), () -> seat.admitGuest(caller, metadata)));
    }

    @Override
    public void sendHeartbeat(Wire.Heartbeat beat, StreamObserver<Wire.EventReply> reply) {
        answer(reply, seat.serve(Seat.caller(), () -> session.onHeartbeat(beat.getPeriod()), () -> Replies.OK));
    }

    @Override
    public void waitCMD(Wire.Metadata position, StreamObserver<Wire.EventReply> reply) {
        Object caller = Seat.caller();
        if (!seat.resume(caller)) {
            answer(reply, Replies.STEP);
            return;
        }
        AtomicBoolean answered = new AtomicBoolean();
        ((ServerCallStreamObserver<Wire.EventReply>) reply).setOnCancelHandler(() -> {
            if (!answered.get()) {
                seat.lose(caller, "it stopped waiting for a command");
            }
        });
        session.onWait(position, command -> {
            answered.set(true);
            answer(reply, command);
        });
    }

    @Override
    public StreamObserver<Wire.Chunk> sendGraph(StreamObserver<Wire.EventReply> reply) {
        return seat.resume(Seat.caller())
                ? new GraphUpload(session, roomForGraphs, reply)
                : each("A graph", reply, piece -> {});
    }

    @Override
    public StreamObserver<Wire.Chunk> sendMultiGraphs(StreamObserver<Wire.EventReply> reply) {
        return sendGraph(reply);
    }

    @Override
    public StreamObserver<WireGraph.TensorProto> sendTensors(StreamObserver<Wire.EventReply> reply) {
        Consumer<Tensor> deliver = ofHolder(session::onTensor);
        return new Upload<>("A tensor", session, reply) {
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
        return each("A tensor's statistics", reply, summary -> session.onTensor(Tensor.summarised(summary)));
    }

    @Override
    public StreamObserver<Wire.TensorBase> sendTensorBase(StreamObserver<Wire.EventReply> reply) {
        return each("A tensor's size", reply, session::onTensorBase);
    }

    @Override
    public StreamObserver<Wire.WatchpointHit> sendWatchpointHits(StreamObserver<Wire.EventReply> reply) {
        Consumer<HitBatch> deliver = ofHolder(session::onHits);
        HitBatch batch = session.newHits();
        return new Upload<>("A list of hits", session, reply) {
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

    private <T> Upload<T> each(String what, StreamObserver<Wire.EventReply> reply, Consumer<T> action) {
        Consumer<T> deliver = ofHolder(action);
        return new Upload<>(what, session, reply) {
            @Override
            void take(T piece) {
                deliver.accept(piece);
            }
        };
    }

    /** What a guest sends is acknowledged and dropped. */
    private <T> Consumer<T> ofHolder(Consumer<T> action) {
        return seat.resume(Seat.caller()) ? action : dropped -> {};
    }

    private static void answer(StreamObserver<Wire.EventReply> caller, Wire.EventReply reply) {
        caller.onNext(reply);
        caller.onCompleted();
    }
}
