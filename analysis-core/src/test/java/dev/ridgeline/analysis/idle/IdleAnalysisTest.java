package dev.ridgeline.analysis.idle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.result.Warning;
import dev.ridgeline.testing.GpuTrace;
import dev.ridgeline.testing.Imported;
import dev.ridgeline.testing.Trace;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IdleAnalysisTest {
    private static final int MAIN = GpuTrace.MAIN;

    @TempDir
    Path folder;

    @Test
    void eachStretchHasItsCauseAndItsName() throws IOException {
        GpuTrace trace = new GpuTrace()
                .step(1, 0, 9_000)
                .step(2, 9_000, 9_000)
                .kernel(MAIN, 10, "k", 100, 900)
                // Sent in time, and started 5 after the one before.
                .kernel(MAIN, 20, "k", 1_005, 995)
                .op(MAIN, "aten::item", 500, 1_520)
                .op(MAIN, "aten::_local_scalar_dense", 505, 1_510)
                .kernel(MAIN, 2_300, "k", 2_310, 690)
                .op(MAIN, "aten::slow_python", 3_000, 480)
                .kernel(MAIN, 3_490, "k", 3_500, 500)
                .op(MAIN, "forward", 4_000, 900)
                .op(MAIN, "Python GC", 4_100, 700)
                .kernel(MAIN, 4_950, "k", 4_960, 40)
                .op(MAIN, "_compile.compile_inner (dynamo_timed)", 5_000, 1_200)
                .kernel(MAIN, 6_210, "k", 6_220, 780)
                // Sent in time, but behind a copy, and then behind nothing that was recorded.
                .kernel(MAIN, 6_300, "k", 7_600, 100)
                .kernel(MAIN, 6_310, "k", 8_100, 800)
                .op(MAIN, "enumerate(DataLoader)#_Iter.__next__", 9_010, 3_000)
                .kernel(MAIN, 12_100, "k", 12_110, 100);
        trace.events
                .raw(
                        "{'ph':'X','cat':'cuda_runtime','name':'cudaStreamSynchronize','pid':900,'tid':1,'ts':7000000510,'dur':1500}")
                .raw("{'ph':'X','cat':'gpu_memcpy','name':'Memcpy HtoD','pid':0,'tid':7,'ts':7000007005,'dur':590}");

        assertThat(idleOf(trace.writeTo(folder.resolve("trace.json"))).longest())
                .map(row -> tuple(
                        row.stretch().span().durationNs() / 1_000,
                        row.stretch().cause(),
                        row.name(),
                        row.stretch().step(),
                        row.stretch().betweenSteps()))
                .containsExactly(
                        tuple(3_210L, IdleCause.DATA_LOADER, "enumerate(DataLoader)#_Iter.__next__", "1", true),
                        tuple(1_220L, IdleCause.COMPILATION, "_compile.compile_inner (dynamo_timed)", "1", false),
                        tuple(960L, IdleCause.GARBAGE_COLLECTION, "Python GC", "1", false),
                        tuple(600L, IdleCause.COPY, null, "1", false),
                        tuple(500L, IdleCause.HOST_LATE, "aten::slow_python", "1", false),
                        tuple(400L, IdleCause.UNKNOWN, null, "1", false),
                        tuple(310L, IdleCause.SYNC, "aten::item", "1", false),
                        tuple(5L, IdleCause.TASK_START, null, "1", false));
    }

    @Test
    void aSyncThatFindsTheDeviceIdleIsNotTheCause() throws IOException {
        GpuTrace trace = new GpuTrace().kernel(MAIN, 10, "k", 20, 80).kernel(MAIN, 1_000, "k", 1_010, 80);
        trace.events.raw(
                "{'ph':'X','cat':'cuda_runtime','name':'cudaDeviceSynchronize','pid':900,'tid':1,'ts':7000000200,'dur':10}");

        assertThat(idleOf(trace.writeTo(folder.resolve("trace.json"))).totals())
                .map(total -> total.cause)
                .containsExactly(IdleCause.HOST_LATE);
    }

    @Test
    void onlyAnEventWaitThatEndsWithTheGapHoldsItsTask() throws IOException {
        Trace trace = Trace.ascend()
                .kernel("k", 100, 100)
                .task("EVENT_WAIT", "EVENT_WAIT_SQE", 200, 795)
                .kernel("k", 1_000, 100)
                .raw(
                        "{'name':'EVENT_WAIT','pid':2,'tid':5,'ts':'1050','dur':5000,'args':{'Task Type':'EVENT_WAIT_SQE'},'ph':'X'}")
                .kernel("k", 1_500, 100);
        IdleAnalysis idle = idleOf(trace.writeTo(folder.resolve("capture")));

        assertThat(idle.totals())
                .map(total -> total.cause, IdleTotal::totalNs)
                .containsExactly(tuple(IdleCause.EVENT_WAIT, 800_000L), tuple(IdleCause.UNKNOWN, 400_000L));
        assertThat(idle.warnings()).map(Warning::code).contains("idle_cause_unknown");
    }

    private IdleAnalysis idleOf(Path source) throws IOException {
        return IdleAnalysis.of(RunAnalysis.of(new Imported(folder, source).run()), 100);
    }
}
