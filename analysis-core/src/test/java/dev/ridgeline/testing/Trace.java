package dev.ridgeline.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Builds a small trace-event file by hand. Times are microseconds, as text. */
public final class Trace {
    public static final int HOST = 1;
    public static final int DEVICE = 2;
    public static final int HCCL = 3;

    private final List<String> events = new ArrayList<>();
    private int flows;

    /** A trace with torch_npu's processes named. */
    public static Trace ascend() {
        return new Trace()
                .raw("{'ph':'M','name':'process_name','pid':1,'args':{'name':'Python'}}")
                .raw("{'ph':'M','name':'process_name','pid':2,'args':{'name':'Ascend Hardware'}}")
                .raw("{'ph':'M','name':'process_name','pid':3,'args':{'name':'HCCL'}}")
                .raw("{'ph':'M','name':'thread_name','pid':3,'tid':0,'args':{'name':'Group 0 Communication'}}");
    }

    /** Single quotes stand for double ones. */
    public Trace raw(String event, Object... values) {
        events.add(event.replace('\'', '"').formatted(values));
        return this;
    }

    public Trace op(int thread, String name, Object start, Object duration) {
        return raw(
                "{'ph':'X','cat':'cpu_op','name':'%s','pid':1,'tid':%d,'ts':'%s','dur':%s}",
                name, thread, start, duration);
    }

    public Trace task(String name, String type, Object start, Object duration) {
        return raw(
                "{'name':'%s','pid':2,'tid':0,'ts':'%s','dur':%s,'args':{'Task Type':'%s'},'ph':'X'}",
                name, start, duration, type);
    }

    public Trace kernel(String name, Object start, Object duration) {
        return task(name, "AI_CORE", start, duration);
    }

    public Trace collective(String name, Object start, Object duration, long floats) {
        return raw(
                "{'name':'%s','pid':3,'tid':0,'ts':'%s','dur':%s,'args':{'data_type':'FP32','count':%d},'ph':'X'}",
                name, start, duration, floats);
    }

    /** Links the op that starts then on that thread to the task that starts then in that process. */
    public Trace issues(int thread, Object opStart, int process, Object taskStart) {
        flows++;
        return raw("{'ph':'s','cat':'async_npu','id':%d,'pid':1,'tid':%d,'ts':'%s'}", flows, thread, opStart)
                .raw(
                        "{'ph':'f','bp':'e','cat':'async_npu','id':%d,'pid':%d,'tid':0,'ts':'%s'}",
                        flows, process, taskStart);
    }

    public String json() {
        return "[" + String.join(",", events) + "]";
    }

    /** Writes it as a capture's timeline, and returns the folder. */
    public Path writeTo(Path folder) throws IOException {
        Files.writeString(Files.createDirectories(folder).resolve("trace_view.json"), json());
        return folder;
    }
}
