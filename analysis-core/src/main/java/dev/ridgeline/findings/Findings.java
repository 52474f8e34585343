package dev.ridgeline.findings;

import static java.util.Objects.requireNonNullElse;

import java.util.Comparator;
import java.util.List;

/** Asks every rule, and puts what costs most first. */
public final class Findings {
    private static final List<Rule> RULES = List.of(
            new ExposedGradients(),
            new Straggler(),
            new HostBound(),
            new Imbalance(),
            new SlowLink(),
            new IncompleteData());

    private Findings() {}

    public static List<Finding> of(Facts facts) {
        return RULES.stream()
                .flatMap(rule -> rule.judge(facts).stream())
                .sorted(Comparator.comparing(Finding::status)
                        .thenComparingLong(finding -> -requireNonNullElse(finding.atStakeNs(), -1L)))
                .toList();
    }
}
