package dev.ridgeline.analysis.memory;

import static dev.ridgeline.testing.GpuTrace.AUTOGRAD;
import static dev.ridgeline.testing.GpuTrace.MAIN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.ridgeline.analysis.backward.PhaseSpan;
import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.export.tables.MemoryTables;
import dev.ridgeline.result.Report;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.result.Warning;
import dev.ridgeline.samples.DdpJob;
import dev.ridgeline.samples.Export;
import dev.ridgeline.store.arrow.AccessMode;
import dev.ridgeline.testing.Captures;
import dev.ridgeline.testing.GpuTrace;
import dev.ridgeline.testing.Imported;
import dev.ridgeline.testing.Layouts;
import dev.ridgeline.timeline.Viewport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MemoryAnalysisTest {
    private static final String BLOCKS =
            "Name,Size(KB),Allocation Time(us),Release Time(us),Allocation Total Allocated(MB),Allocation Total Reserved(MB),"
                    + "Release Total Allocated(MB),Release Total Reserved(MB),Device Type\n";
    private static final String TOTALS = "Component,Timestamp(us),Total Allocated(MB),Total Reserved(MB),Device Type\n";
    private static final long MB = 1 << 20;

    @TempDir
    Path folder;

    /** Several events share a timestamp, addresses are used again, and some frees are of older blocks. */
    @Property(tries = 25, seed = "21")
    void kinetosEventsGiveWhatWalkingThroughThemGives(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        GpuTrace trace =
                new GpuTrace().step(1, 0, 1000).op(MAIN, "aten::empty", 0, 1000).kernel(MAIN, 0, "k", 5, 5);
        Map<Long, Long> live = new HashMap<>();
        long older = 1_000_000;
        List<Long> best = List.of(0L);
        int time = 1;
        for (int event = 0; event < 60; event++, time += random.nextInt(2)) {
            long address = random.nextInt(8);
            long bytes = event > 0 && random.nextInt(10) == 0
                    ? -100
                    : live.containsKey(address) ? -live.remove(address) : 512L * (1 + random.nextInt(4));
            older += bytes == -100 ? bytes : 0;
            if (bytes > 0) {
                live.put(address, bytes);
            }
            long liveBytes = live.values().stream().mapToLong(Long::longValue).sum();
            trace.memory(MAIN, time, bytes == -100 ? 99 : address, bytes, older + liveBytes, 2_000_000);
            best = older + liveBytes > best.get(0)
                    ? List.of(older + liveBytes, (long) live.size(), liveBytes, older)
                    : best;
        }
        Path own = Files.createTempDirectory("memory");
        try {
            MemoryAnalysis analysis = analysisOf(own, trace.writeTo(own.resolve("a.pt.trace.json")));
            MemoryMoment peak = peakOf(analysis);

            assertThat(List.of(peak.allocatedBytes(), peak.liveCount(), peak.liveBytes(), peak.olderBytes()))
                    .isEqualTo(best);
            try (CaptureMemory memory = analysis.open(analysis.members().get(0), AccessMode.MAPPED)) {
                MemoryStack stack = MemoryStack.of(
                        memory,
                        new Viewport(memory.whole.startNs(), 40_000, 1 + random.nextInt(50)),
                        MemoryStack.Grouping.OPERATOR);
                assertThat(stack.allocated().longStream().max()).hasValue(best.get(0));
                int column = stack.allocated().indexOf((long) best.get(0));
                assertThat(stack.layers())
                        .map(layer -> layer.bytes().getLong(column))
                        .containsExactly(best.get(3), best.get(2), 0L);
            }
        } finally {
            PathUtils.deleteDirectory(own);
        }
    }

    @Test
    void textAndDatabaseOfOneJobAgree() throws IOException {
        DdpJob job = Captures.SMALL.withStacks(true).withMicroBatches(2);
        List<List<Object>> answers = new ArrayList<>();
        for (Export export : List.of(Export.TEXT, Export.DB)) {
            MemoryAnalysis analysis =
                    analysisOf(folder, Captures.output(folder, job, export).getParent());
            MemoryMoment peak = peakOf(analysis);
            assertThat(peak.olderBytes()).isEqualTo(1L << 30);
            assertThat(analysis.recomputation().report().rows()).isNotEmpty();
            answers.add(List.of(
                    peak,
                    MemoryTables.spans(analysis.bySteps()).rows().stream()
                            .map(StepRow::figures)
                            .toList(),
                    analysis.byBlock(peak.positionNs(), 100).report().rows().stream()
                            .map(StepRow::figures)
                            .map(block -> List.of(block.name(), block.bytes(), block.modules(), block.stack()))
                            .toList()));
        }

        assertThat(answers.get(0))
                .usingRecursiveComparison()
                .ignoringFieldsMatchingRegexes(".*(shiftNs|where)")
                .isEqualTo(answers.get(1));
    }

    @Test
    void aGradientBelongsToTheModuleOfItsForwardOpAndABlockToItsInnermostOperator() throws IOException {
        GpuTrace trace = new GpuTrace()
                .step(1, 0, 200)
                .frame(MAIN, "train.py(3): main", 1, 190)
                .frame(MAIN, "nn.Module: Net_0", 5, 50)
                .frame(MAIN, "nn.Module: Norm_0", 6, 8)
                .numbered(MAIN, "aten::to", 7, 8, 2)
                .frame(MAIN, "nn.Module: Linear_0", 15, 30)
                .numbered(MAIN, "aten::linear", 7, 20, 20)
                .op(MAIN, "aten::empty", 21, 5)
                .op(MAIN, "wrapper", 22, 2)
                .memory(MAIN, 23, 1, 1000, 1000, 9000)
                .kernel(MAIN, 30, "gemm", 35, 10)
                .numbered(AUTOGRAD, "autograd::engine::evaluate_function: MmBackward0", 7, 100, 30)
                .op(AUTOGRAD, "aten::mm", 105, 10)
                .memory(AUTOGRAD, 106, 2, 3000, 4000, 9000)
                .kernel(AUTOGRAD, 108, "gemm", 112, 10)
                .memory(AUTOGRAD, 125, 1, -1000, 3000, 9000);
        MemoryAnalysis analysis = analysisOf(folder, trace.writeTo(folder.resolve("a.pt.trace.json")));

        assertThat(peakOf(analysis).phase()).isEqualTo(PhaseSpan.Phase.BACKWARD);
        assertThat(analysis.byBlock(null, 9).report().rows())
                .map(StepRow::figures)
                .extracting(
                        LiveBlocks.Block::name,
                        LiveBlocks.Block::calledBy,
                        LiveBlocks.Block::phase,
                        LiveBlocks.Block::modules,
                        LiveBlocks.Block::line)
                .containsExactly(
                        tuple(
                                "aten::mm",
                                null,
                                PhaseSpan.Phase.BACKWARD,
                                List.of("Net_0", "Linear_0"),
                                "train.py(3): main"),
                        tuple(
                                "aten::empty",
                                "aten::linear",
                                PhaseSpan.Phase.FORWARD,
                                List.of("Net_0", "Linear_0"),
                                "train.py(3): main"));
        assertThat(analysis.byModule(null).report().rows())
                .map(StepRow::figures)
                .extracting(LiveBlocks.Holder::name, LiveBlocks.Holder::bytes, LiveBlocks.Holder::withChildrenBytes)
                .containsExactly(tuple("Net_0", 0L, 4000L), tuple("Linear_0", 4000L, 4000L));
        assertThat(analysis.moments(50_000L).rows().get(0).figures().liveBytes())
                .isEqualTo(1000);
        assertThatThrownBy(() -> analysis.moments(9_000_000L)).hasMessageContaining("covers 9.000 ms");
    }

    @Test
    void theOldestTracesGiveOnlyARunningSumAndHostMemoryIsLeftOut() throws IOException {
        GpuTrace trace = new GpuTrace().step(1, 0, 100).kernel(MAIN, 0, "k", 5, 5);
        int[][] events = {{1, 500}, {0, 9000}, {1, -700}, {1, 800}, {1, -100}};
        for (int event = 0; event < events.length; event++) {
            trace.events.raw(
                    "{'ph':'i','name':'[memory]','pid':900,'tid':1,'ts':%d,'args':{'Device Type':%d,'Device Id':0,'Bytes':%d}}",
                    7_000_000_010L + event, events[event][0], events[event][1]);
        }
        Report<StepRow<MemoryMoment>> report = analysisOf(folder, trace.writeTo(folder.resolve("a.pt.trace.json")))
                .moments(null);

        assertThat(report.rows().get(0).figures())
                .extracting(
                        MemoryMoment::allocatedBytes,
                        MemoryMoment::reservedBytes,
                        MemoryMoment::liveCount,
                        MemoryMoment::olderBytes)
                .containsExactly(600L, null, null, null);
        assertThat(report.warnings()).anyMatch(warning -> warning.message().contains("counts from 0"));
    }

    @Test
    void otherAllocatorsBlocksAreLeftOut() throws IOException {
        Captures.write(
                folder.resolve("job/memory_record.csv"),
                TOTALS + "APP,5,,900,NPU:0\nPTA,10,101,200,NPU:0\nPTA+GE,10,600,700,NPU:0\n"
                        + "WORKSPACE,11,50,50,NPU:0\nGE,12,499,500,NPU:0\nPTA,20,103,200,NPU:0\nPTA,30,101,200,NPU:0\n");
        Captures.write(
                folder.resolve("job/operator_memory.csv"),
                BLOCKS + "aten::add,1024,10,,101,200,,,NPU:0\naten::mm,51200,11,,50,50,,,NPU:0\n"
                        + "cann::Conv,4096,12,,499,500,,,NPU:0\naten::mul,2048,20,30,103,200,101,200,NPU:0\n");

        assertThat(peakOf(analysisOf(folder, folder.resolve("job"))))
                .extracting(
                        MemoryMoment::allocatedBytes,
                        MemoryMoment::liveBytes,
                        MemoryMoment::olderBytes,
                        MemoryMoment::processBytes,
                        MemoryMoment::operator)
                .containsExactly(103 * MB, 3 * MB, 100 * MB, 900 * MB, "aten::mul");
    }

    @Test
    void blocksThatAreMissingAndDevicesThatAreLeftOutAreTold() throws IOException {
        Captures.write(
                folder.resolve("job/memory_record.csv"),
                TOTALS + "PTA,10,101,200,NPU:0\nPTA,20,150,200,NPU:0\nPTA,20,900,900,NPU:1\n");
        Captures.write(folder.resolve("job/operator_memory.csv"), BLOCKS + "aten::add,1024,10,,101,200,,,NPU:0\n");
        Report<StepRow<MemoryMoment>> report =
                analysisOf(folder, folder.resolve("job")).moments(null);

        assertThat(report.rows().get(0).figures())
                .extracting(MemoryMoment::allocatedBytes, MemoryMoment::olderBytes, MemoryMoment::operator)
                .containsExactly(150 * MB, null, null);
        assertThat(report.warnings())
                .map(Warning::message)
                .anyMatch(text -> text.contains("blocks are missing"))
                .anyMatch(text -> text.contains("devices [1]"));
    }

    @Test
    void whereTheTotalsEndTheBlocksContinueTheCurve() throws IOException {
        Path blocks = Captures.write(
                folder.resolve("job/operator_memory.csv"),
                BLOCKS + "aten::add,1024,10,40,101,200,100,200,NPU:0\naten::mul,2048,20,30,103,210,101,210,NPU:0\n");
        assertThat(analysisOf(folder, blocks).bySteps().rows().get(0).figures())
                .extracting(step -> step.peak().bytes(), SpanMemory::firstBytes, SpanMemory::lastBytes)
                .containsExactly(103 * MB, 100 * MB, 100 * MB);

        Captures.write(folder.resolve("job/memory_record.csv"), TOTALS + "PTA,10,101,200,NPU:0\nPTA,20,1");
        Report<StepRow<MemoryMoment>> report =
                analysisOf(folder, folder.resolve("job")).moments(null);
        assertThat(report.rows().get(0).figures().allocatedBytes()).isEqualTo(103 * MB);
        assertThat(report.warnings()).map(Warning::code).contains("side_file_cut", "memory_incomplete");
    }

    @Test
    void faultyRowsAreCountedAndTheRestIsRead() throws IOException {
        Path blocks = Captures.write(
                folder.resolve("job/operator_memory.csv"),
                BLOCKS + ",-512,,5,,,100,200,NPU:0\naten::add,1024,10,,101,200,,,NPU:0\n"
                        + "aten::sub,,11,,,,,,NPU:0\naten::div,many,12,,,,,,NPU:0\n,2048,20,,103,200,,,NPU:0\n");
        MemoryAnalysis analysis = analysisOf(folder, blocks);

        assertThat(analysis.byOperator(null).report().rows())
                .map(StepRow::figures)
                .extracting(LiveBlocks.Holder::name, LiveBlocks.Holder::bytes)
                .containsExactly(tuple(null, 2 * MB), tuple("aten::add", MB));
        assertThat(analysis.moments(null).warnings())
                .map(Warning::message)
                .anyMatch(text -> text.contains("2 rows left out") && text.contains("Line 4"))
                .anyMatch(text -> text.contains("Frees without an allocation in the recording: 1."));
    }

    @Test
    void msprofHasOnlyTheGraphEngineAndTheProcess() throws IOException {
        Path output = Layouts.msprof(folder.resolve("job")).resolve("mindstudio_profiler_output");
        Captures.write(
                output.resolve("operator_memory_20260101000001.csv"),
                "Device_id,Name,Size(KB),Allocation Time(us),Duration(us),Device\n"
                        + "0,Conv,1,110,5,NPU:0\n0,Add,0.5,115,10,NPU:0\n");
        Captures.write(
                output.resolve("npu_mem_20260101000001.csv"),
                "Device_id,event,ddr(KB),hbm(KB),memory(KB),timestamp(us)\n0,APP,0,64,64,100\n0,Device,0,99,99,100\n");

        assertThat(peakOf(analysisOf(folder, folder.resolve("job"))))
                .extracting(MemoryMoment::allocatedBytes, MemoryMoment::liveBytes, MemoryMoment::processBytes)
                .containsExactly(1536L, 512L, 65_536L);
    }

    @Test
    void aCaptureWithoutRecordsSaysWhichSettingMakesThem() throws IOException {
        Report<StepRow<MemoryMoment>> report = analysisOf(
                        folder, Captures.output(folder, Captures.SMALL.withMemory(false), Export.TEXT))
                .moments(null);

        assertThat(report.rows()).isEmpty();
        assertThat(report.warnings())
                .anyMatch(warning ->
                        warning.code().equals("no_memory") && warning.message().contains("profile_memory=True"));
    }

    private static MemoryAnalysis analysisOf(Path temporary, Path source) throws IOException {
        return new MemoryAnalysis(RunAnalysis.of(new Imported(temporary, source).run()));
    }

    private static MemoryMoment peakOf(MemoryAnalysis analysis) {
        return analysis.moments(null).rows().get(0).figures();
    }
}
