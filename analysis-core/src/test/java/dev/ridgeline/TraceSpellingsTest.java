package dev.ridgeline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.ridgeline.analysis.backward.PhaseSpan;
import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.export.trace.TraceExport;
import dev.ridgeline.io.Progress;
import dev.ridgeline.result.CaptureImport;
import dev.ridgeline.result.ImportStatus;
import dev.ridgeline.result.Warning;
import dev.ridgeline.testing.Captures;
import dev.ridgeline.testing.GpuTrace;
import dev.ridgeline.testing.Imported;
import dev.ridgeline.testing.Trace;
import dev.ridgeline.timeline.SliceDetail;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The ways in which tools write, pack and spoil a trace-event file. */
class TraceSpellingsTest {
    private static final String EVENT = "{'ph':'%s','name':'%s','cat':'c','pid':%d,'tid':%d,'ts':%d%s}";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"N/A", "", " ", "-nan", "0x1f", "12 ms", "None", "a, b"})
    void oneBadArgumentCostsNeitherItsEventNorTheOthers(String value) throws IOException {
        GpuTrace trace = new GpuTrace()
                .task(1, 0, 2, "a", 10, 30, ",'bad':" + value + ",'good':4")
                .task(1, 5, 2, "b", 50, 5, ",'bad':" + value);
        Imported imported = new Imported(folder, trace.writeTo(folder.resolve("t.json")));

        assertThat(imported.steps().get(0).computingNs()).isEqualTo(35_000);
        assertThat(imported.slices())
                .filteredOn(slice -> slice.name().equals("a"))
                .singleElement()
                .satisfies(slice -> assertThat(slice.arguments()).containsEntry("good", "4"));
        assertThat(imported.warningCodes()).contains("events_repaired");
    }

    @ParameterizedTest
    @CsvSource({"xz, xz", "bzip2, bz2", "zstd, zst"})
    void aPackedTraceIsReadAndACutOneIsPartial(String packing, String suffix) throws IOException {
        GpuTrace trace = new GpuTrace();
        IntStream.range(0, 9_000)
                .forEach(index -> trace.kernel(1, 10 * index, "k" + new Random(index).nextLong(), 10 * index + 5, 3));
        Path file = folder.resolve("t.json." + suffix);
        try (OutputStream out =
                new CompressorStreamFactory().createCompressorOutputStream(packing, Files.newOutputStream(file))) {
            out.write(trace.json().getBytes(UTF_8));
        }
        assertThat(new Imported(folder, file).only())
                .extracting(CaptureImport::run, CaptureImport::kernels)
                .containsExactly("t", 9_000L);

        Files.write(file, Arrays.copyOf(Files.readAllBytes(file), (int) (Files.size(file) * 9 / 10)));
        assertThat(new Imported(folder, file).only())
                .satisfies(row -> assertThat(row.status()).as(row.message()).isEqualTo(ImportStatus.PARTIAL));
    }

    @Test
    void jsonLinesAreReadAndAnUnknownPackingIsNamed() throws IOException {
        String lines = new GpuTrace()
                .kernel(1, 0, "a", 10, 30)
                .task(1, 5, 2, "b", 50, 5, ",'x':,'y':1")
                .kernel(1, 9, "c", 70, 1)
                .events
                .json()
                .replace("},{", "}\r\n{");
        Captures.write(folder.resolve("job/a.jsonl"), lines.substring(1, lines.length() - 1) + "\n");
        Captures.write(folder.resolve("job/b.pt.trace.json.lz4"), "packed");
        Imported imported = new Imported(folder, folder.resolve("job"));

        assertThat(imported.only().kernels()).isEqualTo(3);
        assertThat(imported.report.warnings())
                .extracting(Warning::code)
                .containsExactlyInAnyOrder("file_passed_over", "events_repaired");
    }

    @Test
    void flowsBindAsInPerfetto() throws IOException {
        Trace trace = new Trace()
                .raw(EVENT, "X", "a", 1, 1, 10, ",'dur':20")
                .raw(EVENT, "X", "b", 1, 2, 12, ",'dur':20,'bind_id':'0x9','flow_out':true")
                .raw(EVENT, "X", "under", 1, 3, 40, ",'dur':20")
                .raw(EVENT, "X", "next", 1, 3, 70, ",'dur':5")
                .raw(EVENT, "X", "bound", 1, 4, 90, ",'dur':5,'bind_id':'0x9','flow_in':true")
                .raw(EVENT, "s", "one", 1, 1, 15, ",'id':1")
                .raw(EVENT, "s", "two", 1, 2, 16, ",'id':1")
                .raw(EVENT, "f", "one", 1, 3, 45, ",'id':1,'bp':'e'")
                .raw(EVENT, "f", "two", 1, 3, 46, ",'id':1")
                .raw(EVENT, "s", "three", 1, 1, 17, ",'id':1")
                .raw(EVENT, "f", "three", 1, 4, 80, ",'id':1");
        List<SliceDetail> slices = imported(trace).slices();

        assertThat(slices.stream()
                        .flatMap(slice -> slice.links().stream()
                                .filter(SliceDetail.Link::outgoing)
                                .map(link -> slice.name() + ">"
                                        + slices.get(link.other()).name())))
                .containsExactlyInAnyOrder("a>under", "b>next", "b>bound", "a>bound");
    }

    @Test
    void anEndAddsItsArgumentsAndAGlobalIdCrossesProcesses() throws IOException {
        Trace trace = new Trace()
                .raw(EVENT, "B", "call", 1, 1, 0, ",'args':{'in':1,'both':1}")
                .raw(EVENT, "E", "call", 1, 1, 900, ",'args':{'out':2,'both':2}")
                .raw(EVENT, "b", "global", 1, 1, 10, ",'id2':{'global':'7'}")
                .raw(EVENT, "e", "global", 2, 1, 40, ",'id2':{'global':'7'}")
                .raw(EVENT, "b", "local", 1, 1, 100, ",'id2':{'local':'8'}")
                .raw(EVENT, "e", "local", 2, 1, 140, ",'id2':{'local':'8'}");
        Imported imported = imported(trace);
        StringWriter exported = new StringWriter();
        new TraceExport(imported.run(), imported.run().members(), null)
                .writeTo(exported, TraceExport.Format.JSON, Progress.NONE);

        assertThat(imported.slices())
                .extracting(SliceDetail::name, slice -> slice.span().durationNs())
                .containsExactlyInAnyOrder(tuple("call", 900_000L), tuple("global", 30_000L), tuple("local", 800_000L));
        assertThat(exported.toString()).contains("{\"out\":2,\"both\":2,\"in\":1}");
    }

    @Test
    void sideFilesThatDisagreeWithTheTimelineAreNamed() throws IOException {
        Path capture = Trace.ascend()
                .kernel("block", 50, 10)
                .kernel("block", 70, 10)
                .collective("hcom_allReduce__1_0_1", 90, 100, 8)
                .writeTo(folder.resolve("job"));
        Captures.write(
                capture.resolve("kernel_details.csv"),
                "Name,Type,Start Time(us),Duration(us)\nblock,Conv2D,1800000000000050,10\nblock,Relu,1800000000000070,10\n");
        Captures.write(
                capture.resolve("communication.json"),
                "{\"step\":{\"collective\":{\"hcom_allReduce__1_0_1@1\":{\"Communication Time Info\":{\"Transit Time(ms)\":2,\"Wait Time(ms)\":1}}}}}");
        Imported imported = new Imported(folder, capture);

        assertThat(imported.slices())
                .extracting(
                        slice -> slice.task().operatorType(),
                        slice -> slice.task().transitNs())
                .containsExactly(tuple("Conv2D", null), tuple("Relu", null), tuple(null, null));
        assertThat(imported.report.warnings())
                .filteredOn(warning -> warning.code().equals("files_disagree"))
                .hasSize(2)
                .asString()
                .contains("kernel_details.csv", "communication.json");
    }

    @Test
    void theProfilersOwnRangesAreNoRolesAndFsdp2MarksItsMicroBatches() throws IOException {
        String range =
                "{'ph':'X','name':'%s','pid':9,'tid':1,'ts':%d,'dur':%d,'args':{'event_type':'start/end','domain':'%s'}}";
        Trace trace = Trace.ascend()
                .raw(range, "ProfilerStep#4", 1, 990, "default")
                .raw(range, "compute_log_prob", 5, 900, "default")
                .raw(range, "512-bmm", 20, 9, "mfu_flops");
        for (int start : new int[] {100, 300, 500}) {
            trace.op(1, "FSDP::root_pre_forward", start, 2)
                    .op(1, "aten::mm", start + 10, 5)
                    .kernel("mm", start + 30, 40)
                    .issues(1, start + 10, Trace.DEVICE, start + 30);
        }

        assertThat(RunAnalysis.of(Imported.of(folder, trace).run()).roles(true).rows())
                .singleElement()
                .satisfies(row -> assertThat(row.figures().microBatches())
                        .extracting(PhaseSpan::busyNs)
                        .containsExactly(40_000L, 40_000L, 40_000L));
    }

    private Imported imported(Trace trace) throws IOException {
        return new Imported(
                folder, Captures.write(folder.resolve("t.json"), trace.json().replace('\'', '"')));
    }
}
