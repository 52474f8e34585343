package dev.ridgeline.findings;

import dev.ridgeline.analysis.backward.PhaseSpan;
import dev.ridgeline.analysis.kernels.KernelSample;
import dev.ridgeline.dialect.OperationNames;
import dev.ridgeline.model.Lists;
import dev.ridgeline.text.Message;
import java.util.List;
import java.util.LongSummaryStatistics;

/** An optimizer that launches kernels for each parameter in turn. */
final class UnfusedOptimizerRule implements KernelRule {
    private static final int FEWEST_KERNELS = 20;

    @Override
    public String id() {
        return "fused_api";
    }

    @Override
    public String key() {
        return "optimizer";
    }

    @Override
    public Need need() {
        return Need.OPERATORS;
    }

    /** A fused optimizer still goes through every parameter once, so the operator that takes longest stays. */
    @Override
    public List<Claim> claimsIn(SampledRank rank, List<KernelSample.Task> free) {
        return Lists.groupBy(
                        free.stream()
                                .filter(task -> task.isKernel() && task.phase() == PhaseSpan.Phase.OPTIMIZER)
                                .toList(),
                        KernelSample.Task::step)
                .values()
                .stream()
                .filter(kernels -> kernels.size() >= FEWEST_KERNELS
                        && kernels.stream()
                                .noneMatch(kernel -> OperationNames.isFusedUpdate(rank.calledNameOf(kernel))))
                .map(kernels -> {
                    LongSummaryStatistics ofOperator = Lists.groupBy(kernels, rank::calledNameOf).values().stream()
                            .mapToLong(own -> own.stream()
                                    .mapToLong(KernelSample.Task::durationNs)
                                    .sum())
                            .summaryStatistics();
                    long idleNs = Claim.idleBetween(kernels);
                    return new Claim(kernels, ofOperator.getSum() - ofOperator.getMax() + idleNs, idleNs);
                })
                .toList();
    }

    @Override
    public List<Message> evidence(SampledRank rank, List<Claim> claims) {
        List<KernelSample.Task> kernels = KernelEvidence.largest(claims).tasks();
        return List.of(Message.of(
                "rule.optimizer.evidence",
                kernels.size(),
                Message.firstOf(
                        kernels.stream().map(rank::calledNameOf).distinct().toList(), 6)));
    }
}
