package dev.ridgeline.analysis.clocks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.ridgeline.analysis.collectives.CollectiveCall;
import dev.ridgeline.analysis.collectives.CollectiveKey;
import dev.ridgeline.analysis.collectives.GroupKey;
import dev.ridgeline.model.CollectiveKind;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.testing.Captures;
import dev.ridgeline.testing.Imported;
import dev.ridgeline.testing.SharedData;
import dev.ridgeline.testing.Trace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClockAlignmentTest {
    private static final CollectiveKey LARGE =
            new CollectiveKey(new GroupKey("1", null), CollectiveKind.ALL_REDUCE, 1_000);
    private static final CollectiveKey SMALL =
            new CollectiveKey(new GroupKey("1", null), CollectiveKind.ALL_REDUCE, 10);

    @TempDir
    Path folder;

    /** Steps of 100 ms repeat to within 1 ms, so only the jitter tells the right shift from one by whole steps. */
    @Property(tries = 60, seed = "1")
    void anyOffsetIsFoundThoughTheRanksRecordedOtherStretches(
            @ForAll long seed,
            @ForAll @LongRange(min = -3_600_000_000_000L, max = 3_600_000_000_000L) long skewNs,
            @ForAll @IntRange(max = 8) int missed) {
        Random random = new Random(seed);
        long[] endsNs = LongStream.range(0, 40)
                .map(index -> index * 50_000_000 + random.nextInt(1_000_000))
                .toArray();
        Map<CollectiveKey, ClockOffsetSearch.Ends> known = Map.of(LARGE, endsOf(endsNs, 0), SMALL, endsOf(endsNs, 1));
        List<CollectiveCall> calls = IntStream.range(2 * missed, endsNs.length)
                .filter(index -> index != 25)
                .mapToObj(index -> new CollectiveCall(
                        index % 2 == 0 ? LARGE : SMALL,
                        null,
                        0,
                        "",
                        null,
                        endsNs[index] + skewNs - 1_000_000,
                        endsNs[index] + skewNs + random.nextInt(10_000),
                        0,
                        0,
                        null,
                        -1))
                .toList();

        assertThat(new ClockOffsetSearch(known, calls).best().orElseThrow().offsetNs())
                .isCloseTo(-skewNs, within(10_000L));
    }

    @Test
    void skewedRanksGetTheirOffsetsAndTheOthersAreLeftAlone() throws IOException {
        Captures.SMALL
                .withRanks(4)
                .withClockSkew(1, -420_000_000_123L)
                .withClockSkew(3, 3_000_000)
                .writeTo(folder.resolve("job"));
        Imported imported = new Imported(folder, folder.resolve("job"));

        assertThat(imported.run().members())
                .map(StoredRun.Member::clockOffsetNs)
                .containsExactly(0L, 420_000_000_123L, 0L, -3_000_000L);
        assertThat(imported.run().durationNs()).isLessThan(100_000_000);
        assertThat(imported.ask((ridgeline, run) ->
                                ridgeline.buckets(run.withClocksAligned(false).withRanks(Set.of(0))))
                        .rows()
                        .get(0)
                        .figures()
                        .startNs())
                .isGreaterThan(420_000_000_000L);
    }

    @Test
    void aRankIsReachedThroughAnotherGroupAndOneThatRecordedOtherStepsIsNotMoved() throws IOException {
        write(0, 5, 0, "001");
        write(1, 5, 7_000_000, "002");
        write(2, 5, 9_000_000, "001", "002");
        write(3, 6, 1_000_000, "001");

        assertThat(new Imported(folder, folder.resolve("job")).run().members())
                .map(StoredRun.Member::clockOffsetNs, member -> member.clock().pairs())
                .containsExactly(tuple(0L, 0), tuple(-7_000_000_000L, 1), tuple(-9_000_000_000L, 1), tuple(0L, 0));
    }

    @Test
    void realRanksAgreeAndOneThatIsShiftedByNinetySecondsComesBack() throws IOException {
        Path real = SharedData.path("captures/alexnet-ddp-text");
        Pattern time = Pattern.compile("(\"ts\": ?\"?)(\\d{16})");
        for (Path file : Captures.filesUnder(real).stream()
                .filter(path -> path.toString().matches(".*(trace_view|profiler_info_.)\\.json"))
                .toList()) {
            long shiftUs = file.toString().contains("rank1") ? 90_000_000 : 0;
            Captures.write(
                    folder.resolve("job").resolve(real.relativize(file)),
                    time.matcher(Files.readString(file))
                            .replaceAll(found -> found.group(1) + (Long.parseLong(found.group(2)) + shiftUs)));
        }

        assertThat(new Imported(folder, folder.resolve("job"))
                        .run()
                        .members()
                        .get(1)
                        .clockOffsetNs())
                .isCloseTo(-90_000_000_000L, within(100_000L));
        assertThat(new Imported(folder, real).run().members())
                .map(StoredRun.Member::clockOffsetNs)
                .containsOnly(0L);
    }

    private void write(int rank, int step, long shiftUs, String... groups) throws IOException {
        Trace trace = Trace.ascend().op(1, "ProfilerStep#" + step, shiftUs, 1_000);
        for (String group : groups) {
            trace.collective(
                    "hcom_allReduce__%s_%d_1".formatted(group, rank), shiftUs + 100L * Integer.parseInt(group), 50, 8);
        }
        Captures.write(
                trace.writeTo(folder.resolve("job/rank" + rank)).resolve("profiler_info_%d.json".formatted(rank)),
                "{}");
    }

    private static ClockOffsetSearch.Ends endsOf(long[] endsNs, int first) {
        return new ClockOffsetSearch.Ends(
                IntStream.range(0, endsNs.length / 2)
                        .mapToLong(index -> endsNs[2 * index + first])
                        .toArray(),
                Collections.nCopies(endsNs.length / 2, null));
    }
}
