package dev.ridgeline.analysis;

import static dev.ridgeline.testing.GpuTrace.MAIN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.findings.Finding;
import dev.ridgeline.findings.FindingRules;
import dev.ridgeline.findings.RunFacts;
import dev.ridgeline.result.StepTimes;
import dev.ridgeline.testing.GpuTrace;
import dev.ridgeline.testing.Imported;
import dev.ridgeline.testing.Trace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which step a task is in when its link to the host is unusual, and what a launch says of idle time. */
class LaunchRulesTest {
    @TempDir
    Path folder;

    private final GpuTrace trace = new GpuTrace().step(1, 0, 5_000).step(2, 5_000, 5_000);

    @ParameterizedTest
    @ValueSource(strings = {"xpu_runtime", "mtia_runtime", "cuda_driver"})
    void anyRuntimesCallsLinkTheirKernels(String category) throws IOException {
        trace.launches = category;
        trace.kernel(MAIN, 10, "late", 6_000, 300).kernel(MAIN, 5_010, "next", 6_300, 40);

        assertThat(computing()).containsExactly(300_000L, 40_000L);
    }

    @Test
    void aReplayedGraphIsInTheStepAroundIt() throws IOException {
        trace.unlinked("graph", 300, 900, "")
                .kernel(MAIN, 100, "eager", 1_300, 10)
                .unlinked("graph", 5_300, 900, "")
                .kernel(MAIN, 5_100, "eager", 6_300, 20);

        assertThat(computing()).containsExactly(910_000L, 920_000L);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {"300|,'correlation':7", "-50|,'stream':7"})
    void whatWasLaunchedBeforeTheRecordingIsInNone(int start, String arguments) throws IOException {
        trace.unlinked("old", start, 400, arguments)
                .unlinked("old", 5_200, 500, "")
                .kernel(MAIN, 100, "own", 6_000, 10)
                .kernel(MAIN, 5_100, "own", 6_300, 20);

        assertThat(computing()).containsExactly(10_000L, 20_000L);
    }

    @ParameterizedTest
    @ValueSource(longs = {0, 25, 7_000_000_400L})
    void aKernelWithoutATimeIsLeftOutAndSaidToBe(long duration) throws IOException {
        trace.kernel(MAIN, 10, "own", 100, 300)
                .events
                .raw(
                        "{'ph':'X','cat':'cuda_runtime','name':'launch','pid':900,'tid':1,'ts':7000000020,'dur':1,'args':{'correlation':990}}")
                .raw(
                        "{'ph':'X','cat':'kernel','name':'untimed','pid':0,'tid':7,'ts':0,'dur':%d,'args':{'correlation':990}}",
                        duration);

        assertThat(imported().steps()).extracting(StepTimes::stageNs).containsExactly(300_000L);
        assertThat(imported().warningCodes()).contains("events_skipped");
    }

    @Test
    void idleTimeInsideALaunchCallIsTheHosts() throws IOException {
        trace.kernel(MAIN, 10, "first", 100, 200).task(MAIN, 50, 3_950, "loaded", 4_000, 200, "");

        assertThat(FindingRules.of(new RunFacts(RunAnalysis.of(imported().run()))))
                .filteredOn(finding -> finding.rule().equals("host_bound"))
                .extracting(Finding::atStakeNs)
                .containsExactly(3_700_000L);
    }

    @Test
    void onAnNpuTheCallThatReplaysAGraphDecides() throws IOException {
        Trace npu = Trace.ascend()
                .raw("{'ph':'M','name':'process_name','pid':4,'args':{'name':'CANN'}}")
                .op(1, "ProfilerStep#1", 1_000, 1_000)
                .op(1, "ProfilerStep#2", 2_000, 1_000)
                .raw(
                        "{'ph':'X','name':'AscendCL@aclmdlRIExecuteAsync','pid':4,'tid':1,'ts':1100,'dur':5,'args':{'connection_id':3}}")
                .raw(
                        "{'ph':'X','name':'G','pid':2,'tid':0,'ts':2100,'dur':300,'args':{'Task Type':'KERNEL_SIMT','connection_id':3}}")
                .op(1, "aten::add", 2_010, 5)
                .task("Add", "KERNEL_AICPU", 2_500, 7)
                .issues(1, 2_010, Trace.DEVICE, 2_500);

        assertThat(Imported.of(folder, npu).steps())
                .extracting(StepTimes::computingNs)
                .containsExactly(300_000L, 7_000L);
    }

    @Test
    void anNpusKinetoTraceHasFlowsForIdsAndCollectivesOfTheirOwnCategory() throws IOException {
        trace.events
                .raw(
                        "{'ph':'X','cat':'privateuse1_runtime','name':'aclnnMm','pid':900,'tid':1,'ts':7000000020,'dur':0}")
                .raw("{'ph':'s','cat':'ac2g','id':1,'pid':900,'tid':1,'ts':7000000020}")
                .raw("{'ph':'X','cat':'kernel','name':'aclnnMm','pid':0,'tid':2,'ts':7000005500,'dur':100}")
                .raw("{'ph':'f','bp':'e','cat':'ac2g','id':1,'pid':0,'tid':2,'ts':7000005500}")
                .raw(
                        "{'ph':'X','cat':'collective_comm','name':'hcom_allReduce_','pid':0,'tid':7,'ts':7000000600,'dur':250,'args':{'commName':'g'}}");

        assertThat(imported().steps())
                .singleElement()
                .extracting(StepTimes::computingNs, StepTimes::communicationNs)
                .containsExactly(100_000L, 250_000L);
    }

    private List<Long> computing() throws IOException {
        return imported().steps().stream().map(StepTimes::computingNs).toList();
    }

    private Imported imported() throws IOException {
        return new Imported(folder, trace.writeTo(folder.resolve("trace.json")));
    }
}
