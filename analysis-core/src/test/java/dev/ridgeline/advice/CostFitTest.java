package dev.ridgeline.advice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.ridgeline.fusion.CollectiveCost;
import java.util.List;
import org.junit.jupiter.api.Test;

class CostFitTest {
    @Test
    void transitGivesTheSlopeAndTheLeastDelayedCollectiveTheStartUp() {
        CostFit fit = CostFit.of(
                List.of(timed(1_000_000, 90_000_000), timed(8_000_000, 0), timed(20_000_000, 700_000)), false);

        assertThat(fit)
                .extracting(CostFit::cost, CostFit::source)
                .containsExactly(new CollectiveCost(100_000, 0.5), CostFit.Origin.FITTED);
    }

    @Test
    void withoutTransitASampleThatALargerOneBeatIsDropped() {
        CostFit fit = CostFit.of(
                List.of(untimed(1_000_000, 0), untimed(2_000_000, 90_000_000), untimed(20_000_000, 0)), false);

        assertThat(fit)
                .extracting(CostFit::cost, CostFit::source)
                .containsExactly(new CollectiveCost(100_000, 0.5), CostFit.Origin.FITTED);
    }

    @Test
    void sizesTooCloseToShowTheStartUpAreLabelledAssumed() {
        CostFit fit = CostFit.of(List.of(untimed(10_000_000, 0), untimed(20_000_000, 0)), true);

        assertThat(fit.origin()).isEqualTo("assumed");
        assertThat(fit.cost().of(10_000_000)).isCloseTo(5_100_000, within(1.0));
    }

    @Test
    void aCollectiveThatEarlyRanksCouldBeginDoesNotMakeTheLinkFast() {
        CostFit.Sample begunEarly = new CostFit.Sample(100_000_000, 44_000_000, null, 0, 30_000_000);
        CostFit fit = CostFit.of(List.of(begunEarly, untimed(110_000_000, 0)), false);

        assertThat(fit.nsPerByte()).isCloseTo(0.5, withinPercentage(1));
    }

    @Test
    void theLargestCollectiveMayHaveWaitedToo() {
        CostFit fit = CostFit.of(
                List.of(
                        untimed(1_000_000, 0),
                        untimed(4_000_000, 0),
                        untimed(8_000_000, 0),
                        untimed(20_000_000, 90_000_000)),
                false);

        assertThat(fit.nsPerByte()).isCloseTo(0.5, withinPercentage(10));
    }

    private static CostFit.Sample timed(long bytes, long waitingNs) {
        return new CostFit.Sample(bytes, 100_000 + bytes / 2 + waitingNs, bytes / 2, 100_000 + waitingNs, 0);
    }

    private static CostFit.Sample untimed(long bytes, long waitingNs) {
        return new CostFit.Sample(bytes, 100_000 + bytes / 2 + waitingNs, null, 0, 0);
    }
}
