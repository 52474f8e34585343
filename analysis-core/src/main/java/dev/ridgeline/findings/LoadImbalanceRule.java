package dev.ridgeline.findings;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.analysis.groups.Peers;
import dev.ridgeline.analysis.run.CaptureStep;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.RoleMap;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.text.Message;
import dev.ridgeline.whatif.Change;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Ranks that compute for different lengths of time in one role and stage. Their spans cannot show it, since the quick ones wait. */
final class LoadImbalanceRule implements FindingRule {
    private static final String NAME = "imbalance";

    /** One span's or step's work. */
    private record Load(Peers.Key peers, Message who, long computingNs, Finding.@Nullable TimelineLocation place) {}

    @Override
    public List<Finding> evaluate(RunFacts facts) {
        List<List<List<Load>>> roles = loadsOf(facts)
                .collect(Collectors.groupingBy(Load::peers, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(loads -> List.copyOf(Lists.groupBy(loads, Load::who).values()))
                .filter(ranks -> ranks.size() > 1)
                .toList();
        if (roles.isEmpty()) {
            return List.of(Finding.cannotTell(
                    NAME, Message.of("findings.imbalance.unknown"), Message.of("findings.straggler.record")));
        }
        List<Finding> found = roles.stream()
                .map(LoadImbalanceRule::compare)
                .filter(finding -> facts.matters(requireNonNull(finding.atStakeNs())))
                .map(finding -> finding.place() != null
                                && facts.isStraggler(finding.place().member().rankTitle())
                        ? finding.pricedElsewhere(Message.of("findings.imbalance.counted"))
                        : finding)
                .toList();
        return found.isEmpty()
                ? List.of(Finding.fine(NAME, "findings.imbalance.fine"))
                : found.stream()
                        .filter(finding -> finding.place() == null
                                || !facts.isStragglerByComputing(
                                        finding.place().member().rankTitle()))
                        .toList();
    }

    private static Finding compare(List<List<Load>> ranks) {
        List<Load> most = Collections.max(ranks, Comparator.comparingLong(LoadImbalanceRule::meanOf));
        List<Load> least = Collections.min(ranks, Comparator.comparingLong(LoadImbalanceRule::meanOf));
        long meanNs = ranks.stream().mapToLong(LoadImbalanceRule::meanOf).sum() / ranks.size();
        Load longest = Collections.max(most, Comparator.comparingLong(Load::computingNs));
        String role = longest.peers.role();
        Message excess = Message.percent((double) meanOf(most) / (double) Math.max(1, meanNs) - 1);
        return new Finding(
                        NAME,
                        Finding.Status.FOUND,
                        (meanOf(most) - meanNs) * most.size(),
                        role == null
                                ? Message.of("findings.imbalance.steps", longest.who, excess)
                                : Message.of("findings.imbalance.found", role, longest.who, excess),
                        List.of(Message.of(
                                "findings.imbalance.evidence",
                                Message.duration(meanOf(most)),
                                Message.duration(meanNs),
                                Message.duration(meanOf(least)),
                                least.get(0).who)),
                        Message.of(
                                RoleMap.ROLLOUT.equals(role)
                                        ? "findings.imbalance.rollout"
                                        : "findings.imbalance.remedy"),
                        longest.place)
                .remediedBy(role == null ? Change.of(Change.Removal.NO_IMBALANCE) : null);
    }

    private static Stream<Load> loadsOf(RunFacts facts) {
        if (!facts.roles().isEmpty()) {
            return facts.roles().stream()
                    .filter(row ->
                            row.figures().parent() == null && row.figures().work() != null)
                    .map(row -> new Load(
                            facts.peers().keyOf(row),
                            RunFacts.rankTitleOf(row),
                            requireNonNull(row.figures().work()).computingNs(),
                            new Finding.TimelineLocation(
                                    CaptureStep.of(row).member(),
                                    row.step(),
                                    row.figures().extent(),
                                    null)));
        }
        return facts.steps().rows().stream()
                .filter(row -> row.figures().times() != null)
                .map(CaptureStep::of)
                .map(row -> {
                    TimeSpan span = row.figures().marker() != null
                            ? row.figures().marker()
                            : row.figures().onDevice();
                    return new Load(
                            facts.peers().keyOf(row),
                            row.member().rankTitle(),
                            requireNonNull(row.figures().times()).computingNs(),
                            span == null
                                    ? null
                                    : new Finding.TimelineLocation(
                                            row.member(),
                                            row.step(),
                                            span.shifted(facts.run.shiftOf(row.member())),
                                            null));
                });
    }

    private static long meanOf(List<Load> loads) {
        return loads.stream().mapToLong(Load::computingNs).sum() / loads.size();
    }
}
