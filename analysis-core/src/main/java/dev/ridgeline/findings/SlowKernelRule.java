package dev.ridgeline.findings;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.analysis.kernels.KernelTotals;
import dev.ridgeline.analysis.run.CaptureStep;
import dev.ridgeline.dialect.MatmulShapes;
import dev.ridgeline.model.SliceMeaning;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.text.Message;
import dev.ridgeline.timeline.CaptureTimeline;
import dev.ridgeline.timeline.SliceLookup;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** A matrix product that takes far longer than another of the same size on the same device. */
final class SlowKernelRule implements FindingRule {
    private static final String NAME = "slow_kernel";
    private static final double MUCH_SLOWER = 1.5;

    /** Peers run the same kernels, so one of each stage and role is read, and no more than so many. */
    private static final int MOST_RANKS = 16;

    private record Slow(StoredRun.Member member, KernelTotals.Total slow, KernelTotals.Total best, TimeSpan span) {
        long lostNs() {
            return slow.durationsNs().getSum() - slow.durationsNs().getCount() * meanNs(best);
        }
    }

    @Override
    public List<Finding> evaluate(RunFacts facts) {
        return facts.peers().sets().stream()
                .limit(MOST_RANKS)
                .flatMap(peers -> peers.stream()
                        .filter(row -> row.figures().counts() != null)
                        .limit(1))
                .map(row -> CaptureStep.of(row).member())
                .distinct()
                .flatMap(member -> slowOnesOf(facts, member))
                .max(Comparator.comparingLong(Slow::lostNs))
                .filter(worst -> facts.matters(worst.lostNs()))
                .map(SlowKernelRule::findingOf)
                .stream()
                .toList();
    }

    private static Stream<Slow> slowOnesOf(RunFacts facts, StoredRun.Member member) {
        List<KernelTotals.Total> matmuls =
                KernelTotals.bySignature(facts.run.narrowed(Set.of(member.id()), Set.of(), Set.of(), Set.of()))
                        .rows()
                        .stream()
                        .filter(total -> total.shapes != null
                                && total.meaning() != SliceMeaning.EXPERT_KERNEL
                                && MatmulShapes.isMatmul(total.type))
                        .toList();
        if (matmuls.size() < 2 || !facts.matters(matmuls.get(0).durationsNs().getSum())) {
            return Stream.empty();
        }
        CaptureTimeline timeline = new CaptureTimeline(member.open());
        SliceLookup lookup = new SliceLookup(timeline);
        Map<List<Object>, List<KernelTotals.Total>> ofWork = new LinkedHashMap<>();
        matmuls.forEach(total -> MatmulShapes.of(
                        lookup.detailOf(total.longestSlice()).arguments())
                .ifPresent(shapes -> ofWork.computeIfAbsent(
                                List.of(
                                        shapes.work(),
                                        requireNonNullElse(total.inputTypes, "").split(";", -1)[0]),
                                unseen -> new ArrayList<>())
                        .add(total)));
        return ofWork.values().stream().flatMap(alike -> {
            KernelTotals.Total best = Collections.min(alike, Comparator.comparingLong(SlowKernelRule::meanNs));
            // Even its quickest call must be slow, or it may only have shared the device with something.
            return alike.stream()
                    .filter(total -> (double) total.durationsNs().getMin() >= MUCH_SLOWER * (double) meanNs(best))
                    .map(total -> new Slow(
                            member,
                            total,
                            best,
                            timeline.spanOf(total.longestSlice()).shifted(facts.run.shiftOf(member))));
        });
    }

    private static Finding findingOf(Slow worst) {
        return new Finding(
                NAME,
                Finding.Status.FOUND,
                worst.lostNs(),
                Message.of(
                        "findings.kernel.found",
                        worst.member.rankTitle(),
                        worst.slow.type,
                        Message.duration(meanNs(worst.slow)),
                        Message.duration(meanNs(worst.best))),
                List.of(
                        Message.of(
                                "findings.kernel.evidence",
                                worst.slow.shapes,
                                worst.slow.durationsNs().getCount(),
                                worst.best.type,
                                worst.best.shapes),
                        Message.of("findings.kernel.no_device")),
                Message.of("findings.kernel.remedy"),
                new Finding.TimelineLocation(worst.member, null, worst.span, worst.slow.longestSlice()));
    }

    private static long meanNs(KernelTotals.Total total) {
        return total.durationsNs().getSum() / total.durationsNs().getCount();
    }
}
