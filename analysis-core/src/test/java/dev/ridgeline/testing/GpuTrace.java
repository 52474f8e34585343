package dev.ridgeline.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Builds a small synthetic Kineto trace of a GPU job. Times are microseconds after a late origin. */
public final class GpuTrace {
    public static final int MAIN = 1;
    public static final int AUTOGRAD = 2;
    private static final long ORIGIN = 7_000_000_000L;

    public String header = "'schemaVersion':1";
    public String host = "900";
    public String device = "0";
    public int deviceNumber;
    public String launches = "cuda_runtime";
    public final Trace events = new Trace();
    private int correlation = 500;

    public static GpuTrace ofRank(int rank, int ranks) {
        GpuTrace trace = new GpuTrace();
        trace.header += ",'distributedInfo':{'backend':'nccl','rank':%d,'world_size':%d}".formatted(rank, ranks);
        trace.host = String.valueOf(900 + rank);
        trace.device = String.valueOf(rank);
        trace.deviceNumber = rank;
        return trace;
    }

    public GpuTrace op(int thread, String name, int start, int duration) {
        return event("cpu_op", name, host, thread, start, duration, "");
    }

    public GpuTrace step(int number, int start, int duration) {
        return event("user_annotation", "ProfilerStep#" + number, host, MAIN, start, duration, "");
    }

    /** An allocation, or with negative bytes a free, and the totals after it. */
    public GpuTrace memory(int thread, int time, long address, long bytes, long allocated, long reserved) {
        events.raw(
                "{'ph':'i','cat':'cpu_instant_event','name':'[memory]','pid':%s,'tid':%d,'ts':%d,'args':{'Device Type':1,'Device Id':%d,"
                        + "'Addr':%d,'Bytes':%d,'Total Allocated':%d,'Total Reserved':%d}}",
                host, thread, ORIGIN + time, deviceNumber, address, bytes, allocated, reserved);
        return this;
    }

    public GpuTrace call(int thread, String name, int start, int duration) {
        return event(launches, name, host, thread, start, duration, "");
    }

    public GpuTrace frame(int thread, String name, int start, int duration) {
        return event("python_function", name, host, thread, start, duration, "");
    }

    /** A forward op, or a backward node, with its sequence number. */
    public GpuTrace numbered(int thread, String name, int number, int start, int duration) {
        return event("cpu_op", name, host, thread, start, duration, "'Sequence number':" + number);
    }

    public GpuTrace kernel(int thread, int launch, String name, int start, int duration) {
        return task(thread, launch, 2, name, start, duration, "");
    }

    /** A backward node with one kernel, and then a gradient of so many floats. It takes 20 on the host. */
    public GpuTrace gradient(int launch, int floats, int start, int duration) {
        op(AUTOGRAD, "autograd::engine::evaluate_function: MmBackward0", launch, 20);
        kernel(AUTOGRAD, launch, "dgrad", start, duration);
        return event(
                "cpu_op",
                "torch::autograd::AccumulateGrad",
                host,
                AUTOGRAD,
                launch + 5,
                2,
                floats == 0 ? "" : "'Input Dims':[[%d]],'Input type':['float']".formatted(floats));
    }

    public GpuTrace collective(int thread, int launch, String kind, int floats, String group, int start, int duration) {
        return task(
                thread,
                launch,
                2,
                "ncclDevKernel_Generic",
                start,
                duration,
                ",'Collective name':'%s','In msg nelems':%d,'dtype':'Float','Process Group Name':'%s'"
                        .formatted(kind, floats, group));
    }

    /** @param arguments each with a comma in front */
    public GpuTrace task(
            int thread, int launch, int launchDuration, String name, int start, int duration, String arguments) {
        event(launches, "launch", host, thread, launch, launchDuration, "'correlation':" + ++correlation);
        return unlinked(name, start, duration, ",'correlation':" + correlation + arguments);
    }

    public GpuTrace unlinked(String name, int start, int duration, String arguments) {
        return event(
                "kernel",
                name,
                device,
                name.startsWith("nccl") ? 20 : 7,
                start,
                duration,
                "'device':" + deviceNumber + arguments);
    }

    public String json() {
        return "{" + header.replace('\'', '"') + ",\"traceEvents\":" + events.json() + "}";
    }

    public Path writeTo(Path file) throws IOException {
        Files.createDirectories(file.getParent());
        return Files.writeString(file, json());
    }

    private GpuTrace event(
            String category, String name, String process, int thread, int start, int duration, String arguments) {
        events.raw(
                "{'ph':'X','cat':'%s','name':'%s','pid':%s,'tid':%d,'ts':%d,'dur':%d,'args':{" + arguments + "}}",
                category,
                name,
                process,
                thread,
                ORIGIN + start,
                duration);
        return this;
    }
}
