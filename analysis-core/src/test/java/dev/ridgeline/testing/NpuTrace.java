package dev.ridgeline.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Builds one synthetic step of torch_npu's text export at Level1, task after task. Times are microseconds. */
public final class NpuTrace {
    /** 20 cube cores at 1,000 MHz. */
    public static final double PEAK_TFLOPS = 20 * 1000 * 8192 / 1e6;

    private static final int START = 1_000_000;
    private static final List<String> COLUMNS = List.of(
            "Step Id",
            "Name",
            "Type",
            "OP State",
            "Accelerator Core",
            "Start Time(us)",
            "Duration(us)",
            "Block Dim",
            "HF32 Eligible",
            "Input Shapes",
            "Input Data Types",
            "Input Formats",
            "Output Shapes",
            "Output Data Types",
            "Output Formats",
            "aicore_time(us)",
            "aic_total_cycles",
            "aic_mac_ratio",
            "aic_mte2_ratio",
            "aiv_vec_ratio",
            "aiv_mte2_ratio",
            "cube_utilization(%)");

    public final Trace events = Trace.ascend()
            .raw("{'ph':'M','name':'process_name','pid':4,'args':{'name':'CANN'}}")
            .raw("{'ph':'M','name':'process_name','pid':5,'args':{'name':'AI Core Freq'}}")
            .raw("{'ph':'M','name':'thread_name','pid':3,'tid':1,'args':{'name':'Plane 0'}}");

    /** Where the next task starts. */
    public int now = START + 100;

    private final List<Map<String, Object>> kernels = new ArrayList<>();
    private final List<String> transfers = new ArrayList<>();
    private int connection;

    /** A vector kernel that is busy on all cores. Its op and its launch end just before it starts. */
    public NpuTrace kernel(String operator, String type, int duration) {
        events.op(1, operator, now - 8, 7)
                .issues(1, now - 8, Trace.DEVICE, now)
                .raw(
                        "{'ph':'X','name':'Node@launch','pid':4,'tid':1,'ts':'%d','dur':4,'args':{'connection_id':%d}}",
                        now - 6, ++connection)
                .raw(
                        "{'ph':'X','name':'%s','pid':2,'tid':0,'ts':'%d','dur':%d,'args':{'Task Type':'AI_CORE','connection_id':%d}}",
                        type, now, duration, connection);
        kernels.add(new HashMap<>(Map.of(
                "Step Id",
                1,
                "Name",
                type,
                "Type",
                type,
                "OP State",
                "static",
                "Accelerator Core",
                "AI_VECTOR_CORE",
                "Start Time(us)",
                now,
                "Duration(us)",
                duration,
                "Block Dim",
                40,
                "aiv_vec_ratio",
                0.9)));
        now += duration;
        return shapes("64,64", "64,64");
    }

    /** A kernel that is busy on all cube cores. */
    public NpuTrace cube(String type, int duration, String inputs, String outputs) {
        return kernel("aten::mm", type, duration)
                .shapes(inputs, outputs)
                .with("Accelerator Core", "AI_CORE")
                .with("Block Dim", 20)
                .with("aiv_vec_ratio", 0)
                .with("aic_mac_ratio", 0.9)
                .with("aicore_time(us)", duration)
                .with("aic_total_cycles", 20_000L * duration)
                .with("cube_utilization(%)", 100);
    }

    /** 10 ms of a product that no rule objects to. */
    public NpuTrace healthy() {
        return cube("MatMulV2", 10_000, "8192,8192;8192,8192", "8192,8192");
    }

    /** Sets a cell of the last kernel's row. */
    public NpuTrace with(String column, Object value) {
        kernels.get(kernels.size() - 1).put(column, value);
        return this;
    }

    public NpuTrace idle(int duration) {
        now += duration;
        return this;
    }

    /** The device idles during a call of the runtime. */
    public NpuTrace idleInCall(String name, int duration) {
        events.raw("{'ph':'X','name':'%s','pid':4,'tid':1,'ts':'%d','dur':%d}", name, now - 1, duration - 8);
        return idle(duration);
    }

    public NpuTrace idleInOp(String name, int duration) {
        events.op(1, name, now, duration - 9);
        return idle(duration);
    }

    public NpuTrace clock(int megahertz) {
        events.raw("{'ph':'C','name':'AI Core Freq','pid':5,'tid':0,'ts':'%d','args':{'MHz':%d}}", now, megahertz);
        return this;
    }

    /** An all-reduce that transfers all the time. */
    public NpuTrace transfer(String transport, long bytes, int duration) {
        String name = "hcom_allReduce__001_" + transfers.size() + "_1";
        events.op(1, "c10d::allreduce_", now - 8, 7)
                .issues(1, now - 8, Trace.HCCL, now)
                .collective(name, now, duration, bytes / 4);
        transfers.add(
                ("'%s@1001':{'Communication Time Info':{'Start Timestamp(us)':%d,'Elapse Time(ms)':%s,'Transit Time(ms)':%3$s,'Wait Time(ms)':0},"
                                + "'Communication Bandwidth Info':{'%s':{'Transit Size(MB)':%s,'Transit Time(ms)':%3$s}}}")
                        .formatted(name, now, duration / 1e3, transport, bytes / 1e6));
        return idle(duration);
    }

    /** A transfer that is one copy within the machine. */
    public NpuTrace copy(long bytes, int duration) {
        events.raw(
                "{'ph':'X','name':'Memcpy','pid':3,'tid':1,'ts':'%d','dur':%d,'args':{'transport type':'SDMA','size(Byte)':%d,'link type':'HCCS'}}",
                now, duration, bytes);
        return transfer("SDMA", bytes, duration);
    }

    public NpuTrace times(int count, Consumer<NpuTrace> part) {
        IntStream.range(0, count).forEach(turn -> part.accept(this));
        return this;
    }

    public Path writeTo(Path folder) throws IOException {
        events.op(1, "ProfilerStep#1", START, now - START).writeTo(folder);
        Files.write(
                folder.resolve("kernel_details.csv"),
                Stream.concat(
                                Stream.of(String.join(",", COLUMNS)),
                                kernels.stream()
                                        .map(row -> COLUMNS.stream()
                                                .map(column -> "\"" + row.getOrDefault(column, "N/A") + "\"")
                                                .collect(Collectors.joining(","))))
                        .toList());
        Captures.write(
                folder.resolve("communication.json"),
                "{'step1':{'p2p':{},'collective':{" + String.join(",", transfers) + "}}}");
        return folder;
    }

    private NpuTrace shapes(String inputs, String outputs) {
        Map.of("Input", inputs, "Output", outputs)
                .forEach((side, shapes) -> with(side + " Shapes", shapes)
                        .with(side + " Data Types", shapes.replaceAll("[^;]+", "FLOAT16"))
                        .with(side + " Formats", shapes.replaceAll("[^;]+", "ND")));
        return this;
    }
}
