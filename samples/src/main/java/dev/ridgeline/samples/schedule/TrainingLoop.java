package dev.ridgeline.samples.schedule;

import dev.ridgeline.samples.job.Gradient;
import dev.ridgeline.samples.job.Group;
import dev.ridgeline.samples.job.InferenceRole;
import dev.ridgeline.samples.job.Layer;
import dev.ridgeline.samples.job.Operands;
import dev.ridgeline.samples.job.Operator;
import dev.ridgeline.samples.job.Tensor;
import dev.ridgeline.samples.job.Workload;
import java.util.ArrayList;
import java.util.List;

/**
 * The program that one rank runs. A step is played in two halves, because nothing after the backward pass has a time
 * until every rank has said when it reaches each all-reduce.
 */
final class TrainingLoop {
    private static final String BACKWARD_NODE = "autograd::engine::evaluate_function: ";
    private static final Operator ZERO = Operator.onVector("aten::_foreach_zero_", "aclnnForeachZero", "ZerosLike");
    private static final Operator ACCUMULATE = Operator.onVector("aten::add_", "aclnnInplaceAdd", "Add");
    private static final Operator SCALE = Operator.onVector("aten::mul", "aclnnMuls", "Mul");
    private static final Operator COPY = Operator.onVector("aten::copy_", "aclnnInplaceCopy", "TensorMove");
    private static final List<Operator> SGD_WITH_MOMENTUM = List.of(
            Operator.onVector("aten::_foreach_mul_", "aclnnForeachMulScalar", "ForeachMulScalar"),
            Operator.onVector("aten::_foreach_add_", "aclnnForeachAddList", "ForeachAddList"));

    private static final long BETWEEN_STEPS_NS = 31_249;
    private static final long LOAD_BATCH_NS = 412_583;
    private static final long ELEMENTWISE_NS = 2_113;
    private static final long ELEMENTWISE_BYTES_PER_NS = 1_000;
    /** Longer than the host needs to finish the step, so the last kernel always starts after the marker has ended. */
    private static final long OPTIMIZER_KERNEL_NS = 520_871;

    private static final long TWIN_MARGIN_NS = 311;
    private static final long FIRST_TWIN_CONNECTION = 4_000_000_001L;

    private final Workload workload;
    private final int rank;
    private final long latenessNs;
    private final Host host;
    private final Device device;
    private final Tensor parameters;
    private final List<ReadyGradient> gradients = new ArrayList<>();
    private final List<MstxEvent> mstx = new ArrayList<>();
    private int finishedSteps;
    private long nextSequence;
    private long stepStartNs;
    private long updateStartNs;
    private long backwardStartNs;
    private int gradientIndex;
    private int openBucket;
    private long openBucketElements;

    TrainingLoop(Workload workload, int rank, long startNs) {
        Jitter jitter = new Jitter(workload.jitter(), workload.seed(), rank);
        List<Gradient> all = workload.model().gradients();
        this.workload = workload;
        this.rank = rank;
        this.latenessNs = workload.latenessNs(rank);
        this.host = new Host(jitter, startNs);
        this.device = new Device(jitter, workload.cost(), Group.world(workload.ranks()), rank);
        this.parameters = Tensor.of(
                all.get(0).tensor().type(),
                all.stream().mapToLong(gradient -> gradient.tensor().elements()).sum());
    }

    /** Plays a step to the end of its backward pass, and returns when this rank arrives at each all-reduce. */
    long[] beginStep() {
        host.work(BETWEEN_STEPS_NS);
        stepStartNs = host.nowNs();
        workload.stages().forEach(this::runStage);
        long loadStartNs = host.nowNs();
        host.op("enumerate(DataLoader)#_SingleProcessDataLoaderIter.__next__", this::loadBatch);
        host.enterFrame("train.py(41): train_step");
        // An RL worker fetches its batch inside the call.
        updateStartNs = workload.stages().isEmpty() ? host.nowNs() : loadStartNs;
        host.op("Optimizer.zero_grad#SGD.zero_grad", () -> elementwise(ZERO, Phase.ZERO_GRAD, parameters));
        for (int microBatch = 0; microBatch < workload.microBatches(); microBatch++) {
            forwardAndBackward(microBatch);
        }
        return device.arrivalsNs();
    }

    /** Plays the rest of the step, given when the last rank arrives at each all-reduce. */
    Step finishStep(long[] lastArrivalsNs) {
        List<Collective> collectives = device.runAllReduces(lastArrivalsNs);
        host.onAutogradThread(() -> collectives.forEach(this::copyBack));
        host.exitFrame();
        if (!workload.hostRunsAhead()) {
            // Logging the loss makes the host wait for the device.
            host.op("aten::item", () -> host.waitUntil(device.computeFreeNs()));
        }
        optimize();
        annotate("update_actor", MstxEvent.Kind.START_END, MstxEvent.DEFAULT_DOMAIN, updateStartNs);
        host.exitFrame();
        annotate("step_done", MstxEvent.Kind.MARK, MstxEvent.DEFAULT_DOMAIN, host.nowNs());
        host.work(BETWEEN_STEPS_NS);

        int number = workload.firstStep() + finishedSteps++;
        Span span = new Span(stepStartNs, host.nowNs());
        HostOp marker = new HostOp(
                "ProfilerStep#" + number, HostThread.MAIN, span, List.of(), HostOp.NO_SEQUENCE, List.of(), null);
        Step step = new Step(
                number,
                marker,
                host.takeEvents(),
                device.takeEvents(),
                List.copyOf(gradients),
                List.copyOf(mstx),
                backwardStartNs);
        gradients.clear();
        mstx.clear();
        return step;
    }

    /** The call returns with its results, and the driver makes the next one when the slowest rank has. */
    private void runStage(InferenceRole stage) {
        long startNs = host.nowNs();
        for (int pass = 0; pass < stage.passesOn(rank); pass++) {
            host.op(
                    "FullyShardedDataParallel.forward",
                    () -> workload.model()
                            .layers()
                            .forEach(layer -> kernel(
                                    layer.kind().forward(),
                                    Phase.INFERENCE,
                                    layer.forwardOperands(),
                                    layer.forwardNs())));
        }
        host.op("aten::to", () -> host.waitUntil(device.computeFreeNs()));
        annotate(stage.range(), MstxEvent.Kind.START_END, MstxEvent.DEFAULT_DOMAIN, startNs);
        host.waitUntil(startNs + stage.slotNs());
    }

    private void loadBatch() {
        host.work(LOAD_BATCH_NS);
        if (latenessNs > 0) {
            // Counted from the end of the device's backlog, which would otherwise hide some of the delay.
            host.waitUntil(Math.max(host.nowNs(), device.computeFreeNs()) + latenessNs);
        }
    }

    /** The last micro-batch leaves the frame of {@code backward} open, as that call also waits for the all-reduces. */
    private void forwardAndBackward(int microBatch) {
        List<Layer> layers = workload.model().layers();
        long firstSequence = nextSequence;
        Tensor batch = layers.get(0).input();
        host.op(
                "aten::copy_",
                batch,
                () -> device.copyFromHost(host.launch(Launch.Kind.COPY, "aclrtMemcpyAsync"), batch.bytes()));

        long forwardStartNs = host.nowNs();
        host.op("DistributedDataParallel.forward", () -> layers.forEach(this::forward));
        annotate("forward", MstxEvent.Kind.PUSH_POP, "model", forwardStartNs);

        host.enterFrame("torch/_tensor.py(525): backward");
        int firstBackwardKernel = device.kernels().size();
        gradientIndex = 0;
        openBucket = 0;
        host.onAutogradThread(() -> {
            for (int i = layers.size() - 1; i >= 0; i--) {
                backward(layers.get(i), firstSequence + i, microBatch);
            }
        });
        backwardStartNs = device.kernels().get(firstBackwardKernel).span().startNs();
        if (!isLast(microBatch)) {
            host.exitFrame();
        }
    }

    private void forward(Layer layer) {
        Operator operator = layer.kind().forward();
        List<Tensor> inputs = new ArrayList<>(List.of(layer.input()));
        layer.gradients().forEach(gradient -> inputs.add(gradient.tensor()));
        host.enterFrame("nn.Module: " + layer.name());
        host.op(
                operator.hostName(),
                inputs,
                nextSequence++,
                () -> launch(operator, Phase.FORWARD, layer.forwardOperands(), layer.forwardNs()));
        host.exitFrame();
    }

    private void backward(Layer layer, long sequence, int microBatch) {
        String node = layer.kind().backwardNode();
        Runnable compute =
                () -> kernel(layer.kind().backward(), Phase.BACKWARD, layer.backwardOperands(), layer.backwardNs());
        host.op(BACKWARD_NODE + node, () -> host.op(node, List.of(), sequence, compute));
        for (Gradient gradient : layer.gradients()) {
            host.op(BACKWARD_NODE + HostOp.ACCUMULATE_GRAD, () -> accumulate(gradient, microBatch));
            gradientIndex++;
        }
    }

    private void accumulate(Gradient gradient, int microBatch) {
        Tensor tensor = gradient.tensor();
        host.op(HostOp.ACCUMULATE_GRAD, tensor, () -> {
            if (microBatch > 0) {
                elementwise(ACCUMULATE, Phase.BACKWARD, tensor);
            }
        });
        long readyNs = device.kernels().get(device.kernels().size() - 1).span().endNs();
        gradients.add(new ReadyGradient(gradient, gradientIndex, microBatch, readyNs));
        if (!isLast(microBatch)) {
            return;
        }
        // This kernel keeps ready times distinct. Only in the first of several micro-batches do a layer's tie.
        host.op("torch::distributed::reducer::mul_out", tensor, () -> elementwise(SCALE, Phase.BACKWARD, tensor));
        openBucketElements += tensor.elements();
        if (gradientIndex == workload.bucketEnds().get(openBucket)) {
            Tensor payload = Tensor.of(tensor.type(), openBucketElements);
            host.op("c10d::allreduce_", () -> allReduce(payload));
            openBucket++;
            openBucketElements = 0;
        }
    }

    private void allReduce(Tensor payload) {
        device.recordEvent(host.launch(Launch.Kind.EVENT, "aclrtRecordEvent"));
        Launch eventWait = host.launch(Launch.Kind.EVENT, "aclrtStreamWaitEvent");
        Runnable queue =
                () -> device.queueAllReduce(eventWait, host.launch(Launch.Kind.COLLECTIVE, "HcclAllreduce"), payload);
        // torch_npu records this op twice, and only the outer one has the size.
        host.op("HcclAllreduce", payload, () -> host.op("HcclAllreduce", queue));
    }

    private void copyBack(Collective collective) {
        Tensor bucket = collective.payload();
        host.op(
                "wait_event",
                () -> device.awaitCollective(host.launch(Launch.Kind.EVENT, "aclrtStreamWaitEvent"), collective));
        host.op(
                "torch.distributed.ddp.reducer::copy_bucket_to_grad",
                bucket,
                () -> elementwise(COPY, Phase.COPY_BACK, bucket));
    }

    private void optimize() {
        int firstKernel = device.kernels().size();
        long durationNs = OPTIMIZER_KERNEL_NS + parameters.bytes() / ELEMENTWISE_BYTES_PER_NS;
        host.enterFrame("torch/optim/sgd.py(106): step");
        host.op(
                "Optimizer.step#SGD.step",
                () -> SGD_WITH_MOMENTUM.forEach(
                        operator -> kernel(operator, Phase.OPTIMIZER, Operands.of(parameters), durationNs)));
        host.exitFrame();
        annotateOnStream(
                "optimizer",
                device.kernels().subList(firstKernel, device.kernels().size()));
    }

    private void annotate(String message, MstxEvent.Kind kind, String domain, long startNs) {
        mstx.add(new MstxEvent(message, kind, domain, HostThread.MAIN, new Span(startNs, host.nowNs()), null));
    }

    /** A range with a stream passes through the task queue, so its host side lies on the queue's thread. */
    private void annotateOnStream(String message, List<Kernel> kernels) {
        Span onHost = Spans.hull(
                kernels.stream().map(kernel -> kernel.launch().dequeue()).toList());
        Span work = Spans.hull(kernels.stream().map(Kernel::span).toList());
        Span onDevice = new Span(work.startNs() - TWIN_MARGIN_NS, work.endNs() + TWIN_MARGIN_NS);
        MstxEvent.Twin twin =
                new MstxEvent.Twin(FIRST_TWIN_CONNECTION + finishedSteps, device.nextComputeTaskId(), onDevice);
        mstx.add(new MstxEvent(
                message, MstxEvent.Kind.START_END, MstxEvent.DEFAULT_DOMAIN, HostThread.QUEUE, onHost, twin));
    }

    private void elementwise(Operator operator, Phase phase, Tensor input) {
        kernel(operator, phase, Operands.of(input), ELEMENTWISE_NS + input.bytes() / ELEMENTWISE_BYTES_PER_NS);
    }

    private void kernel(Operator operator, Phase phase, Operands operands, long nominalNs) {
        host.op(operator.hostName(), operands.inputs().get(0), () -> launch(operator, phase, operands, nominalNs));
    }

    private void launch(Operator operator, Phase phase, Operands operands, long nominalNs) {
        device.run(host.launch(Launch.Kind.KERNEL, operator.api()), operator, phase, operands, nominalNs);
    }

    private boolean isLast(int microBatch) {
        return microBatch == workload.microBatches() - 1;
    }
}
