package dev.ridgeline.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A synthetic DDP job on CPUs, simulated tick by tick and written as Kineto traces. It shares no formula with the
 * analysis, so running it with another split is an independent rerun. Times are microseconds.
 */
public final class CpuJob {
    public static final int GRADIENTS = 12;
    public static final int GRADIENT_BYTES = 1_000_000;
    public static final int FORWARD = 40_000;
    public static final int LAYER = 10_000;
    public static final int OPTIMIZER = 5_000;
    public static final int STEPS = 4;

    private static final int TICK = 10;
    private static final int MAIN = 100;

    public List<Integer> ends = List.of(GRADIENTS - 1);
    public int ranks = 2;
    public int workers = 2;
    public int startUp = 0;
    public double nsPerByte = 15;
    public double slowdown = 1;
    public int pause = 0;
    public int copyBack = 10;
    /** Added to the recorded end of each step's last all-reduce on rank 0. */
    public int closesLate = 0;
    /** Added to the last all-reduce, and to nothing else. */
    public int lastHeldUp = 0;

    public String header = "'deviceProperties':[],'distributedInfo':{'backend':'gloo','rank':%d,'world_size':%d}";

    private static final class AllReduce {
        int bytes;
        int worker;
        int start = -1;
        int end = -1;
        double linkLeft;
        int startUpLeft;
    }

    private record Op(String name, int start, int duration, int elements) {}

    private final List<AllReduce> reductions = new ArrayList<>();
    private final List<Op> ops = new ArrayList<>();
    private int now;

    public long stepNs() {
        simulate();
        return now * 1000L;
    }

    public Path writeTo(Path folder) throws IOException {
        simulate();
        Files.createDirectories(folder);
        for (int rank = 0; rank < ranks; rank++) {
            Trace trace = new Trace();
            for (int step = 0; step < STEPS; step++) {
                int from = 1_000_000 + step * now;
                event(trace, "user_annotation", MAIN, new Op("ProfilerStep#" + step, 0, now, 0), from);
                ops.forEach(op ->
                        event(trace, op.name.startsWith("Optimizer") ? "user_annotation" : "cpu_op", MAIN, op, from));
                for (AllReduce each : reductions) {
                    int late = rank == 0 && each == reductions.get(reductions.size() - 1) ? closesLate : 0;
                    event(
                            trace,
                            "user_annotation",
                            MAIN + 1 + each.worker,
                            new Op("gloo:all_reduce", each.start, each.end + late - each.start, each.bytes / 4),
                            from);
                }
            }
            Files.writeString(
                    folder.resolve("rank" + rank + ".json"),
                    "{" + header.replace('\'', '"').formatted(rank, ranks) + ",\"traceEvents\":" + trace.json() + "}");
        }
        return folder;
    }

    private static void event(Trace trace, String category, int thread, Op op, int from) {
        trace.raw(
                "{'ph':'X','cat':'%s','name':'%s','pid':1,'tid':%d,'ts':%d,'dur':%d,'args':{'Input Dims':[[%d]],'Input type':['float']}}",
                category, op.name, thread, from + op.start, op.duration, op.elements);
    }

    private void simulate() {
        reductions.clear();
        ops.clear();
        now = 0;
        run("aten::linear", FORWARD, 1, 1);
        for (int gradient = 0, first = 0; gradient < GRADIENTS; gradient++) {
            int start = now;
            run("aten::mm", LAYER, slowdown, 1 + gradient % 3);
            ops.add(ops.size() - 1, new Op("autograd::engine::evaluate_function: MmBackward0", start, now - start, 0));
            ops.add(ops.size() - 1, new Op("MmBackward0", start, now - start, 0));
            start = now;
            int node = ops.size();
            run("torch::autograd::AccumulateGrad", TICK, 1, GRADIENT_BYTES / 4);
            run("torch::distributed::reducer::mul_out", TICK, 1, GRADIENT_BYTES / 4);
            if (ends.contains(gradient)) {
                send((gradient + 1 - first) * GRADIENT_BYTES, gradient == GRADIENTS - 1);
                first = gradient + 1;
            }
            ops.add(
                    node,
                    new Op(
                            "autograd::engine::evaluate_function: torch::autograd::AccumulateGrad",
                            start,
                            now - start,
                            0));
        }
        for (AllReduce each : reductions) {
            while (each.end < 0) {
                tick();
            }
            for (int copied = 0; copied < each.bytes; copied += GRADIENT_BYTES) {
                run("torch.distributed.ddp.reducer::copy_bucket_to_grad", copyBack, 1, GRADIENT_BYTES / 4);
            }
        }
        ops.add(new Op("Optimizer.step#SGD.step", now, OPTIMIZER, 0));
        run("aten::add_", OPTIMIZER, 1, 1);
    }

    private void send(int bytes, boolean isLast) {
        AllReduce reduction = new AllReduce();
        reduction.bytes = bytes;
        reduction.linkLeft = bytes * nsPerByte / 1000;
        reduction.startUpLeft = startUp + (isLast ? lastHeldUp : 0);
        reductions.add(reduction);
        run("c10d::allreduce_", TICK + pause, 1, bytes / 4);
    }

    private void run(String name, int work, double besideTransfers, int elements) {
        int start = now;
        for (double left = work; left > 1e-6; ) {
            left -= tick() ? TICK / besideTransfers : TICK;
        }
        ops.add(new Op(name, start, now - start, elements));
    }

    /** Returns whether any all-reduce ran. Those that do share the link evenly. */
    private boolean tick() {
        List<AllReduce> running =
                reductions.stream().filter(each -> each.end < 0).limit(workers).toList();
        long sending = running.stream().filter(each -> each.linkLeft > 1e-6).count();
        for (AllReduce each : running) {
            if (each.start < 0) {
                each.worker = running.stream().anyMatch(other -> other.start >= 0 && other.worker == 0) ? 1 : 0;
                each.start = now;
            }
            if (each.linkLeft > 1e-6) {
                each.linkLeft -= (double) TICK / sending;
            } else {
                each.startUpLeft -= TICK;
            }
            each.end = each.linkLeft <= 1e-6 && each.startUpLeft <= 0 ? now + TICK : -1;
        }
        now += TICK;
        return !running.isEmpty();
    }
}
