package dev.ridgeline.timeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ridgeline.dialect.GraphModeNames;
import dev.ridgeline.io.Progress;
import dev.ridgeline.model.SliceKind;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.testing.Imported;
import dev.ridgeline.testing.Trace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each query against a plain scan of every slice. */
class QueriesTest {
    @TempDir
    static Path folder;

    private static CaptureTimeline timeline;
    private static List<SliceDetail> slices;

    @BeforeAll
    static void importTrace() throws IOException {
        Trace trace = RandomTraces.bursts(new Random(3), 3, 700)
                .raw("{'ph':'M','name':'process_name','pid':9,'args':{'name':'Overlap Analysis'}}")
                .raw("{'ph':'X','name':'Computing','pid':9,'tid':0,'ts':0,'dur':900}")
                .raw(
                        "{'ph':'X','name':'Iteration 1','cat':'%s','pid':1,'tid':0,'ts':0,'dur':40}",
                        GraphModeNames.ITERATION);
        Imported imported = Imported.of(folder, trace);
        timeline = new CaptureTimeline(imported.capture(0));
        slices = imported.slices();
    }

    @Test
    void totalsCountThePartInsideTheSpanAndNothingDerived() {
        Random random = new Random(7);
        assertThat(slices)
                .filteredOn(slice -> slice.kind() == SliceKind.DERIVED)
                .hasSize(2);
        for (int trial = 0; trial < 60; trial++) {
            long from = random.nextInt(-100, 60_000);
            TimeSpan span = new TimeSpan(from, from + 1 + (200_000 >> random.nextInt(12)));
            Map<String, RangeTotals.Name> expected = new HashMap<>();
            BitSet covered = new BitSet();
            for (SliceDetail slice : slices) {
                BitSet inside = nanosecondsOf(slice, span);
                if (slice.kind() != SliceKind.DERIVED
                        && (!inside.isEmpty() || span.contains(slice.span().startNs()))) {
                    covered.or(inside);
                    int total = inside.cardinality();
                    slices.stream()
                            .filter(child -> child.parent() == slice.slice())
                            .forEach(child -> inside.andNot(nanosecondsOf(child, span)));
                    expected.merge(
                            slice.name(),
                            new RangeTotals.Name(slice.name(), 1, total, inside.cardinality(), total),
                            RangeTotals.Name::plus);
                }
            }

            RangeTotals totals = RangeTotals.of(
                    List.of(new RangeTotals.Lanes(timeline, 500, timeline.lanes)), span.shifted(500), Progress.NONE);

            assertThat(totals.names()).containsExactlyInAnyOrderElementsOf(expected.values());
            assertThat(totals.coveredNs()).isEqualTo(covered.cardinality());
        }
    }

    @Test
    void twoCapturesOfTheSameWorkSumTwiceAndCoverOnce() {
        RangeTotals.Lanes lanes = new RangeTotals.Lanes(timeline, 0, timeline.lanes);
        TimeSpan all = new TimeSpan(0, 10_000_000);
        RangeTotals one = RangeTotals.of(List.of(lanes), all, Progress.NONE);

        RangeTotals many = RangeTotals.of(Collections.nCopies(150, lanes), all, Progress.NONE);

        assertThat(many.count()).isEqualTo(150 * 2100);
        assertThat(many.summedNs()).isEqualTo(150 * one.summedNs());
        assertThat(many.coveredNs()).isEqualTo(one.coveredNs());
    }

    @Test
    void matchesAreWalkedInOrderOfTimeBothWays() {
        List<SliceDetail> expected = slices.stream()
                .filter(slice -> slice.name().startsWith("op1"))
                .sorted(Comparator.comparingLong(slice -> slice.span().startNs()))
                .toList();

        SearchMatches matches = SearchMatches.find(timeline, NameQuery.containing("OP1"), Progress.NONE);

        assertThat(matches.count).isEqualTo(expected.size()).isGreaterThan(500);
        assertThat(matches.first(10_000))
                .containsExactly(expected.stream().mapToInt(SliceDetail::slice).toArray());
        for (int index = 0; index < expected.size(); index++) {
            long startNs = expected.get(index).span().startNs();
            int slice = expected.get(index).slice();
            assertThat(matches.countBefore(startNs, slice)).isEqualTo(index);
            assertThat(matches.before(startNs, slice))
                    .isEqualTo(index == 0 ? -1 : expected.get(index - 1).slice());
            assertThat(matches.after(startNs, slice))
                    .isEqualTo(
                            index + 1 == expected.size()
                                    ? -1
                                    : expected.get(index + 1).slice());
        }
    }

    @Test
    void textIsNoExpression() {
        assertThat(SearchMatches.find(timeline, NameQuery.containing("op."), Progress.NONE).count)
                .isZero();
        assertThat(SearchMatches.find(timeline, NameQuery.matching("^op.$"), Progress.NONE).count)
                .isEqualTo(slices.stream()
                        .filter(slice -> slice.name().length() == 3)
                        .count());
    }

    @Test
    void anExpressionThatBacktracksForEverCanBeCancelled() {
        AtomicInteger checks = new AtomicInteger();
        Progress impatient = bytes -> {
            if (checks.incrementAndGet() > 3) {
                throw new CancellationException();
            }
        };

        assertThatThrownBy(() -> NameQuery.matching("(.*a){25}b").matches("a".repeat(60), impatient))
                .isInstanceOf(CancellationException.class);
    }

    @Test
    void aCounterKeepsEveryPeakAtEveryZoom() throws IOException {
        Random random = new Random(11);
        Trace trace = new Trace();
        TreeMap<Long, Integer> values = new TreeMap<>();
        for (long atNs = 100;
                values.size() < 3000;
                atNs += 1 + random.nextInt(random.nextInt(200) == 0 ? 20_000 : 20)) {
            values.put(atNs, random.nextInt(-50, 1 + (random.nextInt(100) == 0 ? 100_000 : 100)));
            trace.raw(
                    "{'ph':'C','name':'c','pid':1,'ts':%s,'args':{'a':7,'b':%d}}",
                    RandomTraces.micros(atNs), values.get(atNs));
        }
        CounterSeries series = Imported.of(folder, trace).lanes().get(1).counter();

        assertThat(series.range())
                .isEqualTo(new CounterSeries.Range(Collections.min(values.values()), Collections.max(values.values())));
        for (int trial = 0; trial < 200; trial++) {
            Viewport view = new Viewport(
                    random.nextLong(101, values.lastKey() / 2),
                    values.lastKey() / 2 >> random.nextInt(8),
                    1 + random.nextInt(80));
            double[] peaks = series.peaks(view);
            for (int column = 0; column < view.width(); column++) {
                assertThat(peaks[column])
                        .isBetween(
                                highest(values, view.timeAt(column), view.timeAt(column + 1)),
                                highest(values, view.timeAt(column - 1), view.timeAt(column + 2)));
            }
        }
    }

    private static double highest(TreeMap<Long, Integer> values, long from, long to) {
        return Collections.max(values.subMap(Objects.requireNonNullElse(values.lowerKey(from), from), to)
                .values());
    }

    private static BitSet nanosecondsOf(SliceDetail slice, TimeSpan span) {
        BitSet inside = new BitSet();
        long from = Math.max(slice.span().startNs(), span.startNs());
        long to = Math.min(slice.span().endNs(), span.endNs());
        if (from < to) {
            inside.set((int) (from - span.startNs()), (int) (to - span.startNs()));
        }
        return inside;
    }
}
