package dev.ridgeline.findings;

import dev.ridgeline.analysis.groups.PipelineStages;
import dev.ridgeline.analysis.memory.LiveBlocks;
import dev.ridgeline.model.Lists;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.text.Message;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Ranks or pipeline stages whose peaks differ. The highest decides whether the job fits. */
final class UnequalPeaksRule implements FindingRule {
    private static final String NAME = "unequal_peaks";
    private static final double NOTABLE_SHARE = 0.1;
    private static final long LEAST_BYTES = 64L << 20;

    /** One capture of each rank in one role. */
    private record Spread(List<MemoryFacts.Recorded> byPeak) {
        MemoryFacts.Recorded highest() {
            return byPeak.get(byPeak.size() - 1);
        }

        long differenceBytes() {
            return highest().peak().bytes() - byPeak.get(0).peak().bytes();
        }

        boolean isNotable() {
            return differenceBytes() >= LEAST_BYTES
                    && (double) differenceBytes()
                            >= NOTABLE_SHARE * (double) highest().peak().bytes();
        }
    }

    @Override
    public List<Finding> evaluate(RunFacts facts) {
        List<MemoryFacts.Recorded> whole = facts.memory().captures.stream()
                .map(StepRow::figures)
                .filter(capture -> !capture.isCut() && capture.isAbsolute())
                .toList();
        Comparator<MemoryFacts.Recorded> byPeak =
                Comparator.comparingLong(capture -> capture.peak().bytes());
        Optional<Spread> widest =
                Lists.groupBy(whole, capture -> String.valueOf(capture.member().role())).values().stream()
                        .map(ofRole -> new Spread(
                                Lists.groupBy(
                                                ofRole,
                                                capture -> capture.member().rankTitle())
                                        .values()
                                        .stream()
                                        .map(own -> Collections.max(own, byPeak))
                                        .sorted(byPeak)
                                        .toList()))
                        .filter(spread -> spread.byPeak.size() > 1)
                        .max(Comparator.comparing(Spread::isNotable).thenComparingLong(Spread::differenceBytes));
        if (widest.isEmpty()) {
            return whole.isEmpty()
                            || (facts.run.run.ranks().size() < 2
                                    && facts.waits().missingRanks() == 0)
                    ? List.of()
                    : List.of(Finding.cannotTell(
                            NAME, Message.of("findings.peaks.unknown"), Message.of("findings.peaks.record")));
        }
        return List.of(
                widest.get().isNotable()
                        ? found(facts, widest.get())
                        : Finding.fine(
                                NAME,
                                "findings.peaks.fine",
                                Message.bytes(widest.get().differenceBytes())));
    }

    private static Finding found(RunFacts facts, Spread spread) {
        MemoryFacts memory = facts.memory();
        MemoryFacts.Recorded high = spread.highest();
        MemoryFacts.Recorded low = spread.byPeak.get(0);
        PipelineStages stages = facts.jobOfAll().stages;
        Integer highStage = stages.stageOf(high.member().rank());
        Integer lowStage = stages.stageOf(low.member().rank());
        boolean ofStages = highStage != null && lowStage != null && !highStage.equals(lowStage);
        List<Message> evidence = new ArrayList<>();
        if (ofStages) {
            evidence.add(Message.of("findings.peaks.stages", highStage, lowStage));
        }
        evidence.addAll(differenceOf(memory, high, low));
        return new Finding(
                        NAME,
                        Finding.Status.FOUND,
                        null,
                        Message.of(
                                "findings.peaks.found",
                                Message.bytes(high.peak().bytes()),
                                high.member().title(),
                                Message.bytes(low.peak().bytes()),
                                low.member().title()),
                        evidence,
                        ofStages ? Message.of("findings.peaks.stage_remedy") : Message.of("findings.peaks.remedy"),
                        memory.placeOf(high.member(), high.peak()))
                .freeing(high.peak().bytes()
                        - spread.byPeak.stream()
                                        .mapToLong(capture -> capture.peak().bytes())
                                        .sum()
                                / spread.byPeak.size());
    }

    /** Who holds more at the higher peak. */
    private static List<Message> differenceOf(MemoryFacts memory, MemoryFacts.Recorded high, MemoryFacts.Recorded low) {
        List<LiveBlocks.Holder> more = memory.holders(high.member(), high.peak().timeNs(), null);
        List<LiveBlocks.Holder> less = memory.holders(low.member(), low.peak().timeNs(), null);
        if (more.isEmpty() || less.isEmpty()) {
            return List.of();
        }
        Map<Message, Long> extra = new LinkedHashMap<>();
        more.forEach(holder -> extra.merge(MemoryFacts.titleOf(holder), holder.bytes(), Long::sum));
        less.forEach(holder -> extra.merge(MemoryFacts.titleOf(holder), -holder.bytes(), Long::sum));
        long difference = high.peak().bytes() - low.peak().bytes();
        extra.put(
                Message.of("memory.layer.older"),
                difference - extra.values().stream().mapToLong(Long::longValue).sum());
        return extra.entrySet().stream()
                .filter(part -> 10 * part.getValue() >= difference)
                .sorted(Comparator.comparingLong(part -> -part.getValue()))
                .limit(3)
                .map(part -> Message.of("findings.peaks.part", Message.bytes(part.getValue()), part.getKey()))
                .toList();
    }
}
