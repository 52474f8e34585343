package dev.ridgeline.findings;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.analysis.CaptureStep;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.model.Units;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Ranks that compute for different lengths of time in one role. Their spans cannot show it, since the quick ones wait. */
final class Imbalance implements Rule {
    private static final String NAME = "imbalance";

    /** One span's or step's work. */
    private record Load(@Nullable String role, String who, long computingNs, Finding.@Nullable Place place) {}

    @Override
    public List<Finding> judge(Facts facts) {
        List<List<List<Load>>> roles = loadsOf(facts)
                .collect(Collectors.groupingBy(load -> String.valueOf(load.role), TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(loads -> List.copyOf(loads.stream()
                        .collect(Collectors.groupingBy(Load::who, LinkedHashMap::new, Collectors.toList()))
                        .values()))
                .filter(ranks -> ranks.size() > 1)
                .toList();
        if (roles.isEmpty()) {
            return List.of(Finding.cannotTell(
                    NAME,
                    Phrase.of(
                            "imbalance.unknown",
                            "No role or step has kernels on two ranks, so their loads cannot be compared."),
                    Phrase.of("straggler.record", "Record the same steps on every rank.")));
        }
        List<Finding> found = roles.stream()
                .map(Imbalance::compare)
                .filter(finding -> facts.matters(requireNonNull(finding.atStakeNs())))
                .toList();
        return found.isEmpty()
                ? List.of(Finding.fine(NAME, Phrase.of("imbalance.fine", "The ranks compute for about equally long.")))
                : found;
    }

    private static Finding compare(List<List<Load>> ranks) {
        List<Load> most = Collections.max(ranks, Comparator.comparingLong(Imbalance::meanOf));
        List<Load> least = Collections.min(ranks, Comparator.comparingLong(Imbalance::meanOf));
        long meanNs = ranks.stream().mapToLong(Imbalance::meanOf).sum() / ranks.size();
        Load longest = Collections.max(most, Comparator.comparingLong(Load::computingNs));
        String excess = Units.percent((double) meanOf(most) / (double) Math.max(1, meanNs) - 1);
        return new Finding(
                NAME,
                Finding.Status.FOUND,
                (meanOf(most) - meanNs) * most.size(),
                longest.role == null
                        ? Phrase.of(
                                "imbalance.steps",
                                "In a step, %s computes %s longer than the mean of the ranks.",
                                longest.who,
                                excess)
                        : Phrase.of(
                                "imbalance.found",
                                "In %s, %s computes %s longer than the mean of the ranks.",
                                longest.role,
                                longest.who,
                                excess),
                List.of(Phrase.of(
                        "imbalance.evidence",
                        "It computes for %s each time, against a mean of %s; the least is %s, on %s.",
                        Units.duration(meanOf(most)),
                        Units.duration(meanNs),
                        Units.duration(meanOf(least)),
                        least.get(0).who)),
                Phrase.of(
                        "imbalance.remedy",
                        "Spread the work by tokens and not by samples (in verl, balance_batch and use_dynamic_bsz), or move layers between stages."),
                longest.place);
    }

    private static Stream<Load> loadsOf(Facts facts) {
        if (!facts.roles.isEmpty()) {
            return facts.roles.stream()
                    .filter(row ->
                            row.figures().parent() == null && row.figures().work() != null)
                    .map(row -> new Load(
                            row.role(),
                            Facts.whoOf(row),
                            requireNonNull(row.figures().work()).computingNs(),
                            new Finding.Place(
                                    CaptureStep.of(row).member(),
                                    row.step(),
                                    row.figures().extent(),
                                    null)));
        }
        return facts.steps.rows().stream()
                .filter(row -> row.figures().times() != null)
                .map(CaptureStep::of)
                .map(row -> {
                    TimeSpan span = row.figures().marker() != null
                            ? row.figures().marker()
                            : row.member().dense();
                    return new Load(
                            null,
                            row.member().who(),
                            requireNonNull(row.figures().times()).computingNs(),
                            span == null
                                    ? null
                                    : new Finding.Place(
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
