package dev.ridgeline.findings;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.text.Message;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;

/** Asks every rule, and puts what costs most first. */
public final class FindingRules {
    private static final List<FindingRule> RULES = List.of(
            new ExposedGradientsRule(),
            new StragglerRule(),
            new HostBoundRule(),
            new LoadImbalanceRule(),
            new PipelineRule(),
            new ExposedParametersRule(),
            facts -> facts.kernelFindings().findings,
            new HostStallRule(),
            new ClockDropRule(),
            new RetransmissionRule(),
            new SlowLinkRule(),
            new FragmentationRule(),
            new MemoryGrowthRule(),
            new AllocatorStallRule(),
            new UnequalPeaksRule(),
            new RoleLeftoverRule(),
            new IncompleteDataRule());

    private FindingRules() {}

    public static List<Finding> of(RunFacts facts) {
        UnaryOperator<Message> wording = facts.run.run.wording();
        List<Finding> all =
                RULES.stream().flatMap(rule -> rule.evaluate(facts).stream()).toList();
        boolean retransmits = all.stream()
                .anyMatch(finding -> finding.rule().equals(RetransmissionRule.NAME) && finding.atStakeNs() != null);
        return all.stream()
                .map(finding -> retransmits && finding.rule().equals(SlowLinkRule.NAME) && finding.atStakeNs() != null
                        ? finding.pricedElsewhere(Message.of("rule.retransmission.link"))
                        : finding)
                .map(finding -> finding.reworded(wording))
                .sorted(Comparator.comparing(Finding::status)
                        .thenComparingLong(finding -> -requireNonNullElse(finding.atStakeNs(), -1L))
                        .thenComparingLong(finding -> -requireNonNullElse(finding.atStakeBytes(), -1L)))
                .toList();
    }
}
