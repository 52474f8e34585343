package dev.ridgeline.findings;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.analysis.memory.MemoryAnalysis;
import dev.ridgeline.model.Lists;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.text.Message;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** An allocator that reserves far more than is ever allocated. It also speaks for all rules on memory where none was recorded. */
final class FragmentationRule implements FindingRule {
    private static final String NAME = "fragmentation";
    private static final double UNUSED_SHARE = 0.25;
    /** A small pool has this much spare through the size of its segments alone. */
    private static final long LEAST_BYTES = 256L << 20;

    /** A rank's captures share one allocator, so a small role is not blamed for a large one's reserve. */
    private record Rank(MemoryFacts.Recorded fullest, long allocatedBytes, long reservedBytes, long grewBesideBytes) {
        static Rank of(List<MemoryFacts.Recorded> captures) {
            MemoryFacts.Recorded fullest = Collections.max(
                    captures, Comparator.comparingLong(capture -> capture.peak().bytes()));
            return new Rank(
                    fullest,
                    fullest.peak().bytes(),
                    captures.stream()
                            .mapToLong(capture ->
                                    requireNonNull(capture.reserved()).bytes())
                            .max()
                            .orElseThrow(),
                    captures.stream()
                            .mapToLong(capture -> capture.cache().grewBesideBytes())
                            .max()
                            .orElseThrow());
        }

        long unusedBytes() {
            return reservedBytes - allocatedBytes;
        }

        boolean isFragmented() {
            return unusedBytes() >= LEAST_BYTES && (double) unusedBytes() >= UNUSED_SHARE * (double) reservedBytes;
        }
    }

    @Override
    public List<Finding> evaluate(RunFacts facts) {
        MemoryFacts memory = facts.memory();
        if (memory.captures.isEmpty()) {
            return List.of(
                    Finding.cannotTell("memory", Message.of("findings.memory.none"), MemoryAnalysis.HOW_TO_RECORD));
        }
        List<Rank> ranks = Lists.groupBy(
                        memory.captures.stream()
                                .map(StepRow::figures)
                                .filter(capture -> capture.reserved() != null && !capture.isCut())
                                .toList(),
                        capture -> capture.member().rankTitle())
                .values()
                .stream()
                .map(Rank::of)
                .toList();
        return ranks.stream()
                .max(Comparator.comparing(Rank::isFragmented).thenComparingLong(Rank::unusedBytes))
                .stream()
                .map(worst -> worst.isFragmented()
                        ? found(
                                facts,
                                worst,
                                ranks.stream().filter(Rank::isFragmented).count())
                        : Finding.fine(
                                NAME,
                                "findings.fragmentation.fine",
                                Message.bytes(worst.unusedBytes()),
                                Message.bytes(worst.allocatedBytes)))
                .toList();
    }

    private static Finding found(RunFacts facts, Rank rank, long affected) {
        StoredRun.Member member = rank.fullest.member();
        boolean expands = Environment.of(member).expandsSegments();
        boolean isProven = 2 * rank.grewBesideBytes >= rank.unusedBytes();
        List<Message> evidence = new ArrayList<>(List.of(
                isProven
                        ? Message.of("findings.fragmentation.grew", Message.bytes(rank.grewBesideBytes))
                        : Message.of("findings.fragmentation.older")));
        if (affected > 1) {
            evidence.add(Message.of("findings.memory.affected", Message.count(affected, "rank")));
        }
        return new Finding(
                        NAME,
                        Finding.Status.FOUND,
                        null,
                        Message.of(
                                "findings.fragmentation.found",
                                member.rankTitle(),
                                Message.bytes(rank.reservedBytes),
                                Message.bytes(rank.allocatedBytes)),
                        evidence,
                        expands
                                ? Message.of("findings.fragmentation.expands")
                                : Message.of("findings.fragmentation.remedy"),
                        facts.memory().placeOf(member, rank.fullest.peak()))
                .freeing(rank.unusedBytes());
    }
}
