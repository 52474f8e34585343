package dev.ridgeline.findings;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.analysis.capture.StepSummary;
import dev.ridgeline.analysis.idle.IdleAnalysis;
import dev.ridgeline.analysis.idle.IdleCause;
import dev.ridgeline.analysis.idle.IdleStretch;
import dev.ridgeline.analysis.idle.IdleTotal;
import dev.ridgeline.model.Lazy;
import dev.ridgeline.model.Lists;
import dev.ridgeline.result.StepRow;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** The time for which a rank's device waits for its host, and how it divides among the causes. Each part goes to one finding. */
final class HostStalls {
    /** These have a finding of their own. */
    private static final Set<IdleCause> TOLD_APART = EnumSet.of(IdleCause.ALLOCATOR);
    /** Every task is read, so the causes come from the captures that idle most. */
    private static final int MOST_SCANNED = 4;

    /** Those whose tasks say when the host sent them. What a straggler's host loses is promised by the straggler finding. */
    final List<StepRow<StepSummary>> steps;
    /** Of a rank, over the recording. */
    final long idleNs;

    private final RunFacts facts;
    private final Supplier<List<IdleTotal>> causes = new Lazy<>(this::scan);

    HostStalls(RunFacts facts) {
        this.facts = facts;
        List<StepRow<StepSummary>> linked = facts.steps().rows().stream()
                .filter(row -> row.figures().idle() != null)
                .toList();
        List<StepRow<StepSummary>> others = linked.stream()
                .filter(row -> !facts.isStraggler(RunFacts.rankTitleOf(row)))
                .toList();
        steps = others.isEmpty() ? linked : others;
        idleNs = idleNsOf(steps) / RunFacts.ranksIn(steps);
    }

    /** The largest first. None if the idle time is too small to look into. */
    List<IdleTotal> causes() {
        return causes.get();
    }

    /** Empty unless it is worth a finding. */
    Optional<IdleTotal> of(IdleCause cause) {
        return causes().stream()
                .filter(total -> total.cause == cause && isToldApart(total))
                .findFirst();
    }

    boolean isToldApart(IdleTotal total) {
        return TOLD_APART.contains(total.cause) && facts.isNoticeable(priceNs(total));
    }

    /** Its share of a rank's idle time. */
    long priceNs(IdleTotal total) {
        return Math.round((double) idleNs
                * (double) total.totalNs()
                / (double) Math.max(
                        1, causes().stream().mapToLong(IdleTotal::totalNs).sum()));
    }

    Finding.TimelineLocation placeOf(IdleTotal total) {
        IdleStretch longest = total.longest();
        return new Finding.TimelineLocation(
                longest.member(), longest.step(), longest.span().shifted(facts.run.shiftOf(longest.member())), null);
    }

    private List<IdleTotal> scan() {
        if (!facts.isNoticeable(idleNs)) {
            return List.of();
        }
        Set<String> idlest = Lists.groupBy(steps, StepRow::capture).entrySet().stream()
                .sorted(Comparator.comparingLong(capture -> -idleNsOf(capture.getValue())))
                .limit(MOST_SCANNED)
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
        return IdleAnalysis.of(facts.run.narrowed(idlest, Set.of(), Set.of(), Set.of()), 0).totals().stream()
                .filter(total -> total.cause.isOfHost())
                .toList();
    }

    private static long idleNsOf(List<StepRow<StepSummary>> rows) {
        return rows.stream()
                .mapToLong(row -> requireNonNull(row.figures().idle()).totalNs())
                .sum();
    }
}
