package dev.ridgeline.findings;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.text.Message;
import dev.ridgeline.text.WarningCode;
import dev.ridgeline.whatif.Change;
import dev.ridgeline.whatif.Prediction;
import dev.ridgeline.whatif.StandardScenarios;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A run's findings with what each would save, the largest saving first.
 *
 * @param together null unless two or three remedies gain more together than any does alone
 */
public record PricedFindings(List<Priced> all, @Nullable Together together) {
    /** @param stake null where no time is at stake */
    public record Priced(Finding finding, @Nullable Stake stake) {}

    /** The best remedies in one replay. Their savings overlap, or one makes room for another, so they do not add up. */
    public record Together(List<Finding> findings, Stake stake) {
        public Message text() {
            return Message.sentences(
                    Message.of(
                            "findings.together",
                            findings.stream().map(PricedFindings::remedyOf).toList()),
                    stake.text());
        }
    }

    public static PricedFindings of(RunFacts facts) {
        List<Priced> all = new ArrayList<>();
        Map<Change, Finding> tried = new LinkedHashMap<>();
        for (Finding finding : FindingRules.of(facts)) {
            Long atStakeNs = finding.atStakeNs();
            Change change = finding.change();
            // Of two findings with one change, the larger has the replay's price.
            Optional<Prediction> prediction = atStakeNs == null || change == null || tried.containsKey(change)
                    ? Optional.empty()
                    : facts.replay()
                            .filter(model -> change.scalings().isEmpty() || model.hasAllKernels())
                            .map(model -> model.predict(finding.rule(), change))
                            .filter(each -> !each.hasCaveat(WarningCode.REPLAY_DIFFERS));
            prediction.ifPresent(each -> tried.put(each.change(), finding));
            // The fusion advice prices a split itself, with the slowdown of computing beside a transfer.
            all.add(new Priced(
                    finding,
                    atStakeNs == null
                            ? null
                            : prediction
                                    .filter(each -> !each.change().changesSplit())
                                    .map(each -> Stake.of(each).part(ownShareOf(facts, each.change())))
                                    .orElseGet(() -> new Stake(
                                            atStakeNs / facts.stepCount(),
                                            facts.recordedNs() / facts.stepCount(),
                                            false,
                                            false))));
        }
        all.sort(Comparator.comparing((Priced each) -> each.finding.status())
                .thenComparingLong(each -> each.stake == null ? 1 : -each.stake.perStepNs()));
        List<Finding> findings = List.copyOf(tried.values());
        return new PricedFindings(
                all,
                tried.size() < 2
                        ? null
                        : StandardScenarios.together(
                                        facts.replay().orElseThrow(),
                                        List.copyOf(tried.keySet()),
                                        Prediction::meanGainNs)
                                .map(best -> new Together(
                                        best.places().stream()
                                                .map(findings::get)
                                                .toList(),
                                        Stake.of(best.prediction())))
                                .orElse(null));
    }

    private static Message remedyOf(Finding finding) {
        Change change = requireNonNull(finding.change());
        return change.scalings().isEmpty() ? change.text() : Message.of("findings.even_stages");
    }

    /** A replay with a host that is never late also takes away what other findings have priced. */
    private static double ownShareOf(RunFacts facts, Change change) {
        return change.equals(Change.of(Change.Removal.NO_HOST))
                ? (double) facts.hostStalls().restNs() / (double) Math.max(1, facts.hostStalls().idleNs)
                : 1;
    }
}
