package dev.ridgeline.findings;

import static java.util.Objects.requireNonNullElse;

import java.util.Comparator;
import java.util.List;

/** Asks every rule, and puts what costs most first. */
public final class FindingRules {
    private static final List<FindingRule> RULES = List.of(
            new ExposedGradientsRule(),
            new StragglerRule(),
            new HostBoundRule(),
            new LoadImbalanceRule(),
            new SlowLinkRule(),
            new IncompleteDataRule());

    private FindingRules() {}

    public static List<Finding> of(RunFacts facts) {
        return RULES.stream()
                .flatMap(rule -> rule.evaluate(facts).stream())
                .sorted(Comparator.comparing(Finding::status)
                        .thenComparingLong(finding -> -requireNonNullElse(finding.atStakeNs(), -1L)))
                .toList();
    }
}
