package dev.ridgeline.analysis.memory;

import dev.ridgeline.analysis.backward.PhaseSpan;
import dev.ridgeline.attribution.HostOps;
import dev.ridgeline.model.BinarySearch;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.TimeSpan;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The blocks that one step's forward passes allocate, and what checkpointing a call of a module would do to them. */
final class Activations {
    /** Beside a tensor this many times as large, a block is a statistic or a scalar, and no result. */
    private static final int SMALL_SHARE = 64;
    /** A call's input is sought among so many blocks before it. */
    private static final int INPUT_CANDIDATES = 32;

    /** @param isKept whether it lives until backward releases it */
    record Activation(long bytes, TimeSpan life, int operator, boolean isKept) {}

    /**
     * One call of a module.
     *
     * @param kept what it allocates, and backward releases
     * @param freed that without its result, which the next module needs
     * @param addedInput its input, unless that is kept anyway
     */
    record Call(
            TimeSpan span,
            List<Activation> kept,
            List<Activation> freed,
            @Nullable Activation addedInput) {}

    private final List<Activation> all = new ArrayList<>();
    private final long[] startsNs;

    Activations(CaptureMemory memory, List<PhaseSpan> forwardPasses) {
        Blocks blocks = memory.blocks;
        HostOps ops = memory.ops.get();
        forwardPasses.forEach(pass -> blocks.allocatedIn(pass.span()).forEach(block -> {
            int operator = ops.outermostOperatorOf(blocks.opOf(block));
            long releasedNs = blocks.releasedNs(block);
            if (operator == Missing.INDEX
                    || releasedNs >= ops.timeline.spanOf(operator).endNs()) {
                all.add(new Activation(
                        blocks.bytes(block),
                        new TimeSpan(blocks.allocatedNs(block), releasedNs),
                        operator,
                        memory.phases().at(releasedNs) == PhaseSpan.Phase.BACKWARD));
            }
        }));
        startsNs = all.stream().mapToLong(each -> each.life.startNs()).toArray();
    }

    Call callIn(TimeSpan span) {
        int first = BinarySearch.firstAbove(startsNs, startsNs.length, span.startNs() - 1);
        List<Activation> own = all.subList(first, BinarySearch.firstAbove(startsNs, startsNs.length, span.endNs() - 1));
        List<Activation> kept = own.stream().filter(Activation::isKept).toList();
        List<Activation> freed = new ArrayList<>(kept);
        lastResult(own, span.endNs()).ifPresent(freed::remove);
        return new Call(
                span,
                kept,
                freed,
                lastResult(all.subList(Math.max(0, first - INPUT_CANDIDATES), first), span.startNs())
                        .filter(input -> !input.isKept && input.life.endNs() != Long.MAX_VALUE)
                        .orElse(null));
    }

    /** A profile does not say which tensor a call returns. It is taken to be the largest that the last operator has left. */
    private static Optional<Activation> lastResult(List<Activation> made, long timeNs) {
        List<Activation> alive =
                made.stream().filter(each -> each.life.endNs() >= timeNs).toList();
        long largest = alive.stream().mapToLong(Activation::bytes).max().orElse(0);
        return alive.stream()
                .filter(each -> each.bytes >= largest / SMALL_SHARE)
                .reduce((earlier, later) ->
                        later.operator == earlier.operator && later.bytes < earlier.bytes ? earlier : later);
    }
}
