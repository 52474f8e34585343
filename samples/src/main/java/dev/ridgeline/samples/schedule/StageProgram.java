package dev.ridgeline.samples.schedule;

import dev.ridgeline.samples.job.Communication;
import dev.ridgeline.samples.job.DataType;
import dev.ridgeline.samples.job.Group;
import dev.ridgeline.samples.job.Layout;
import dev.ridgeline.samples.job.Operator;
import dev.ridgeline.samples.job.ParallelWorkload;
import dev.ridgeline.samples.job.Tensor;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;

/** What one rank of a parallel job asks its device to do in a step. The host runs ahead, and waits only at the step's end. */
final class StageProgram {
    private static final long TOKENS = 4096;
    private static final long HIDDEN = 2048;
    private static final Tensor ACTIVATION = Tensor.of(DataType.BFLOAT16, TOKENS, HIDDEN);
    private static final Tensor WEIGHT = Tensor.of(DataType.FLOAT32, 8, HIDDEN, HIDDEN);
    private static final long LOADER_NS = 150_000;
    private static final long LAYER_GRADIENT_NS = 400_000;

    /** The routing of tokens varies by this share from pass to pass. */
    private static final double ROUTING_JITTER = 0.02;

    private static final Operator NORM = Operator.onVector("npu::npu_rms_norm", "aclnnRmsNorm", "RmsNorm");
    private static final Operator MATMUL = Operator.onCube("aten::matmul", "aclnnMatmul", "MatMulV3");
    private static final Operator ATTENTION =
            Operator.onCube("npu::npu_fusion_attention", "aclnnFlashAttentionScore", "FlashAttentionScore");
    private static final Operator EXPERTS =
            Operator.onCube("npu::npu_grouped_matmul", "aclnnGroupedMatmul", "GroupedMatmul");
    private static final Operator UPDATE = Operator.onVector("npu::npu_apply_adam_w", "aclnnApplyAdamW", "ApplyAdamW");

    sealed interface Task {
        Launch launch();
    }

    record Compute(Launch launch, Operator operator, Phase phase, Tensor input, long durationNs) implements Task {}

    /**
     * @param peer for a send, the other rank; else the next of the ring
     * @param receives whether the vendor books traffic on this rank, which for a message is its receiver
     */
    record Call(
            Launch launch,
            Communication kind,
            Group group,
            int peer,
            Tensor payload,
            boolean receives,
            PipelinePhase phase)
            implements Task {}

    final Host host;
    final Deque<Task> tasks = new ArrayDeque<>();
    final Group tensor;
    final Group data;
    final Group pipeline;
    final Group experts;
    private final Group world;
    private final ParallelWorkload workload;
    private final int rank;
    private final int stage;
    private final Jitter jitter;
    private final Jitter routing;
    private PipelinePhase phase = PipelinePhase.WARM_UP;

    StageProgram(ParallelWorkload workload, int rank, Group world) {
        this.workload = workload;
        this.rank = rank;
        this.world = world;
        Layout layout = workload.layout();
        stage = layout.stageOf(rank);
        tensor = layout.tensorGroup(rank);
        data = layout.dataGroup(rank);
        pipeline = layout.pipelineGroup(rank);
        experts = layout.expertGroup(rank);
        jitter = new Jitter(0.005, workload.seed(), rank);
        routing = new Jitter(ROUTING_JITTER, workload.seed() + 1, rank);
        host = new Host(jitter, Worker.usualStartNs(rank));
    }

    void launchStep() {
        host.op(
                "enumerate(DataLoader)#_MultiProcessingDataLoaderIter.__next__",
                () -> host.work(LOADER_NS + workload.loaderDelayNs().getOrDefault(rank, 0L)));
        runPasses();
        Tensor shard = Tensor.of(
                DataType.FLOAT32, WEIGHT.elements() * layers() / data.ranks().size());
        collective(Communication.REDUCE_SCATTER, data, shard);
        collective(Communication.ALL_REDUCE, world, Tensor.of(DataType.FLOAT32, 1));
        host.op(
                "Optimizer.step#AdamW.step",
                () -> compute(UPDATE, Phase.OPTIMIZER, shard, LAYER_GRADIENT_NS * layers()));
        collective(Communication.ALL_GATHER, data, Tensor.of(DataType.BFLOAT16, shard.elements()));
    }

    private void runPasses() {
        int batches = workload.microBatches();
        int warmUp = workload.order() == ParallelWorkload.Order.GPIPE
                ? batches
                : Math.min(batches, pipeline.ranks().size() - 1 - stage);
        phase = PipelinePhase.WARM_UP;
        for (int batch = 0; batch < warmUp; batch++) {
            exchange(-1, false, true);
            forward();
            exchange(1, true, false);
        }
        exchange(-1, false, warmUp < batches);
        for (int batch = warmUp; batch < batches; batch++) {
            forward();
            exchange(1, true, true);
            phase = batch == batches - 1 ? PipelinePhase.COOL_DOWN : PipelinePhase.STEADY;
            backward();
            exchange(-1, true, batch < batches - 1);
        }
        for (int batch = 0; batch < warmUp; batch++) {
            exchange(1, false, true);
            phase = PipelinePhase.COOL_DOWN;
            backward();
            exchange(-1, true, false);
        }
    }

    /** With the stage before or after this one, if there is one. Of two plain messages, the forward one goes first. */
    private void exchange(int direction, boolean sends, boolean receives) {
        if (stage + direction < 0 || stage + direction == pipeline.ranks().size() || (!sends && !receives)) {
            return;
        }
        int peer = pipeline.ranks().get(stage + direction);
        if (workload.order() == ParallelWorkload.Order.BATCHED) {
            call(Communication.BATCH, pipeline, peer, ACTIVATION, receives);
            return;
        }
        for (boolean sending : List.of(direction > 0, direction < 0)) {
            if (sending ? sends : receives) {
                call(sending ? Communication.SEND : Communication.RECEIVE, pipeline, peer, ACTIVATION, !sending);
            }
        }
    }

    private void forward() {
        IntStream.range(0, layers()).forEach(layer -> runLayer(Phase.FORWARD, 1));
    }

    private void backward() {
        host.onAutogradThread(() -> IntStream.range(0, layers()).forEach(layer -> {
            host.op("autograd::engine::evaluate_function: TransformerLayerBackward", () -> runLayer(Phase.BACKWARD, 2));
            host.op(
                    "autograd::engine::evaluate_function: " + HostOp.ACCUMULATE_GRAD,
                    () -> host.op(HostOp.ACCUMULATE_GRAD, WEIGHT, () -> {}));
        }));
    }

    private void runLayer(Phase pass, int weight) {
        compute(NORM, pass, ACTIVATION, weight * 200_000L);
        compute(MATMUL, pass, ACTIVATION, weight * 1_500_000L);
        compute(ATTENTION, pass, ACTIVATION, weight * 1_000_000L);
        collective(Communication.ALL_REDUCE, tensor, ACTIVATION);
        long tokens =
                Math.round((double) routing.vary(TOKENS) * workload.expertLoad().getOrDefault(rank, 1.0));
        Tensor routed = Tensor.of(DataType.BFLOAT16, tokens, HIDDEN);
        collective(Communication.ALL_TO_ALL, experts, ACTIVATION);
        compute(EXPERTS, pass, routed, weight * 2_000_000L * tokens / TOKENS);
        collective(Communication.ALL_TO_ALL, experts, routed);
    }

    private void compute(Operator operator, Phase pass, Tensor input, long nominalNs) {
        long durationNs = Math.round(
                (double) jitter.vary(nominalNs) * workload.deviceSlowdown().getOrDefault(rank, 1.0));
        host.op(
                operator.hostName(),
                input,
                () -> tasks.add(new Compute(
                        host.launch(Launch.Kind.KERNEL, operator.api()), operator, pass, input, durationNs)));
    }

    private void collective(Communication kind, Group group, Tensor payload) {
        if (group.ranks().size() > 1) {
            call(kind, group, group.after(rank), payload, true);
        }
    }

    private void call(Communication kind, Group group, int peer, Tensor payload, boolean receives) {
        host.op(
                kind.hostOp,
                payload,
                () -> tasks.add(new Call(
                        host.launch(Launch.Kind.COLLECTIVE, kind.hostOp),
                        kind,
                        group,
                        peer,
                        payload,
                        receives,
                        phase)));
    }

    private int layers() {
        return workload.layers().get(stage);
    }
}
