package dev.ridgeline.findings;

import dev.ridgeline.analysis.idle.IdleCause;
import dev.ridgeline.analysis.idle.IdleStretch;
import dev.ridgeline.analysis.idle.IdleTotal;
import dev.ridgeline.attribution.HostOps;
import dev.ridgeline.dialect.MemoryNames;
import dev.ridgeline.model.SliceMeaning;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.text.Message;
import dev.ridgeline.timeline.CaptureTimeline;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** A device that idles while the allocator gives memory back to the driver and takes it again. */
final class AllocatorStallRule implements FindingRule {
    private static final String NAME = "allocator_stalls";

    @Override
    public List<Finding> evaluate(RunFacts facts) {
        List<MemoryFacts.Recorded> reserving = facts.memory().captures.stream()
                .map(StepRow::figures)
                .filter(capture -> capture.reserved() != null)
                .toList();
        Optional<MemoryFacts.Recorded> releasing = reserving.stream()
                .filter(capture -> capture.cache().releases() > 0)
                .max(Comparator.comparingLong(capture -> capture.cache().releasedBytes()));
        Optional<IdleTotal> stalls = facts.hostStalls().of(IdleCause.ALLOCATOR);
        if (stalls.isPresent()) {
            return List.of(found(facts, stalls.get(), releasing, reserving.isEmpty()));
        } else if (releasing.isPresent()
                && HostStalls.countOf(
                                SliceMeaning.ALLOCATOR_CALL, releasing.get().member())
                        == 0) {
            return List.of(Finding.cannotTell(
                    NAME,
                    Message.sentences(Message.of("findings.allocator.unknown"), releasesOf(releasing.get())),
                    Message.of("findings.allocator.record")));
        }
        return reserving.isEmpty() ? List.of() : List.of(Finding.fine(NAME, "findings.allocator.fine"));
    }

    private static Finding found(
            RunFacts facts, IdleTotal stalls, Optional<MemoryFacts.Recorded> releasing, boolean lacksRecords) {
        long idleNs = facts.hostStalls().priceNs(stalls);
        IdleStretch longest = stalls.longest();
        HostOps ops = new HostOps(new CaptureTimeline(longest.member().open()));
        List<Message> evidence = new ArrayList<>(List.of(Message.of(
                "findings.allocator.longest",
                Message.duration(longest.span().durationNs()),
                longest.member().title(),
                ops.timeline.nameOf(longest.slice()))));
        Message remedy = IdleCause.ALLOCATOR.remedy();
        if (releasing.isPresent()) {
            // The allocator frees its cache by itself only when an operator's request has failed.
            boolean retries = releasesInOperator(releasing.get().member());
            evidence.add(releasesOf(releasing.get()));
            evidence.add(retries ? Message.of("findings.allocator.retry") : Message.of("findings.allocator.flush"));
        } else if (!lacksRecords) {
            evidence.add(Message.of("findings.allocator.no_release"));
            remedy = Message.of("findings.allocator.warm_up");
        }
        evidence.addAll(Environment.of(longest.member()).strainingAllocator());
        Finding finding = new Finding(
                NAME,
                Finding.Status.FOUND,
                idleNs,
                Message.of("findings.allocator.found", Message.duration(idleNs)),
                evidence,
                remedy,
                facts.hostStalls().placeOf(longest));
        return releasing
                .map(capture -> finding.freeing(
                        capture.cache().releasedBytes() / capture.cache().releases()))
                .orElse(finding);
    }

    private static Message releasesOf(MemoryFacts.Recorded capture) {
        return Message.of(
                "findings.allocator.releases",
                capture.member().title(),
                capture.cache().releases(),
                Message.bytes(capture.cache().releasedBytes()));
    }

    /** Goes by the calls that give memory back, since those that take it always come from operators. */
    private static boolean releasesInOperator(StoredRun.Member member) {
        HostOps ops = new HostOps(new CaptureTimeline(member.open()));
        List<Integer> frees = HostStalls.slicesOf(SliceMeaning.ALLOCATOR_CALL, member)
                .intStream()
                .boxed()
                .filter(call -> MemoryNames.givesBack(ops.timeline.nameOf(call)))
                .toList();
        return 2
                        * frees.stream()
                                .filter(call -> ops.isInOperator(ops.timeline.startOf(call)))
                                .count()
                > frees.size();
    }
}
