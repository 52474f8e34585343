package dev.ridgeline.findings;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.analysis.collectives.CollectiveCall;
import dev.ridgeline.analysis.groups.GroupTraffic;
import dev.ridgeline.analysis.groups.Traffic;
import dev.ridgeline.model.CollectiveKind;
import dev.ridgeline.store.RankCaptures;
import dev.ridgeline.text.Message;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** The all-gathers with which FSDP and ZeRO fetch parameters, where no kernel runs beside them. A job without any has no answer. */
final class ExposedParametersRule implements FindingRule {
    private static final String NAME = "exposed_parameters";

    @Override
    public List<Finding> evaluate(RunFacts facts) {
        if (!facts.job().paired.kinds.contains(CollectiveKind.ALL_GATHER)) {
            return List.of();
        }
        List<GroupTraffic.Operation> gathers = carrying(facts, GroupTraffic.Content.PARAMETERS);
        if (gathers.isEmpty()) {
            return List.of();
        }
        // Waiting for a late rank is the straggler's, so only the transfer could be hidden.
        long atStakeNs = perRank(
                gathers,
                traffic -> Math.min(
                        requireNonNull(traffic.exposedNs()), requireNonNullElse(traffic.transferNs(), Long.MAX_VALUE)));
        Message exposed = Message.duration(perRank(gathers, traffic -> requireNonNull(traffic.exposedNs())));
        if (!facts.matters(atStakeNs)) {
            return List.of(Finding.fine(NAME, "findings.parameters.fine", Message.duration(atStakeNs)));
        }
        List<GroupTraffic.Operation> gradients = carrying(facts, GroupTraffic.Content.GRADIENTS);
        CollectiveCall longest = gathers.get(0).traffic().longest().orElseThrow();
        return List.of(new Finding(
                NAME,
                Finding.Status.FOUND,
                atStakeNs,
                Message.of("findings.parameters.found", exposed),
                Stream.of(gathers, gradients)
                        .filter(operations -> !operations.isEmpty())
                        .map(operations -> Message.of(
                                "findings.parameters.evidence",
                                operations.get(0).content(),
                                Message.duration(perRank(operations, traffic -> requireNonNull(traffic.hiddenNs()))),
                                Message.duration(perRank(operations, traffic -> requireNonNull(traffic.exposedNs())))))
                        .toList(),
                Message.of("findings.parameters.remedy"),
                Finding.TimelineLocation.of(facts.run, longest)));
    }

    private static List<GroupTraffic.Operation> carrying(RunFacts facts, GroupTraffic.Content content) {
        return facts.groups().groups().stream()
                .flatMap(group -> group.operations().stream())
                .filter(operation ->
                        operation.content() == content && operation.traffic().exposedNs() != null)
                .toList();
    }

    /** A rank can be in several such groups. */
    private static long perRank(List<GroupTraffic.Operation> operations, ToLongFunction<Traffic> figure) {
        return operations.stream()
                        .mapToLong(operation -> figure.applyAsLong(operation.traffic())
                                * operation.group().group.captured.size())
                        .sum()
                / operations.stream()
                        .flatMap(operation -> operation.group().group.captured.stream())
                        .map(RankCaptures::key)
                        .distinct()
                        .count();
    }
}
