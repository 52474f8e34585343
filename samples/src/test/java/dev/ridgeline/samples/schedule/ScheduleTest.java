package dev.ridgeline.samples.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ridgeline.samples.job.AllReduceCost;
import dev.ridgeline.samples.job.Model;
import dev.ridgeline.samples.job.Models;
import dev.ridgeline.samples.job.Workload;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class ScheduleTest {
    @Property(tries = 40, seed = "3")
    void scheduleIsCausalOnEveryRank(
            @ForAll long seed, @ForAll @IntRange(min = 1, max = 3) int microBatches, @ForAll boolean hostRunsAhead) {
        Model model = Models.varied(12, seed);
        Schedule schedule = new Schedule(new Workload(
                model,
                model.defaultBucketEnds(),
                new AllReduceCost(50_000, 0.1),
                3,
                3,
                0,
                microBatches,
                0.5,
                seed,
                hostRunsAhead,
                Map.of(1, 900_000L),
                Map.of(2, 12_345L),
                List.of()));
        Set<List<Long>> collectiveEnds = new HashSet<>();

        for (int rank = 0; rank < 3; rank++) {
            long skewNs = schedule.workload.clockSkewNs(rank);
            List<Span> kernels = new ArrayList<>();
            List<Span> collectives = new ArrayList<>();
            for (Step step : schedule.steps(rank)) {
                assertCausal(step);
                kernels.addAll(step.kernelSpans());
                collectives.addAll(step.collectiveSpans());
            }
            assertThat(Spans.union(kernels)).as("kernels run one after another").isEqualTo(kernels);
            assertThat(Spans.union(collectives)).as("so do collectives").isEqualTo(collectives);
            collectiveEnds.add(
                    collectives.stream().map(span -> span.endNs() - skewNs).toList());
        }

        assertThat(collectiveEnds).as("collectives end on all ranks at once").hasSize(1);
    }

    @Test
    void spansAreMergedAndSubtracted() {
        List<Span> spans = List.of(new Span(8, 12), new Span(0, 3), new Span(3, 5), new Span(9, 10));

        assertThat(Spans.union(spans)).containsExactly(new Span(0, 5), new Span(8, 12));
        assertThat(Spans.sharedNs(spans, List.of(new Span(4, 9)))).isEqualTo(2);
        assertThat(Spans.outside(new Span(2, 15), spans)).containsExactly(new Span(5, 8), new Span(12, 15));
    }

    private static void assertCausal(Step step) {
        List<Kernel> kernels = step.device().kernels();
        assertThat(step.host().ops())
                .allMatch(op -> step.marker().span().contains(op.span().endNs()));
        assertThat(kernels)
                .allMatch(kernel ->
                        kernel.span().startNs() > kernel.launch().call().endNs());
        assertThat(kernels.get(kernels.size() - 1).span().startNs())
                .as("the device lags the host")
                .isGreaterThan(step.marker().span().endNs());
        assertThat(step.gradients()).map(ReadyGradient::readyNs).isSorted();
        int lastMicroBatch = step.gradients().get(step.gradients().size() - 1).microBatch();
        assertThat(step.gradients())
                .filteredOn(gradient -> gradient.microBatch() == lastMicroBatch)
                .map(ReadyGradient::readyNs)
                .doesNotHaveDuplicates();
        long reducedNs = Spans.hull(step.collectiveSpans()).endNs();
        assertThat(kernels)
                .filteredOn(kernel -> kernel.phase() == Phase.OPTIMIZER)
                .allMatch(kernel -> kernel.span().startNs() > reducedNs);
    }
}
