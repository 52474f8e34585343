package dev.ridgeline.findings;

import dev.ridgeline.analysis.idle.IdleCause;
import dev.ridgeline.analysis.idle.IdleStretch;
import dev.ridgeline.analysis.idle.IdleTotal;
import dev.ridgeline.analysis.kernels.WorkNotes;
import dev.ridgeline.model.Lists;
import dev.ridgeline.text.Message;
import dev.ridgeline.timeline.CaptureTimeline;
import dev.ridgeline.whatif.Change;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** The causes of a late host that have a remedy of their own. The allocator's is among the rules on memory. */
final class HostStallRule implements FindingRule {
    private static final String SUSPECTED = "suspected_collection";
    private static final Map<IdleCause, String> NAMES = new EnumMap<>(Map.of(
            IdleCause.SYNC,
            "stream_syncs",
            IdleCause.DATA_LOADER,
            "data_loader",
            IdleCause.GARBAGE_COLLECTION,
            "garbage_collection",
            IdleCause.COMPILATION,
            "compilation"));

    @Override
    public List<Finding> evaluate(RunFacts facts) {
        HostStalls stalls = facts.hostStalls();
        List<Finding> findings = new ArrayList<>();
        NAMES.forEach((cause, name) -> {
            if (stalls.steps.isEmpty()) {
                findings.add(Finding.unchecked(name, Message.of("findings.host.record")));
            } else if (stalls.of(cause).isPresent()) {
                findings.add(found(stalls, name, stalls.of(cause).get()));
            } else if ((cause == IdleCause.SYNC || cause == IdleCause.COMPILATION)
                    && facts.matters(stalls.idleNs)
                    && !facts.kernelFindings().showsRuntimeCalls()) {
                findings.add(Finding.unchecked(name, WorkNotes.RECORD_SHAPES));
            }
        });
        stalls.silences().stream()
                .findFirst()
                .ifPresent(longest -> findings.add(new Finding(
                        SUSPECTED,
                        Finding.Status.FOUND,
                        stalls.priceNs(stalls.silences()),
                        Message.of(
                                "rule.suspected_collection.found",
                                Message.duration(longest.span().durationNs()),
                                longest.member().title()),
                        List.of(Message.of("rule.suspected_collection.evidence")),
                        Message.of("rule.suspected_collection.remedy"),
                        stalls.placeOf(longest))));
        return findings;
    }

    private static Finding found(HostStalls stalls, String name, IdleTotal total) {
        IdleStretch longest = total.longest();
        long priceNs = stalls.priceNs(total);
        Message evidence = Message.of(
                "findings.allocator.longest",
                Message.duration(longest.span().durationNs()),
                longest.member().title(),
                new CaptureTimeline(longest.member().open()).nameOf(longest.slice()));
        return new Finding(
                        name,
                        Finding.Status.FOUND,
                        priceNs,
                        Message.of("rule." + name + ".found", Message.duration(priceNs)),
                        Lists.concat(
                                List.of(evidence),
                                total.cause == IdleCause.SYNC
                                        ? Environment.of(longest.member()).slowingLaunches()
                                        : List.of()),
                        total.cause.remedy(),
                        stalls.placeOf(longest))
                .remediedBy(total.cause == IdleCause.DATA_LOADER ? Change.of(Change.Removal.NO_LOADER) : null);
    }
}
