package dev.ridgeline.findings;

import dev.ridgeline.analysis.kernels.KernelSample;
import dev.ridgeline.dialect.OperationNames;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.Missing;
import dev.ridgeline.text.Message;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Batch norms that exchange their statistics between ranks, and hold the device up for it. */
final class SyncBatchNormRule implements KernelRule {
    private static final int FEWEST_CALLS = 21;

    @Override
    public String id() {
        return "sync_batch_norm";
    }

    @Override
    public Need need() {
        return Need.OPERATORS;
    }

    @Override
    public List<Claim> claimsIn(SampledRank rank, List<KernelSample.Task> free) {
        Map<Integer, Boolean> isNamedSo = new HashMap<>();
        Map<Integer, List<KernelSample.Task>> ofCall = Lists.groupBy(
                free,
                task -> rank.ops.innermost(
                        task.op(),
                        op -> isNamedSo.computeIfAbsent(
                                rank.ops.timeline.nameIdOf(op),
                                name -> OperationNames.isSyncBatchNorm(rank.ops.timeline.name(name)))));
        ofCall.remove(Missing.INDEX);
        return ofCall.size() < FEWEST_CALLS
                ? List.of()
                : ofCall.values().stream()
                        .map(tasks -> {
                            long idleNs = Claim.idleBetween(tasks);
                            return new Claim(
                                    tasks,
                                    idleNs
                                            + tasks.stream()
                                                    .flatMap(task -> rank.callOf(task).stream())
                                                    .mapToLong(call -> call.exposedWithin(
                                                            call.call().durationNs()))
                                                    .sum(),
                                    idleNs);
                        })
                        .toList();
    }

    @Override
    public List<Message> evidence(SampledRank rank, List<Claim> claims) {
        return List.of(Message.of("rule.sync_batch_norm.evidence", claims.size() / rank.sample.stepCount()));
    }
}
