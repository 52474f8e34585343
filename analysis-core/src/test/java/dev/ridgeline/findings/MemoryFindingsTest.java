package dev.ridgeline.findings;

import static dev.ridgeline.testing.GpuTrace.MAIN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.testing.Captures;
import dev.ridgeline.testing.GpuTrace;
import dev.ridgeline.testing.Imported;
import dev.ridgeline.testing.Trace;
import dev.ridgeline.text.Message;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MemoryFindingsTest {
    private static final long MB = 1 << 20;

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"2000, 4000, FOUND, left from a higher peak", "2000, 2300, FINE, ''", "100, 300, FINE, ''"})
    void aReserveFarAboveThePeakIsToldWithItsDoubt(
            long allocated, long reserved, Finding.Status status, String evidence) throws IOException {
        Finding finding = findingOf(
                "fragmentation", steps(new GpuTrace(), 1).memory(MAIN, 11, 1, MB, allocated * MB, reserved * MB));

        assertThat(finding.status()).isEqualTo(status);
        assertThat(finding.evidence().toString()).contains(evidence);
        assertThat(finding.atStakeBytes())
                .isEqualTo(status == Finding.Status.FOUND ? Long.valueOf((reserved - allocated) * MB) : null);
    }

    @Test
    void aReserveThatGrowsBesideFreeMemoryIsFragmented() throws IOException {
        Finding finding = findingOf(
                "fragmentation",
                steps(new GpuTrace(), 1)
                        .memory(MAIN, 11, 1, MB, 1000 * MB, 3000 * MB)
                        .memory(MAIN, 12, 2, 900 * MB, 1900 * MB, 3900 * MB));

        assertThat(finding.evidence().toString()).contains("grew while 2.10 GB");
        assertThat(finding.remedy().english()).contains("PYTORCH_CUDA_ALLOC_CONF=expandable_segments:True");
    }

    @Test
    void aSettingThatIsOnIsNotAdvised() throws IOException {
        Captures.write(
                folder.resolve("job/memory_record.csv"),
                "Component,Timestamp(us),Total Allocated(MB),Total Reserved(MB)\nPTA,10,1000,3000\n");
        Captures.write(
                folder.resolve("job/profiler_metadata.json"),
                "{'ENV_VARIABLES': {'PYTORCH_NPU_ALLOC_CONF': 'expandable_segments:True'}}");

        assertThat(findingOf("fragmentation").remedy().english()).startsWith("Expandable segments are on already");
    }

    /** Each number is the megabytes that a step allocates and keeps, for good or only until the next step. */
    @ParameterizedTest
    @CsvSource({
        "8 8 8, false, FOUND",
        "0 900 0 0, false, FINE",
        "900 0 0, false, FINE",
        "8 8, false, CANNOT_TELL",
        "10 20 30, true, CANNOT_TELL",
        "10 30 20 40 20, true, FINE",
        "10 30 20 40 50, true, FINE",
        "10 10 30 30 50 50 70 70, true, CANNOT_TELL",
        "4 0 8 0 8 0, false, FOUND",
        "10 20 30 40 50, true, FOUND"
    })
    void onlySteadyGrowthIsALeak(String kept, boolean untilNext, Finding.Status status) throws IOException {
        long[] sizes = Arrays.stream(kept.split(" "))
                .mapToLong(size -> Long.parseLong(size) * MB + 512)
                .toArray();
        GpuTrace trace = steps(new GpuTrace(), sizes.length);
        long total = 1000 * MB;
        for (int step = 0; step < sizes.length; step++) {
            if (untilNext && step > 0) {
                total -= sizes[step - 1];
                trace.memory(MAIN, 1000 * step + 11, step - 1, -sizes[step - 1], total, 2000 * MB);
            }
            total += sizes[step];
            trace.memory(MAIN, 1000 * step + 12, step, sizes[step], total, 2000 * MB);
        }
        Finding finding = findingOf("memory_growth", trace);

        assertThat(finding.status()).isEqualTo(status);
        if (status == Finding.Status.FOUND && !untilNext) {
            assertThat(finding.atStakeBytes()).isEqualTo(sizes[0]);
            assertThat(finding.evidence().toString()).contains("aten::mm");
        }
    }

    @ParameterizedTest
    @CsvSource({"true, 300, inside operators", "false, 300, empty_cache()", "false, 900, ''"})
    void theIdleTimeUnderAFlushIsPricedOnceAndARetryIsToldFromACall(boolean inOperator, int busy, String evidence)
            throws IOException {
        GpuTrace trace = new GpuTrace();
        for (int start = 0; start < 3000; start += 1000) {
            trace.step(start / 1000, start, 1000)
                    .op(MAIN, "aten::mm", start, 20)
                    .kernel(MAIN, start + 1, "gemm", start + 4, busy)
                    .memory(MAIN, start + 5, 1, MB, 1000 * MB, 1200 * MB)
                    .call(MAIN, "cudaFree", start + 300, 390)
                    .op(MAIN, "aten::add", start + (inOperator ? 290 : 695), inOperator ? 420 : 15)
                    .memory(MAIN, start + 696, 1, -MB, 999 * MB, 1000 * MB)
                    .kernel(
                            MAIN,
                            start + 700,
                            "add",
                            start + Math.max(704, busy + 4),
                            1000 - Math.max(704, busy + 4) + 4);
        }
        Finding finding = findingOf("allocator_stalls", trace);

        assertThat(finding.status()).isEqualTo(evidence.isEmpty() ? Finding.Status.FINE : Finding.Status.FOUND);
        assertThat(findingOf("host_bound").status()).isEqualTo(Finding.Status.FINE);
        if (!evidence.isEmpty()) {
            assertThat(finding.atStakeNs()).isCloseTo(3 * 400_000L, within(10_000L));
            assertThat(finding.evidence().toString()).contains(evidence, "3, by 629.1 MB");
        }
    }

    @ParameterizedTest
    @CsvSource({"1000, FOUND", "50, FINE"})
    void aRankThatHoldsMoreIsNamedWithTheOperator(long extra, Finding.Status status) throws IOException {
        Finding finding = findingOf(
                "unequal_peaks",
                steps(GpuTrace.ofRank(0, 2), 1).memory(MAIN, 11, 1, MB, 2001 * MB, 2100 * MB),
                steps(GpuTrace.ofRank(1, 2), 1)
                        .memory(MAIN, 11, 1, (1 + extra) * MB, (2001 + extra) * MB, (2100 + extra) * MB));

        assertThat(finding.status()).isEqualTo(status);
        if (status == Finding.Status.FOUND) {
            assertThat(finding.place().member().rank()).isEqualTo(1);
            assertThat(finding.atStakeBytes()).isEqualTo(500 * MB);
            assertThat(finding.evidence())
                    .map(Message::english)
                    .containsExactly("It holds 1.05 GB more from aten::mm.");
        }
    }

    /** The rollout's cache is released before the update's peak, after it, or never. */
    @ParameterizedTest
    @CsvSource({"150, FINE", "250, FINE", "350, FOUND", "'', FOUND"})
    void whatARoleLeavesCountsOnlyIfItIsHeldAtTheNextPeak(String released, Finding.Status status) throws IOException {
        Trace trace = Trace.ascend().kernel("a", 110, 10).kernel("b", 210, 10);
        for (String range :
                List.of("generate_sequences',  'ts':100, 'dur':100", "update_actor', 'ts':200, 'dur':200")) {
            trace.raw("{'ph':'X','pid':1,'tid':5,'args':{'event_type':'start/end'},'name':'" + range + "}");
        }
        boolean early = status == Finding.Status.FINE;
        trace.writeTo(folder.resolve("job"));
        Captures.write(
                folder.resolve("job/operator_memory.csv"),
                "Name,Size(KB),Allocation Time(us),Release Time(us),Allocation Total Allocated(MB),Release Total Allocated(MB)\n"
                        + "aten::zeros,512000,120,%s,1500,%s\n"
                                .formatted(released, released.isEmpty() ? "" : early ? 1000 : 1900)
                        + "aten::mm,921600,300,380,%d,%d\n"
                                .formatted(early ? 1900 : 2400, released.isEmpty() ? 1500 : 1000));
        Finding finding = findingOf("role_leftover");

        assertThat(finding.status()).isEqualTo(status);
        assertThat(finding.atStakeBytes()).isEqualTo(early ? null : Long.valueOf(500 * MB));
    }

    @Test
    void withoutRecordsOneLineSaysWhatToRecord() throws IOException {
        assertThat(findingOf("memory", steps(new GpuTrace(), 2)).remedy().english())
                .contains("profile_memory=True");
    }

    private static GpuTrace steps(GpuTrace trace, int count) {
        for (int step = 0; step < count; step++) {
            trace.step(step, 1000 * step, 1000)
                    .op(MAIN, "aten::mm", 1000 * step + 10, 20)
                    .kernel(MAIN, 1000 * step + 15, "gemm", 1000 * step + 20, 995);
        }
        return trace;
    }

    private Finding findingOf(String rule, GpuTrace... ranks) throws IOException {
        for (int rank = 0; rank < ranks.length; rank++) {
            ranks[rank].writeTo(folder.resolve("job/rank" + rank + ".pt.trace.json"));
        }
        return FindingRules.of(new RunFacts(RunAnalysis.of(new Imported(folder, folder.resolve("job")).run()))).stream()
                .filter(finding -> finding.rule().equals(rule))
                .findFirst()
                .orElseThrow();
    }
}
