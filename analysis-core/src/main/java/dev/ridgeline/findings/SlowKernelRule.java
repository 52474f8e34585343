package dev.ridgeline.findings;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.analysis.kernels.KernelSample;
import dev.ridgeline.model.KernelWork;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.SliceMeaning;
import dev.ridgeline.text.Message;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;

/** A matrix product that takes far longer than another of the same size on the same device. */
final class SlowKernelRule implements KernelRule {
    private static final double MUCH_SLOWER = 1.5;

    /** The calls of two shapes that do the same arithmetic on the same bytes. */
    private record Pair(List<KernelSample.Task> slow, List<KernelSample.Task> best) {
        long lostNs() {
            return timesOf(slow).getSum() - slow.size() * meanNs(best);
        }
    }

    @Override
    public String id() {
        return "slow_kernel";
    }

    @Override
    public Need need() {
        return Need.SHAPES;
    }

    @Override
    public boolean isOnlyForNpus() {
        return true;
    }

    @Override
    public List<Claim> claimsIn(SampledRank rank, List<KernelSample.Task> free) {
        return worstOf(rank)
                .map(pair -> pair.slow.stream()
                        .map(kernel -> Claim.of(kernel, (double) (kernel.durationNs() - meanNs(pair.best))))
                        .toList())
                .orElse(List.of());
    }

    @Override
    public Message headline(SampledRank rank, List<Claim> claims, long priceNs) {
        Pair pair = worstOf(rank).orElseThrow();
        return Message.of(
                "findings.kernel.found",
                rank.sample.member.rankTitle(),
                pair.slow.get(0).type(),
                Message.duration(meanNs(pair.slow)),
                Message.duration(meanNs(pair.best)));
    }

    @Override
    public List<Message> evidence(SampledRank rank, List<Claim> claims) {
        Pair pair = worstOf(rank).orElseThrow();
        return List.of(
                Message.of(
                        "findings.kernel.evidence",
                        pair.slow.get(0).shapes(),
                        pair.slow.size(),
                        pair.best.get(0).type(),
                        pair.best.get(0).shapes()),
                Message.of("findings.kernel.no_device"));
    }

    /** Even its quickest call must be slow, or it may only have shared the device with something. */
    private static Optional<Pair> worstOf(SampledRank rank) {
        List<KernelSample.Task> products = rank.kernels()
                .filter(kernel -> kernel.shapes() != null
                        && kernel.meaning() != SliceMeaning.EXPERT_KERNEL
                        && kernel.metrics().work() != null
                        && kernel.metrics().work().family() == KernelWork.Family.MATMUL)
                .toList();
        Collection<List<KernelSample.Task>> shapes = Lists.groupBy(
                        products,
                        kernel -> List.of(
                                kernel.type(),
                                requireNonNull(kernel.shapes()),
                                requireNonNull(kernel.metrics().work())))
                .values();
        return Lists.groupBy(
                        shapes,
                        calls -> List.of(
                                rank.sample.reader.productSizesOf(calls.get(0).slice()),
                                requireNonNull(calls.get(0).metrics().work()).precision()))
                .values()
                .stream()
                .flatMap(alike -> {
                    List<KernelSample.Task> best =
                            Collections.min(alike, Comparator.comparingLong(SlowKernelRule::meanNs));
                    return alike.stream()
                            .filter(calls -> (double) timesOf(calls).getMin() >= MUCH_SLOWER * (double) meanNs(best))
                            .map(calls -> new Pair(calls, best));
                })
                .max(Comparator.comparingLong(Pair::lostNs));
    }

    private static LongSummaryStatistics timesOf(List<KernelSample.Task> calls) {
        return calls.stream().mapToLong(KernelSample.Task::durationNs).summaryStatistics();
    }

    private static long meanNs(List<KernelSample.Task> calls) {
        return timesOf(calls).getSum() / calls.size();
    }
}
