package dev.ridgeline;

import static dev.ridgeline.testing.Captures.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.ridgeline.analysis.backward.BackwardFigures;
import dev.ridgeline.model.SliceKind;
import dev.ridgeline.result.CaptureImport;
import dev.ridgeline.result.ImportStatus;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.result.StepTimes;
import dev.ridgeline.samples.Export;
import dev.ridgeline.testing.Captures;
import dev.ridgeline.testing.Imported;
import dev.ridgeline.testing.Layouts;
import dev.ridgeline.testing.Trace;
import dev.ridgeline.timeline.Lane;
import dev.ridgeline.timeline.SliceDetail;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The formats that have no real sample, or that the real samples do not show in full, on synthetic captures. */
class FormatsTest {
    /** What {@link Layouts#graphIteration} comes to. */
    private static final BackwardFigures GRAPH_STEP = new BackwardFigures(
            50_000L, 40_000L, 20_000L, 15_000L, 30_000L, 25_000L, 5_000L, null, null, 30_000L, 10_000L, 20_000L, null);

    @TempDir
    Path folder;

    @Test
    void ofTwoExportsOneIsReadAndNamed() throws IOException {
        Path output = Captures.output(folder, Captures.SMALL, Export.BOTH);

        Imported database = new Imported(folder, output);
        Imported text = new Imported(folder, output, ImportOptions.defaults().withSource(ImportOptions.Source.TEXT));

        assertThat(List.of(
                        database.only().format(),
                        text.only().format(),
                        new Imported(folder, output.resolve("trace_view.json"))
                                .only()
                                .format()))
                .containsExactly("torch_npu_db", "torch_npu_text", "torch_npu_text");
        assertThat(database.only().message()).contains("Read the database", "--source text");
        assertThat(text.backward()).isEqualTo(database.backward());
    }

    @ParameterizedTest
    @EnumSource(names = {"TEXT", "DB"})
    void mindSporeHasTheSameSkeleton(Export export) throws IOException {
        Path output = Captures.output(folder, Captures.SMALL, export);
        List<StepTimes> expected = new Imported(folder, output).steps();
        write(output.resolveSibling("profiler_info_0.json"), "{'ms_version': '2.6.0', 'profiler_parameters': {}}");
        if (export == Export.DB) {
            Files.move(
                    output.resolve("ascend_pytorch_profiler_0.db"), output.resolve("ascend_mindspore_profiler_0.db"));
            Files.move(output.resolve("analysis.db"), output.resolve("communication_analyzer.db"));
        } else {
            Captures.edit(
                    output.resolve("trace_view.json"),
                    text -> text.replace("\"Python\"", "\"MindSpore\"")
                            .replaceAll("\"cat\": ?\"cpu_op\"", "\"cat\":\"\"")
                            .replace("torch_to_npu", "mindspore_to_npu"));
        }

        Imported imported = new Imported(folder, output.getParent());

        assertThat(List.of(imported.only().format(), imported.only().rank()))
                .containsExactly(export == Export.DB ? "mindspore_db" : "mindspore_text", 0);
        assertThat(imported.steps()).isEqualTo(expected);
        assertThat(imported.ask(Ridgeline::buckets).rows())
                .isNotEmpty()
                .allMatch(row -> row.figures().transitNs() != null);
    }

    @Test
    void msprofTakesItsStepsRangesAndMemoryFromSideFiles() throws IOException {
        Imported imported = new Imported(folder, Layouts.msprof(folder.resolve("renamed")));

        assertThat(List.of(
                        imported.only().format(),
                        imported.only().rank(),
                        imported.only().device()))
                .containsExactly("msprof_json", 3, 0);
        assertThat(imported.backward()).containsExactly(GRAPH_STEP);
        assertThat(imported.slices())
                .filteredOn(slice -> slice.kind().name().endsWith("RANGE"))
                .map(SliceDetail::name, slice -> slice.links().size())
                .containsExactlyInAnyOrder(tuple("train", 1), tuple("train", 1), tuple("note", 0));
        assertThat(imported.lanes())
                .filteredOn(lane -> lane.counter() != null)
                .map(Lane::name, lane -> lane.counter().valueAt(120_000))
                .containsExactlyInAnyOrder(tuple("GE allocated: KB", 1.5), tuple("GE reserved: KB", 4.0));
    }

    @Test
    void slicesAreMergedAndOnlyTheNewestExportCounts() throws IOException {
        Path output = folder.resolve("output");
        write(
                output.resolve("msprof_20250101000000.json"),
                Trace.ascend().kernel("unsliced", 0, 1).json());
        write(
                output.resolve("msprof_slice_0_20260101000000.json"),
                Trace.ascend().kernel("outdated", 0, 1).json());
        write(
                output.resolve("msprof_slice_0_20260202000000.json"),
                new Trace()
                        .kernel("a", 0, 1)
                        .collective("op", 5, 1, 1)
                        .raw("{'ph':'X','name':'r','pid':7,'tid':7,'ts':0,'dur':9,'args':{'event_type':'start/end'}}")
                        .json());
        write(
                output.resolve("msprof_slice_1_20260202000003.json"),
                Trace.ascend().kernel("b", 2, 1).json());
        write(
                output.resolve("msprof_tx_20260202000003.json"),
                new Trace()
                        .raw("{'ph':'X','name':'r','pid':7,'tid':7,'ts':0,'dur':9,'args':{'event_type':'start/end'}}")
                        .json());

        Imported imported = new Imported(folder, output);

        assertThat(imported.only().rank()).isNull();
        assertThat(imported.slices())
                .map(SliceDetail::name, SliceDetail::kind)
                .containsExactlyInAnyOrder(
                        tuple("a", SliceKind.KERNEL),
                        tuple("b", SliceKind.KERNEL),
                        tuple("op", SliceKind.COLLECTIVE),
                        tuple("r", SliceKind.RANGE));
    }

    @Test
    void aDatabaseOfSeveralDevicesBecomesOneCaptureForEach() throws Exception {
        Path output =
                Captures.output(folder, Captures.SMALL.withStepMarkers(false).withSteps(1), Export.DB);
        Imported single = new Imported(folder, output);
        Path database = Files.move(
                output.resolve("ascend_pytorch_profiler_0.db"),
                Files.createDirectory(folder.resolve("result")).resolve("msprof_20260101000000.db"));
        Captures.sql(
                database,
                "DROP TABLE PYTORCH_API",
                "DELETE FROM META_DATA WHERE name = 'distributed_args'",
                "DELETE FROM RANK_DEVICE_MAP",
                "INSERT INTO RANK_DEVICE_MAP VALUES (-1, 0), (6, 5)",
                "UPDATE TASK SET deviceId = 0",
                "INSERT INTO TASK (startNs, endNs, deviceId, globalTaskId, streamId, contextId) SELECT startNs, startNs + 7, 5, globalTaskId, 1, 4294967295 "
                        + "FROM TASK WHERE globalTaskId IN (SELECT globalTaskId FROM COMPUTE_TASK_INFO LIMIT 2)");

        Imported imported = new Imported(folder, database.getParent());

        assertThat(imported.report.rows())
                .map(CaptureImport::format, CaptureImport::device, CaptureImport::rank, CaptureImport::kernels)
                .containsExactly(
                        tuple("msprof_db", 5, 6, 2L),
                        tuple("msprof_db", 0, null, single.only().kernels()));
        assertThat(imported.steps())
                .map(StepTimes::computingNs, StepTimes::communicationNs)
                .containsExactly(
                        tuple(14L, 0L),
                        tuple(
                                single.steps().get(0).computingNs(),
                                single.steps().get(0).communicationNs()));
    }

    @Test
    void aTraceOfSeveralDevicesKeepsTheHostInEach() throws IOException {
        Trace trace = new Trace().op(1, "host", 0, 1);
        for (int device = 1; device <= 2; device++) {
            // The first says its device by its label, the second by its pid.
            int pid = 77 * 1024 + 13 * 32 + device;
            trace.raw("{'ph':'M','name':'process_name','pid':%d,'args':{'name':'Ascend Hardware'}}", pid)
                    .raw(
                            "{'ph':'M','name':'process_labels','pid':%d,'args':{'labels':'%s'}}",
                            pid, device == 1 ? "NPU 1" : "NPU")
                    .raw("{'ph':'M','name':'process_sort_index','pid':%d,'args':{'sort_index':13}}", pid)
                    .raw(
                            "{'ph':'X','name':'k','pid':%d,'tid':0,'ts':5,'dur':%d,'args':{'Task Type':'AI_CORE'}}",
                            pid, device);
        }

        Imported imported = new Imported(folder, write(folder.resolve("msprof_1.json"), trace.json()));

        assertThat(imported.report.rows())
                .map(CaptureImport::device, CaptureImport::slices)
                .containsExactly(tuple(1, 2L), tuple(2, 2L));
        assertThat(imported.steps()).map(StepTimes::computingNs).containsExactly(1000L, 2000L);
    }

    @Test
    void theIterationsOf2023AreEachReadOnce() throws IOException {
        Imported imported = new Imported(folder, Layouts.iterations(folder.resolve("result")));

        assertThat(List.of(
                        imported.only().rank(),
                        imported.only().device(),
                        imported.only().kernels()))
                .containsExactly(12, 4, 8L);
        assertThat(imported.ask(Ridgeline::backward).rows()).map(StepRow::step).containsExactly("9", "10", "11");
        assertThat(imported.backward())
                .containsExactly(
                        GRAPH_STEP,
                        GRAPH_STEP,
                        new BackwardFigures(
                                50_000L, 40_000L, null, null, null, null, null, null, null, 30_000L, null, 20_000L,
                                null));
        assertThat(imported.steps()).hasSize(2);
        assertThat(imported.originNs()).isEqualTo(1_692_340_024_324_979_000L - 50_000 + 100_000);
    }

    @Test
    void aLegacyStepHasKernelFiguresOnlyIfItsKernelsAreWhole() throws IOException {
        Imported imported =
                new Imported(folder, Layouts.legacy(folder.resolve("profiler"), "stream_6_0_AllGather-op2"));

        assertThat(List.of(
                        imported.only().rank(),
                        imported.only().kernels(),
                        imported.only().collectives()))
                .containsExactly(2, 5L, 3L);
        assertThat(imported.backward())
                .containsExactly(
                        GRAPH_STEP,
                        new BackwardFigures(
                                50_000L, 40_000L, null, null, null, null, null, null, null, 10_000L, 0L, 20_000L,
                                null));
        assertThat(imported.steps())
                .map(StepTimes::computingNs, StepTimes::communicationNs, StepTimes::gapNs)
                .containsExactly(tuple(45_000L, 30_000L, null));
    }

    @Test
    void aPipelinedLegacyJobReportsNoGradientCommunication() throws IOException {
        Imported imported = new Imported(folder, Layouts.legacy(folder.resolve("profiler"), "stream_6_0_Receive-op2"));

        assertThat(imported.backward())
                .hasSize(2)
                .allMatch(step -> step.gradientCommNs() == null && step.tailNs() == null);
        assertThat(imported.warningCodes()).contains("pipelined");
    }

    @Test
    void anOldGpuTraceIsKnownByItsContent() throws IOException {
        Imported imported =
                new Imported(folder, Layouts.oldKineto(folder.resolve("traces")).getParent());

        assertThat(List.of(imported.only().format(), imported.only().rank())).containsExactly("kineto", 5);
        assertThat(imported.backward())
                .containsExactly(new BackwardFigures(
                        50_000L,
                        null,
                        10_000L,
                        10_000L,
                        20_000L,
                        20_000L,
                        null,
                        1,
                        128L,
                        15_000L,
                        5_000L,
                        10_000L,
                        List.of(128L)));
    }

    @Test
    void aKernelTableAloneGivesTheTimelinesStepTable() throws IOException {
        Path output = Captures.output(folder, Captures.SMALL.withHostRunningAhead(true), Export.TEXT);
        List<StepTimes> expected = new Imported(folder, output).steps();
        Files.delete(output.resolve("trace_view.json"));
        Imported kernels = new Imported(folder, output);
        Files.delete(output.resolve("kernel_details.csv"));
        Imported vendor = new Imported(folder, output);

        assertThat(kernels.steps()).isEqualTo(expected);
        assertThat(Arrays.asList(vendor.only().format(), vendor.only().kernels()))
                .containsExactly("vendor_table", null);
        assertThat(vendor.steps())
                .map(StepTimes::computingNs, StepTimes::gapNs, StepTimes::fromVendorTable)
                .isEqualTo(expected.stream()
                        .map(step -> tuple(step.computingNs(), null, true))
                        .toList());
    }

    @Test
    void aPlainTraceKeepsEveryKindOfEvent() throws IOException {
        Trace trace = new Trace()
                .raw("{'ph':'E','pid':1,'tid':1,'ts':9}")
                .raw("{'ph':'B','name':'outer','pid':1,'tid':1,'ts':1,'args':{'list':[1, {'a':2}]}}")
                .raw("{'ph':'B','name':'inner','pid':1,'tid':1,'ts':2}")
                .raw("{'ph':'E','pid':1,'tid':1,'ts':4,'args':{'result':7}}")
                .raw("{'ph':'B','name':'unended','pid':1,'tid':2,'ts':10}")
                .raw("{'ph':'i','name':'instant','pid':'1','tid':2,'ts':1.2e1}")
                .raw("{'ph':'b','name':'first','cat':'net','id':'0x1','pid':1,'tid':1,'ts':1}")
                .raw("{'ph':'b','name':'second','cat':'net','id':'0x2','pid':1,'tid':1,'ts':3}")
                .raw("{'ph':'e','cat':'net','id':'0x1','pid':1,'tid':2,'ts':5}")
                .raw("{'ph':'e','cat':'net','id':'0x2','pid':1,'tid':2,'ts':20}")
                .raw("{'ph':'s','cat':'c','id':1,'pid':1,'tid':1,'ts':3}")
                .raw("{'ph':'t','cat':'c','id':1,'pid':1,'tid':1,'ts':6}")
                .raw("{'ph':'f','bp':'e','cat':'c','id':1,'pid':1,'tid':2,'ts':11}")
                .raw("{'ph':'C','name':'queue','pid':1,'ts':2,'args':{'value':3,'peak':'4.5'}}");

        Imported imported = new Imported(folder, write(folder.resolve("some.file"), trace.json()));
        List<SliceDetail> slices = imported.slices();

        assertThat(imported.only().format()).isEqualTo("trace_event");
        assertThat(slices)
                .map(
                        SliceDetail::name,
                        slice -> slice.span().startNs() / 1000,
                        slice -> slice.span().endNs() / 1000,
                        SliceDetail::arguments)
                .containsExactlyInAnyOrder(
                        tuple("outer", 1L, 9L, Map.of("list", "[1, {\"a\":2}]")),
                        tuple("inner", 2L, 4L, Map.of("result", "7")),
                        tuple("unended", 10L, 20L, Map.of()),
                        tuple("instant", 12L, 12L, Map.of()),
                        tuple("first", 1L, 5L, Map.of()),
                        tuple("second", 3L, 20L, Map.of()));
        assertThat(slices.stream()
                        .flatMap(slice -> slice.links().stream()
                                .filter(SliceDetail.Link::outgoing)
                                .map(link -> slice.name() + ">"
                                        + slices.get(link.other()).name())))
                .containsExactlyInAnyOrder("inner>outer", "outer>unended");
        assertThat(imported.lanes())
                .filteredOn(lane -> lane.counter() != null)
                .map(Lane::name, lane -> lane.counter().valueAt(5000))
                .containsExactly(tuple("queue", 3.0), tuple("queue: peak", 4.5));
    }

    @Test
    void aCaptureFromAnotherWorkspaceIsCheckedAndTakenIn() throws IOException {
        Imported there = new Imported(folder, Captures.output(folder, Captures.SMALL, Export.TEXT));
        Path capture = there.capture(0).folder();

        Imported here = new Imported(folder, capture);
        assertThat(List.of(here.only().format(), here.only().capture()))
                .containsExactly("ridgeline", there.only().capture());
        assertThat(here.backward()).isEqualTo(there.backward());

        Captures.edit(
                capture.resolve("tasks.arrow"),
                text -> text.substring(0, 3000) + (char) (text.charAt(3000) ^ 1) + text.substring(3001));
        assertThat(new Imported(folder, capture).only().message()).contains("tasks.arrow", "checksum");
        Captures.edit(
                capture.resolve("manifest.json"),
                text -> text.replace(there.only().capture(), "../../escaped"));
        assertThat(new Imported(folder, capture).only().message()).contains("manifest.json cannot be read");
    }

    @ParameterizedTest
    @CsvSource({
        "FRAMEWORK/torch.op_range,profiler_info_3.json,torch_npu.profiler.profiler.analyse",
        "PROF_1/device_0/data/x,profiler_info_3.json,torch_npu.profiler.profiler.analyse",
        "device_0/start_info.0,host/sample.json,msprof --export=on --output="
    })
    void anUnparsedCaptureComesWithTheCommandThatParsesIt(String one, String other, String command) throws IOException {
        Path capture = folder.toRealPath().resolve("it's raw");
        write(capture.resolve(one), "{}");
        write(capture.resolve(other), "{}");

        CaptureImport row = new Imported(folder, capture).only();

        assertThat(row.status()).isEqualTo(ImportStatus.RAW);
        assertThat(row.message())
                .contains(command)
                .endsWith("'" + folder.toRealPath() + File.separator + "it'\\''s raw'");
    }
}
