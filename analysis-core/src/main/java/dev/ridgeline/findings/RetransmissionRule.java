package dev.ridgeline.findings;

import dev.ridgeline.analysis.collectives.CollectiveCall;
import dev.ridgeline.analysis.collectives.Transport;
import dev.ridgeline.analysis.groups.JobCollectives;
import dev.ridgeline.analysis.groups.RankCall;
import dev.ridgeline.attribution.KernelReader;
import dev.ridgeline.model.Statistics;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.text.Message;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A transfer between machines that lasts for seconds, because a lost packet was sent again. It can befall any rank, so all are read. */
final class RetransmissionRule implements FindingRule {
    static final String NAME = "retransmission";

    private record Stall(RankCall call, Transport transport, long lostNs) {}

    @Override
    public List<Finding> evaluate(RunFacts facts) {
        JobCollectives job = facts.job();
        DoubleArrayList usualNsPerByte = new DoubleArrayList();
        Map<String, Map<Integer, Transport>> stalled = new HashMap<>();
        boolean isRecorded = false;
        for (StoredRun.Member member : facts.run.members()) {
            Map<Integer, Transport> own = Transport.allOf(member.open());
            isRecorded |= !own.isEmpty();
            own.values().stream()
                    .filter(each -> each.rdmaBytes() > 0 && !each.isRetransmitted())
                    .max(Comparator.comparingLong(Transport::rdmaBytes))
                    .ifPresent(largest -> usualNsPerByte.add((double) largest.rdmaNs() / (double) largest.rdmaBytes()));
            if (own.values().stream().anyMatch(Transport::isRetransmitted)) {
                stalled.put(member.id(), own);
            }
        }
        if (!isRecorded) {
            return job.groups().isEmpty()
                            || !KernelReader.isOfNpu(facts.run.members().get(0).open())
                    ? List.of()
                    : List.of(Finding.unchecked(NAME, Message.of("rule.record_transfers")));
        }
        double nsPerByte = usualNsPerByte.isEmpty() ? 0 : Statistics.median(usualNsPerByte.doubleStream());
        return job
                .chosenRanks()
                .filter(place ->
                        job.ranks.get(place).members().stream().anyMatch(member -> stalled.containsKey(member.id())))
                .mapToObj(place -> job.callsOf(place).stream()
                        .filter(RankCall::isChosen)
                        .flatMap(call -> stallOf(call, stalled, nsPerByte).stream())
                        .toList())
                .max(Comparator.comparingLong(RetransmissionRule::lostNs))
                .filter(stalls -> !stalls.isEmpty() && facts.isNoticeable(lostNs(stalls)))
                .map(stalls -> found(facts, stalls))
                .stream()
                .toList();
    }

    /** A huge transfer can take seconds at the usual rate. */
    private static Optional<Stall> stallOf(
            RankCall call, Map<String, Map<Integer, Transport>> transports, double nsPerByte) {
        return Optional.ofNullable(transports
                        .getOrDefault(call.call().member().id(), Map.of())
                        .get(call.call().slice()))
                .filter(transport -> transport.isRetransmitted()
                        && (double) transport.rdmaNs() > 2 * nsPerByte * (double) transport.rdmaBytes())
                .map(transport -> new Stall(
                        call,
                        transport,
                        Math.min(
                                call.exposedWithin(call.call().durationNs()),
                                transport.rdmaNs() - Math.round(nsPerByte * (double) transport.rdmaBytes()))));
    }

    private static long lostNs(List<Stall> stalls) {
        return stalls.stream().mapToLong(Stall::lostNs).sum();
    }

    private static Finding found(RunFacts facts, List<Stall> stalls) {
        List<Stall> longest = stalls.stream()
                .sorted(Comparator.comparingLong(stall -> -stall.lostNs))
                .limit(3)
                .toList();
        CollectiveCall first = longest.get(0).call.call();
        return new Finding(
                NAME,
                Finding.Status.FOUND,
                lostNs(stalls),
                Message.of(
                        "rule.retransmission.found",
                        Message.duration(lostNs(stalls)),
                        first.member().rankTitle()),
                longest.stream()
                        .map(stall -> Message.of(
                                "rule.retransmission.evidence",
                                stall.call.call().name(),
                                Message.duration(stall.transport.rdmaNs()),
                                Message.bytes(stall.transport.rdmaBytes())))
                        .toList(),
                Message.of("rule.retransmission.remedy"),
                Finding.TimelineLocation.of(facts.run, first));
    }
}
