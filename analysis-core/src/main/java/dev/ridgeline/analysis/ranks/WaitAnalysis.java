package dev.ridgeline.analysis.ranks;

import static java.util.Comparator.comparingLong;
import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.analysis.capture.StepSummary;
import dev.ridgeline.analysis.collectives.CollectiveCall;
import dev.ridgeline.analysis.groups.JobCollectives;
import dev.ridgeline.analysis.groups.RankCall;
import dev.ridgeline.analysis.run.CaptureStep;
import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.analysis.steps.StepId;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.Note;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.result.Warning;
import dev.ridgeline.store.RankCaptures;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.WarningCode;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Charges each collective's waiting to the rank that came last, and adds it up. */
final class WaitAnalysis {
    private static final int NAMED_RANKS = 8;
    private static final int KEPT_CAUSES = 8;

    private final JobCollectives job;
    private final RunAnalysis run;
    private final boolean listCollectives;
    private final int missingRanks;
    private final List<StepRow<WaitTotals>> steps = new ArrayList<>();
    private final List<StepRow<CollectiveWait>> collectives = new ArrayList<>();

    WaitAnalysis(JobCollectives job, boolean listCollectives) {
        this.job = job;
        this.run = job.run;
        this.listCollectives = listCollectives;
        missingRanks = job.jobSize() - job.comparedRanks();
    }

    RankWaits scan() {
        List<RankWaits.Rank> ranks = job.chosenRanks()
                .mapToObj(this::addUp)
                .sorted(comparingLong(rank -> -requireNonNullElse(rank.waits().causedNs(), -1L)))
                .toList();
        return new RankWaits(ranks, steps, collectives, missingRanks, Lists.concat(job.warnings(), notes(ranks)));
    }

    private RankWaits.Rank addUp(int place) {
        RankCaptures rank = job.ranks.get(place);
        IdentityHashMap<StepRow<StepSummary>, WaitTotals> sums = new IdentityHashMap<>();
        for (StepRow<StepSummary> step : job.stepsOf(rank)) {
            WaitTotals sum = new WaitTotals();
            sums.put(step, sum);
            steps.add(CaptureStep.of(step).with(sum));
        }
        WaitTotals total = new WaitTotals();
        List<WaitCost.Wait> waits = new ArrayList<>();
        Map<List<Object>, RankWaits.Cause> causes = new LinkedHashMap<>();
        for (RankCall own : job.callsOf(place)) {
            CollectiveCall call = own.call();
            boolean costs =
                    own.isChosen() && !own.betweenStages() && (own.step() != null || call.hostNs() != Missing.VALUE);
            long beyondNs = unexplainedNs(own);
            waits.add(costs ? new WaitCost.Wait(call, own.waitingNs(), beyondNs) : new WaitCost.Wait(call, 0, 0));
            if (own.isChosen()) {
                boolean isLast = own.match().lastRank == place;
                StepRow<CollectiveWait> row = rowOf(own, isLast);
                total.add(row, isLast, beyondNs);
                Optional.ofNullable(own.step()).map(sums::get).ifPresent(sum -> sum.add(row, isLast, beyondNs));
                if (listCollectives) {
                    collectives.add(row);
                }
                if (!isLast) {
                    causes.merge(
                            List.of(own.group(), own.match().lastRank),
                            new RankWaits.Cause(
                                    job.ranks.get(own.match().lastRank),
                                    own.group(),
                                    own.betweenStages(),
                                    row.figures().exposedWaitingNs()),
                            RankWaits.Cause::plus);
                }
            }
        }
        return new RankWaits.Rank(
                run.name(),
                rank,
                rank.members().get(0).open().manifest().host(),
                total,
                WaitCost.of(waits),
                causes.values().stream()
                        .sorted(comparingLong(cause -> -cause.exposedNs()))
                        .limit(KEPT_CAUSES)
                        .toList());
    }

    private StepRow<CollectiveWait> rowOf(RankCall own, boolean isLast) {
        CollectiveCall call = own.call();
        boolean isPaired = own.match().ranks > 1;
        CollectiveWait wait = new CollectiveWait(
                call.name(),
                call.slice(),
                new TimeSpan(call.startNs(), call.endNs()).shifted(run.shiftOf(call.member())),
                isPaired ? own.waitingNs() : null,
                own.exposedWithin(own.waitingNs()),
                isPaired ? job.ranks.get(own.match().lastRank) : null,
                isLast ? own.match().causedNs : 0,
                own.betweenStages());
        StepRow<StepSummary> step = own.step();
        return step != null
                ? CaptureStep.of(step).with(wait)
                : new CaptureStep<>(run.name(), call.member(), new StepId(-1, null, null), wait);
    }

    /** Where a rank of the group is missing: what is neither transfer nor waiting for a captured rank. */
    private long unexplainedNs(RankCall own) {

        boolean lacksRanks = !own.isWhole() && (own.group().hasRecordedRanks || missingRanks > 0);
        long transitNs = own.call().transitNs() > 0 ? own.call().transitNs() : own.match().transitNs;
        long payloadBytes = own.call().volume().payloadBytes();

        boolean isTimed = transitNs > 0 || (transitNs == 0 && payloadBytes >= 0 && payloadBytes < RankCall.SMALL_BYTES);
        return lacksRanks && isTimed && !own.betweenStages()
                ? Math.max(0, own.call().durationNs() - own.waitingNs() - transitNs)
                : 0;
    }

    private List<Warning> notes(List<RankWaits.Rank> ranks) {
        List<Message> unpaired = ranks.stream()
                .filter(rank -> rank.waits().paired() == 0 && job.isCompared(rank.rankCaptures()))
                .map(rank -> rank.rankCaptures().title())
                .limit(NAMED_RANKS)
                .toList();
        if (ranks.stream().allMatch(rank -> rank.waits().paired() == 0)) {
            return List.of(Note.of(WarningCode.NOTHING_PAIRED, "analysis.nothing_paired", run.name()));
        }
        return unpaired.isEmpty()
                ? List.of()
                : List.of(Note.of(WarningCode.RANKS_UNPAIRED, "analysis.ranks_unpaired", run.name(), unpaired));
    }
}
