package dev.ridgeline.testing;

import static dev.ridgeline.testing.Captures.write;

import java.io.IOException;
import java.nio.file.Path;

/** Synthetic captures in the layouts that the generator does not write, small enough to work out by hand. */
public final class Layouts {
    private Layouts() {}

    /** One iteration from 100 to 200 µs: forward from 110, backward from 130 to 160, a reduction from 150 to 180. */
    public static Trace graphIteration(int number, int offset) {
        return Trace.ascend()
                .kernel("Default/net/Conv-op1", offset + 110, 15)
                .kernel("Gradients/Default/net/ConvGrad-op2", offset + 130, 10)
                .kernel("Default/MemSet-op3", offset + 145, 15)
                .kernel("Default/optimizer-Momentum/Apply-op4", offset + 185, 5)
                .collective("Default/AllReduce-op5_" + number, offset + 151, 28, 1);
    }

    public static Trace stamps(Trace trace, int number, int offset) {
        String event = "{'ph':'X','pid':2,'tid':99,'cat':'%s','name':'%s','ts':%d,'dur':%d}";
        return trace.raw(event, "Iteration Time", "Iteration " + number, offset + 100, 100)
                .raw(event, "FP_BP Time", "FP_BP Time " + number, offset + 110, 50)
                .raw(event, "Reduce", "Reduce_" + number + "_0", offset + 150, 30);
    }

    /** Current msprof, with a step trace and ranges that the timeline lacks. */
    public static Path msprof(Path folder) throws IOException {
        Path output = folder.resolve("mindstudio_profiler_output");
        write(output.resolve("msprof_20260101000000.json"), graphIteration(1, 0).json());
        write(
                output.resolve("step_trace_20260101000001.csv"),
                "Device_id,Iteration ID,FP Start(us),BP End(us),Iteration End(us),Iteration Time(us),Model ID,Reduce Start(us),"
                        + "Reduce Duration(us),Reduce Start(us),Reduce Duration(us)\n0,1,110\t,160\t,200\t,100,1,150,10,160,20\n");
        write(
                output.resolve("msprof_tx_20260101000001.csv"),
                "Device_id,pid,tid,event_type,Start_time(us),End_time(us),message,domain,Device Start_time(us),Device End_time(us)\n"
                        + "0,1,7,start/end,90,210,train,default,105,195\n0,1,7,marker,95,95,note,default,N/A,N/A\n");
        write(
                output.resolve("memory_record_20260101000001.csv"),
                "Device_id,Component,Timestamp(us),Total Allocated(KB),Total Reserved(KB),Device\n0,GE,120,1.5,4,NPU:0\n");
        write(folder.resolve("device_0/info.json.0"), "{'rank_id': 3}");
        return folder;
    }

    /** The 2023 layout: iteration 9 whole, 10 only in pieces, and 11 only in the step trace. */
    public static Path iterations(Path folder) throws IOException {
        Path timeline = folder.resolve("device_4/timeline");
        String all =
                stamps(stamps(stamps(new Trace(), 9, 0), 10, 1000), 11, 2000).json();
        write(
                timeline.resolve("msprof_4_2_9.json"),
                stamps(graphIteration(9, 0), 9, 0).json());
        write(timeline.resolve("task_time_4_2_9.json"), graphIteration(9, 0).json());
        write(
                timeline.resolve("task_time_4_2_10.json"),
                graphIteration(10, 1000).json());
        write(timeline.resolve("step_trace_4_2_9.json"), all);
        write(timeline.resolve("step_trace_4_2_10.json"), all);
        write(timeline.resolveSibling("info.json.4"), "{'rank_id': '12'}");
        write(
                timeline.resolveSibling("start_info.4"),
                "{'collectionTimeBegin': '1692340024324979', 'clockMonotonicRaw': '50000'}");
        return folder;
    }

    /** Two steps of the same shape, with the duration first and the origin only in the kernel list. */
    public static Path legacy(Path folder, String otherSegment) throws IOException {
        write(folder.resolve("step_trace_raw_2_detail_time.csv"), """
                step_num,start_point,end_point,total,fp_point,bp_point,stream_5_0_AllReduce-op1,stream_5_0_AllReduce-op1_start_point,\
                stream_5_0_AllReduce-op1_end_point,X,X_start_point,X_end_point
                1,10000,20000,10000,11000,16000,3000,15000,18000,0,0,0
                2,20000,30000,10000,21000,26000,1000,27000,28000,100,19900,20000
                -,15000,25000,10000,16000,21000,2000,21000,23000,50,9950,10000
                """.replace("X", otherSegment));
        write(
                folder.resolve("output_timeline_data_2.txt"),
                "op_name, stream_id, start_time(ms), duration(ms)\nDefault/net/Conv-op1,1,0.11,0.015\n");
        String kernel = "{'name':'k','ph':'X','pid':2,'tid':'1','ts':%d,'dur':%d,'args':{'type':'T','fullname':'%s'}}";
        write(
                folder.resolve("ascend_timeline_display_2.json"),
                new Trace()
                        .raw(kernel, 5, 15, "Default/net/Conv-op1")
                        .raw(kernel, 25, 10, "Gradients/Default/ConvGrad-op2")
                        .raw(kernel, 40, 15, "Default/MemSet-op3")
                        .raw(kernel, 80, 5, "Default/optimizer-Adam/Apply-op4")
                        .raw(kernel, 105, 15, "Default/net/Conv-op1")
                        .raw("{'name':'stream_5_0_AllReduce-op1','ph':'X','pid':10000,'tid':5,'ts':45,'dur':30}")
                        .json());
        write(
                folder.resolve("hccl_info_2/allReduce/iter1.trace"),
                "{'traceEvents':[{'ph':'X','name':'Memcpy','pid':'2','tid':1,'ts':1,'dur':1}]}");
        return folder;
    }

    /** A GPU trace of 2021: string threads, no backward nodes, and a payload only on the host op. */
    public static Path oldKineto(Path folder) throws IOException {
        String op =
                "{'ph':'X','cat':'Operator','name':'%s','pid':9,'tid':'%s','ts':%d,'dur':%d,'args':{'Input Dims':%s,'Input type':%s}}";
        String launch =
                "{'ph':'X','cat':'Runtime','name':'cudaLaunchKernel','pid':9,'tid':'%s','ts':%d,'dur':1,'args':{'correlation':%d}}";
        String kernel =
                "{'ph':'X','cat':'Kernel','name':'%s','pid':0,'tid':'stream %d','ts':%d,'dur':%d,'args':{'correlation':%d}}";
        Trace trace = new Trace()
                .raw(op, "ProfilerStep#4", "1", 0, 100, "[]", "[]")
                .raw(op, "aten::mm", "1", 5, 5, "[]", "[]")
                .raw(launch, "1", 6, 1)
                .raw(kernel, "gemm", 7, 10, 10, 1)
                .raw(op, "MmBackward", "2", 30, 5, "[]", "[]")
                .raw(launch, "2", 31, 2)
                .raw(kernel, "gemm", 7, 40, 20, 2)
                .raw(op, "torch::autograd::AccumulateGrad", "2", 36, 1, "[[4, 8]]", "[\"float\"]")
                .raw(op, "torch::autograd::AccumulateGrad", "2", 37, 1, "[[]]", "[\"\"]")
                .raw(op, "nccl:all_reduce", "2", 39, 5, "[[32]]", "[\"float\"]")
                .raw(launch, "2", 40, 3)
                .raw(kernel, "ncclKernel_AllReduce_RING", 8, 55, 15, 3);
        return write(
                folder.resolve("anything.txt"),
                "{'schemaVersion':1,'traceEvents':" + trace.json() + ",'distributedInfo':{'rank':5,'world_size':8}}");
    }
}
