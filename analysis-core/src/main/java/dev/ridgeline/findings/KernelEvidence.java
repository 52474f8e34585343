package dev.ridgeline.findings;

import dev.ridgeline.analysis.kernels.KernelSample;
import dev.ridgeline.attribution.PythonCode;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.Missing;
import dev.ridgeline.text.Message;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Names the tasks behind a finding. */
final class KernelEvidence {
    private static final int SHOWN = 3;
    private static final int LONGEST_NAME = 80;

    private KernelEvidence() {}

    /** A line for each of the kinds of claim that save most, with the code that it comes from. */
    static List<Message> largestOf(SampledRank rank, List<KernelRule.Claim> claims) {
        PythonCode code = new PythonCode(rank.ops);
        return Lists.groupBy(claims, claim -> titleOf(rank, claim)).entrySet().stream()
                .sorted(Comparator.comparingLong(alike -> -savedNs(alike.getValue())))
                .limit(SHOWN)
                .map(alike -> {
                    int op = largest(alike.getValue()).tasks().get(0).op();
                    // Finding the forward op of a backward one would read every op's arguments.
                    String line = rank.ops.backwardNodeOf(op) == Missing.INDEX ? code.lineOf(op) : null;
                    List<String> origin = Stream.of(rank.ops.nameOf(rank.ops.outermostOperatorOf(op)), line)
                            .filter(Objects::nonNull)
                            .toList();
                    return Message.sentences(
                            Message.of(
                                    "rule.evidence",
                                    alike.getKey(),
                                    Message.duration(Math.round(rank.scale * (double) savedNs(alike.getValue()))),
                                    Message.count(
                                            Math.round(rank.scale
                                                    * alike.getValue().size()),
                                            "call")),
                            origin.isEmpty() ? null : Message.of("rule.origin", origin));
                })
                .toList();
    }

    static long savedNs(List<KernelRule.Claim> claims) {
        return claims.stream().mapToLong(KernelRule.Claim::savedNs).sum();
    }

    static KernelRule.Claim largest(List<KernelRule.Claim> claims) {
        return Collections.max(claims, Comparator.comparingLong(KernelRule.Claim::savedNs));
    }

    private static Message titleOf(SampledRank rank, KernelRule.Claim claim) {
        KernelSample.Task first = claim.tasks().get(0);
        if (claim.tasks().size() > 1) {
            return Message.firstOf(
                    claim.tasks().stream()
                            .map(task -> StringUtils.abbreviate(rank.kindOf(task), LONGEST_NAME))
                            .toList(),
                    10);
        }
        String type = first.isKernel()
                ? first.type()
                : rank.callOf(first)
                        .map(call -> call.call().key().kind().name().toLowerCase(Locale.ROOT))
                        .orElse(first.type());
        return Message.verbatim(StringUtils.abbreviate(type, LONGEST_NAME)
                + (first.shapes() == null
                        ? ""
                        : " " + StringUtils.abbreviate(StringUtils.stripEnd(first.shapes(), ";"), LONGEST_NAME)));
    }
}
