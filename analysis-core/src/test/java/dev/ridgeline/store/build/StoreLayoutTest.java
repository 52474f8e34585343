package dev.ridgeline.store.build;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.ridgeline.dialect.AscendNames;
import dev.ridgeline.dialect.StandardDialect;
import dev.ridgeline.io.Progress;
import dev.ridgeline.model.SourceMetadata;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.read.table.KernelTable;
import dev.ridgeline.read.trace.TraceReader;
import dev.ridgeline.read.trace.TraceRules;
import dev.ridgeline.samples.DdpJob;
import dev.ridgeline.samples.answers.Answers;
import dev.ridgeline.store.Manifest;
import dev.ridgeline.store.StoredCapture;
import dev.ridgeline.testing.Imported;
import dev.ridgeline.testing.Temporary;
import dev.ridgeline.testing.Trace;
import dev.ridgeline.timeline.SliceDetail;
import dev.ridgeline.timeline.SliceRow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StoreLayoutTest {
    @TempDir
    Path folder;

    @Property(tries = 25, seed = "9")
    void noSliceIsLostNoRowOverlapsAndEachKnowsItsParent(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        Trace trace = new Trace();
        List<TimeSpan> spans = new ArrayList<>();
        for (int index = 0; index < 60; index++) {
            int start = random.nextInt(100);
            int length = random.nextInt(random.nextBoolean() ? 4 : 40);
            spans.add(new TimeSpan(start * 1000L, (start + length) * 1000L));
            trace.op(1, Integer.toString(index), start, length);
        }
        Comparator<Integer> outerFirst = Comparator.<Integer>comparingLong(
                        index -> spans.get(index).startNs())
                .thenComparingLong(index -> -spans.get(index).endNs())
                .thenComparing(index -> index);

        try (Temporary temporary = Temporary.folder()) {
            Imported imported = Imported.of(temporary.path(), trace);
            List<SliceDetail> slices = imported.slices();
            assertThat(slices).map(SliceDetail::name).doesNotHaveDuplicates().hasSize(spans.size());
            for (SliceDetail slice : slices) {
                int index = Integer.parseInt(slice.name());
                TimeSpan span = spans.get(index);
                Optional<String> parent = IntStream.range(0, spans.size())
                        .boxed()
                        .filter(other -> outerFirst.compare(other, index) < 0
                                && spans.get(other).contains(span.startNs())
                                && spans.get(other).endNs() >= span.endNs())
                        .max(outerFirst)
                        .map(String::valueOf);
                long covered = LongStream.range(0, 140)
                        .filter(micro -> slices.stream()
                                .anyMatch(child -> child.parent() == slice.slice()
                                        && child.span().contains(micro * 1000)))
                        .count();
                assertThat(slice.span()).isEqualTo(span);
                assertThat(Optional.of(slice.parent())
                                .filter(id -> id >= 0)
                                .map(id -> slices.get(id).name()))
                        .isEqualTo(parent);
                assertThat(slice.selfNs()).isEqualTo(span.durationNs() - covered * 1000);
            }
            for (SliceRow row : imported.lanes().get(0).rows()) {
                for (int slice = row.first() + 1; slice < row.end(); slice++) {
                    assertThat(row.startNs(slice)).isGreaterThanOrEqualTo(row.endNs(slice - 1));
                }
            }
        }
    }

    @Test
    void spillingChangesNoByteOfTheStore() throws IOException {
        Answers answers = DdpJob.shipped()
                .withRanks(2)
                .withStacks(true)
                .withMstx(true)
                .withLaunchFlows(true)
                .writeTo(folder.resolve("job"));
        Path output = folder.resolve("job")
                .resolve(answers.captures().get(0).folder())
                .resolve("ASCEND_PROFILER_OUTPUT");

        StoredCapture roomy = build(output, SpillSpace.DEFAULT_SORT_BYTES);
        StoredCapture cramped = build(output, 2048);

        assertThat(roomy.manifest().counts().links()).isGreaterThan(500);
        assertThat(roomy.manifest().files().keySet())
                .isNotEmpty()
                .allSatisfy(file -> assertThat(cramped.folder().resolve(file))
                        .hasSameBinaryContentAs(roomy.folder().resolve(file)));
    }

    @Test
    void tasksThatShareAFlowIdArePairedInFileOrder() throws IOException {
        String flow = "{'ph':'%s','cat':'async_npu','id':50000,'pid':%d,'tid':%d,'ts':%d}";
        Trace trace = Trace.ascend()
                .op(1, "first", 2, 1)
                .op(1, "second", 1, 1)
                .kernel("kernel", 50, 1)
                .collective("hcom_allReduce__1_0_1", 50, 1, 1)
                .raw(flow, "s", 1, 1, 2)
                .raw(flow, "f", 3, 0, 50)
                .raw(flow, "s", 1, 1, 1)
                .raw(flow, "f", 2, 0, 50);
        List<SliceDetail> slices = Imported.of(folder, trace).slices();

        assertThat(slices)
                .filteredOn(slice -> slice.task() != null)
                .map(slice -> tuple(
                        slice.name(), slices.get(slice.links().get(0).other()).name()))
                .containsExactlyInAnyOrder(tuple("hcom_allReduce__1_0_1", "first"), tuple("kernel", "second"));
    }

    @Test
    void groupIdsAreTheVendorsHash() {
        assertThat(AscendNames.groupId("group_name_7")).isEqualTo("5862276123280252691");
    }

    private StoredCapture build(Path output, int sortBytes) throws IOException {
        try (EventCollector collector = new EventCollector(
                new SpillSpace(Files.createTempDirectory(folder, "scratch"), sortBytes), new SourceMetadata())) {
            new TraceReader(output.resolve("trace_view.json"), collector, TraceRules.USUAL).read(Progress.NONE);
            KernelTable.readAsDetails(output.resolve("kernel_details.csv"), collector, Progress.NONE);
            return CaptureWriter.write(
                            collector,
                            new Manifest.Source("source", "format", "fingerprint", 1, null, null, null),
                            new StandardDialect(),
                            Progress.NONE)
                    .get(0);
        }
    }
}
