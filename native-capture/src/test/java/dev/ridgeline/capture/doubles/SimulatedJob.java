package dev.ridgeline.capture.doubles;

import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.protobuf.ByteString;
import dev.ridgeline.capture.debug.wire.EventListenerGrpc;
import dev.ridgeline.capture.debug.wire.Wire;
import dev.ridgeline.capture.debug.wire.WireGraph;
import io.grpc.Grpc;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import io.grpc.StatusRuntimeException;
import io.grpc.stub.StreamObserver;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A synthetic MindSpore job that behaves as the protocol's client does, over real gRPC. Its graph is a weight and a chain of three
 * operators: after step n the weight is n times 1..6, and each operator doubles its input.
 */
public final class SimulatedJob implements AutoCloseable {
    public static final String WEIGHT = "Default/fc.weight";
    public static final List<String> OPERATORS =
            List.of("Default/net/MatMul-op1", "Default/net/Log-op2", "Gradients/Default/net/LogGrad-op3");
    private static final int PIECE = 3 << 20;
    private static final int FLOAT32 = 11;

    public String version = "2.3.0";
    public String backend = "Ascend";
    public int steps = 5;
    /** From this step on, the second operator makes a NaN. */
    public int nanStep = Integer.MAX_VALUE;

    public List<ByteString> graphs = List.of(graph("kernel_graph_0", OPERATORS));
    /** What it says of a tensor's size in place of the truth, if not 0. */
    public long claimedBytes;

    public volatile int finishedSteps;

    public final EventListenerGrpc.EventListenerBlockingStub unary;
    public final EventListenerGrpc.EventListenerStub streams;
    private final ManagedChannel channel;
    private final Map<Integer, Wire.SetCMD> watchpoints = new TreeMap<>();
    private final Map<String, float[]> tensors = new LinkedHashMap<>();
    private float[] previousWeight;
    private String node = "";
    private boolean byNode;

    /** How its training ended. */
    public enum End {
        FINISHED,
        TOLD_TO_EXIT,
        GAVE_UP
    }

    private static final class Ended extends RuntimeException {
        final End how;

        Ended(End how) {
            this.how = how;
        }
    }

    public SimulatedJob(int port) {
        channel = Grpc.newChannelBuilderForAddress("127.0.0.1", port, InsecureChannelCredentials.create())
                .proxyDetector(address -> null)
                .build();
        unary = EventListenerGrpc.newBlockingStub(channel);
        streams = EventListenerGrpc.newStub(channel);
    }

    public static ByteString graph(String name, List<String> operators) {
        WireGraph.TypeProto.Builder type = WireGraph.TypeProto.newBuilder().setDataType(14);
        Stream.of(2, 3)
                .forEach(size -> type.getTensorTypeBuilder()
                        .setElemType(FLOAT32)
                        .getShapeBuilder()
                        .addDimBuilder()
                        .setSize(size));
        WireGraph.GraphProto.Builder graph = WireGraph.GraphProto.newBuilder().setName(name);
        graph.addParametersBuilder().setName("fc.weight").setType(type);
        for (int at = 0; at < operators.size(); at++) {
            graph.addNodeBuilder()
                    .setName(String.valueOf(at + 1))
                    .setFullName(operators.get(at))
                    .setOpType(operators.get(at).replaceAll(".*/|-op.*", ""))
                    .setOutputType(type)
                    .addInputBuilder()
                    .setName(at == 0 ? "fc.weight" : String.valueOf(at));
        }
        return graph.build().toByteString();
    }

    public CompletableFuture<End> start() {
        return CompletableFuture.supplyAsync(this::train, work -> new Thread(work).start())
                .orTimeout(90, SECONDS);
    }

    /** As a crash: it says nothing. */
    @Override
    public void close() {
        channel.shutdownNow();
    }

    /** Null if the call failed, which a job only logs. */
    public static <T> Wire.EventReply upload(
            Function<StreamObserver<Wire.EventReply>, StreamObserver<T>> call, Stream<T> pieces) {
        CompletableFuture<Wire.EventReply> reply = new CompletableFuture<>();
        StreamObserver<T> out = call.apply(new StreamObserver<>() {
            @Override
            public void onNext(Wire.EventReply value) {
                reply.complete(value);
            }

            @Override
            public void onError(Throwable failure) {
                reply.complete(null);
            }

            @Override
            public void onCompleted() {}
        });
        pieces.takeWhile(piece -> !reply.isDone()).forEach(out::onNext);
        out.onCompleted();
        return reply.orTimeout(60, SECONDS).join();
    }

    private End train() {
        try {
            connect();
            tensors.put(WEIGHT, new float[6]);
            obey();
            while (finishedSteps < steps) {
                step();
            }
            unary.sendMetadata(position().setTrainingDone(true).build());
            return End.FINISHED;
        } catch (Ended ended) {
            return ended.how;
        } catch (StatusRuntimeException cutOff) {
            return End.GAVE_UP;
        }
    }

    private void connect() {
        if (!predates(3)) {
            unary.sendHeartbeat(Wire.Heartbeat.newBuilder()
                    .setMessage("alive")
                    .setPeriod(30)
                    .build());
        }
        Wire.EventReply reply = unary.sendMetadata(
                position().setMsVersion(version).setGraphNum(graphs.size()).build());
        if (!version.isEmpty() && !reply.hasVersionMatched()) {
            throw new Ended(End.GAVE_UP);
        } else if (version.isEmpty() || reply.getVersionMatched()) {
            upload(
                    graphs.size() == 1 ? streams::sendGraph : streams::sendMultiGraphs,
                    graphs.stream().flatMap(this::chunksOf));
        }
    }

    private Stream<Wire.Chunk> chunksOf(ByteString graph) {
        return IntStream.iterate(0, from -> from < graph.size(), from -> from + PIECE)
                .mapToObj(from -> Wire.Chunk.newBuilder()
                        .setBuffer(graph.substring(from, Math.min(graph.size(), from + PIECE)))
                        .setFinished(graphs.size() > 1 && from + PIECE >= graph.size())
                        .build());
    }

    private void step() {
        previousWeight = tensors.get(WEIGHT);
        float[] values = new float[6];
        IntStream.range(0, 6).forEach(at -> values[at] = (at + 1f) * (finishedSteps + 1));
        tensors.put(WEIGHT, values.clone());
        for (String operator : OPERATORS) {
            IntStream.range(0, 6).forEach(at -> values[at] *= 2);
            if (operator.equals(OPERATORS.get(1)) && finishedSteps + 1 >= nanStep) {
                values[4] = Float.NaN;
            }
            tensors.put(operator, values.clone());
            if (byNode) {
                node = operator;
                obey();
            }
        }
        node = "";
        finishedSteps++;
        check();
        obey();
    }

    /** Returns when it is told to run. */
    private void obey() {
        for (int failures = 0; failures < 6; ) {
            Wire.EventReply reply = unary.waitCMD(position().build());
            if (reply.getStatus() != Wire.EventReply.Status.OK) {
                failures++;
            } else if (reply.hasExit() || reply.hasVersionMatched()) {
                throw new Ended(reply.hasExit() ? End.TOLD_TO_EXIT : End.GAVE_UP);
            } else if (reply.hasSetCmd()) {
                watchpoints.compute(
                        reply.getSetCmd().getId(),
                        (id, old) -> reply.getSetCmd().getDelete() ? null : reply.getSetCmd());
            } else if (reply.hasViewCmd()) {
                answer(reply.getViewCmd());
            } else if (reply.getRunCmd().getRunLevel().equals("recheck")) {
                check();
            } else if (reply.hasRunCmd()) {
                byNode = reply.getRunCmd().getRunLevel().equals("node") && backend.equals("GPU");
                return;
            }
        }
        throw new Ended(End.GAVE_UP);
    }

    private void check() {
        List<Wire.WatchpointHit> hits = new ArrayList<>();
        watchpoints.forEach((id, watchpoint) -> tensors.forEach((name, values) -> {
            if (watchpoint.getWatchNodesList().stream()
                    .anyMatch(watched ->
                            watched.getNodeName().equals(watched.getNodeType().equals("scope") ? "*" : name))) {
                WatchRules.check(watchpoint.getWatchCondition(), values, name.equals(WEIGHT) ? previousWeight : null)
                        .ifPresent(hit -> hits.add(hit.setId(id)
                                .setTensor(WireGraph.TensorProto.newBuilder()
                                        .setNodeName(name)
                                        .setSlot("0"))
                                .build()));
            }
        }));
        // The protocol promises no order.
        Collections.reverse(hits);
        if (!hits.isEmpty()) {
            upload(streams::sendWatchpointHits, hits.stream());
        }
    }

    private void answer(Wire.ViewCMD view) {
        WireGraph.TensorProto asked = view.getTensors(0);
        boolean isWeight = asked.getNodeName().equals(WEIGHT);
        float[] values = !asked.getSlot().equals("0") || isWeight != asked.getTruncate()
                ? null
                : asked.getIter().equals("prev")
                        ? (isWeight ? previousWeight : null)
                        : tensors.get(asked.getNodeName());
        Wire.TensorBase base = values == null
                ? Wire.TensorBase.getDefaultInstance()
                : Wire.TensorBase.newBuilder()
                        .setDataType(FLOAT32)
                        .addShape(2)
                        .addShape(3)
                        .setDataSize(claimedBytes > 0 ? claimedBytes : 24)
                        .build();
        switch (predates(5) ? 0 : view.getLevelValue()) {
            case 2 -> upload(streams::sendTensorBase, Stream.of(base));
            case 1 ->
                upload(
                        streams::sendTensorStats,
                        Stream.of(Wire.TensorSummary.newBuilder()
                                .setTensorBase(base)
                                .setStatistics(WatchRules.statisticsOf(values))
                                .build()));
            default -> upload(streams::sendTensors, piecesOf(asked, values));
        }
    }

    /** It cuts in the middle of a value. */
    private static Stream<WireGraph.TensorProto> piecesOf(WireGraph.TensorProto asked, float[] values) {
        if (values == null) {
            return Stream.of(asked.toBuilder().setFinished(true).build());
        }
        ByteBuffer bytes = ByteBuffer.allocate(24).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asFloatBuffer().put(values);
        WireGraph.TensorProto.Builder piece =
                asked.toBuilder().setDataType(FLOAT32).addDims(2).addDims(3);
        return Stream.of(
                piece.setTensorContent(ByteString.copyFrom(bytes, 10)).build(),
                piece.setTensorContent(ByteString.copyFrom(bytes))
                        .setFinished(true)
                        .build());
    }

    private Wire.Metadata.Builder position() {
        // From 2.0 on, the counter is raised only after the stop.
        return Wire.Metadata.newBuilder()
                .setDeviceName("0:0")
                .setBackend(backend)
                .setCurNode(node)
                .setCurStep(version.startsWith("2") ? Math.max(0, finishedSteps - 1) : finishedSteps);
    }

    private boolean predates(int minor) {
        return version.isEmpty() || (version.startsWith("1.") && Integer.parseInt(version.split("\\.")[1]) < minor);
    }
}
