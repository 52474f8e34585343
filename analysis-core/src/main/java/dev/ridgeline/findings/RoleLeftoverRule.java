package dev.ridgeline.findings;

import dev.ridgeline.analysis.memory.SpanMemory;
import dev.ridgeline.analysis.run.CaptureStep;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.RoleMap;
import dev.ridgeline.text.Message;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Memory that one RL role allocates, and that is still held when the next reaches its peak. */
final class RoleLeftoverRule implements FindingRule {
    private static final String NAME = "role_leftover";
    private static final double NOTABLE_SHARE = 0.05;
    private static final long LEAST_BYTES = 64L << 20;

    private record Handover(CaptureStep<SpanMemory> from, CaptureStep<SpanMemory> to) {
        long leftBytes() {
            return Math.min(
                            from.figures().lastBytes(),
                            Math.min(to.figures().firstBytes(), to.figures().floorBytes()))
                    - from.figures().firstBytes();
        }

        boolean isNotable() {
            return leftBytes() >= LEAST_BYTES
                    && (double) leftBytes()
                            >= NOTABLE_SHARE * (double) to.figures().peak().bytes();
        }
    }

    @Override
    public List<Finding> evaluate(RunFacts facts) {
        MemoryFacts memory = facts.memory();
        if (memory.captures.isEmpty()
                || facts.roles().isEmpty()
                || !memory.captures.get(0).figures().isAbsolute()) {
            return List.of();
        }
        // A rollout engine is another process, with an allocator of its own, unless it shares its capture.
        return Lists.groupBy(memory.analysis.byRoles().rows(), RunFacts::rankTitleOf).values().stream()
                .map(calls -> calls.stream()
                        .map(CaptureStep::of)
                        .sorted(Comparator.comparingLong(
                                call -> call.figures().position().startNs()))
                        .toList())
                .flatMap(calls -> IntStream.range(1, calls.size())
                        .mapToObj(next -> new Handover(calls.get(next - 1), calls.get(next))))
                .filter(each -> !Objects.equals(each.from.role(), each.to.role()))
                .filter(each -> each.from.capture().equals(each.to.capture())
                        || Stream.of(each.from, each.to).noneMatch(call -> RoleMap.ROLLOUT.equals(call.role())))
                .max(Comparator.comparing(Handover::isNotable).thenComparingLong(Handover::leftBytes))
                .stream()
                .map(worst -> worst.isNotable() ? found(memory, worst) : Finding.fine(NAME, "findings.leftover.fine"))
                .toList();
    }

    private static Finding found(MemoryFacts memory, Handover handover) {
        SpanMemory from = handover.from.figures();
        SpanMemory to = handover.to.figures();
        long heldUntilNs = handover.from.capture().equals(handover.to.capture())
                ? to.peak().timeNs()
                : Long.MAX_VALUE - 1;
        List<Message> evidence = new ArrayList<>(List.of(Message.of(
                "findings.leftover.ends",
                Message.bytes(from.firstBytes()),
                Message.bytes(from.lastBytes()),
                Message.bytes(to.peak().bytes()))));
        evidence.addAll(MemoryFacts.describe(
                memory.holders(handover.from.member(), heldUntilNs, from.where().span())));
        return new Finding(
                        NAME,
                        Finding.Status.FOUND,
                        null,
                        Message.of(
                                "findings.leftover.found",
                                handover.from.member().rankTitle(),
                                handover.from.role(),
                                Message.bytes(handover.leftBytes()),
                                handover.to.role()),
                        evidence,
                        Message.of("findings.leftover.remedy"),
                        memory.placeOf(
                                handover.from.member(),
                                handover.from.step(),
                                from.where().span()))
                .freeing(handover.leftBytes());
    }
}
