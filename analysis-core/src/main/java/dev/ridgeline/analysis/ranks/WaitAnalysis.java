package dev.ridgeline.analysis.ranks;

import static java.util.Comparator.comparingLong;
import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.analysis.capture.StepSummary;
import dev.ridgeline.analysis.collectives.CollectiveCall;
import dev.ridgeline.analysis.collectives.CollectiveMatcher;
import dev.ridgeline.analysis.collectives.CollectiveReader;
import dev.ridgeline.analysis.run.CaptureStep;
import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.analysis.steps.StepId;
import dev.ridgeline.model.CollectiveKind;
import dev.ridgeline.model.CommunicationGroup;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.Note;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.result.Report;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.result.Warning;
import dev.ridgeline.store.Manifest;
import dev.ridgeline.store.RankCaptures;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.WarningCode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Reads every rank's collectives to pair them, to charge the last rank, and to add up; only one rank's are in memory at a time. */
final class WaitAnalysis {
    private static final int NAMED_RANKS = 8;

    private final RunAnalysis run;

    /** With the ranks that are not chosen, since the chosen ones wait for those too. */
    private final RunAnalysis whole;

    private final Set<Message> chosen;
    private final boolean listCollectives;
    private final List<RankCaptures> allRanks;
    private final CollectiveReader reader = new CollectiveReader();
    private final List<CollectiveMatcher.Match[]> matchesOfRank = new ArrayList<>();
    private final List<StepRow<WaitTotals>> steps = new ArrayList<>();
    private final List<StepRow<CollectiveWait>> collectives = new ArrayList<>();
    private final int worldSize;
    private final int comparedRanks;

    WaitAnalysis(RunAnalysis run, boolean listCollectives) {
        this.run = run.comparable();
        this.whole = this.run.ofAllRanks();
        this.chosen = Set.copyOf(
                run.members().stream().map(StoredRun.Member::rankTitle).toList());
        this.listCollectives = listCollectives;
        this.allRanks = RankCaptures.allOf(run.withoutCopies());
        this.worldSize = allRanks.stream()
                .mapToInt(rankCaptures ->
                        sizeOfJob(rankCaptures.members().get(0).open().manifest()))
                .max()
                .orElse(0);
        this.comparedRanks = (int) allRanks.stream().filter(this::isCompared).count();
    }

    RankWaits scan() {
        CollectiveMatcher matcher = new CollectiveMatcher();
        List<long[]> timesOfRank = new ArrayList<>();
        for (RankCaptures rankCaptures : allRanks) {
            run.progress.advance(0);
            List<CollectiveCall> calls = callsOf(rankCaptures);
            matchesOfRank.add(matcher.join(matchesOfRank.size(), calls));
            timesOfRank.add(calls.stream()
                    .map(CollectiveCall::aligned)
                    .flatMapToLong(span -> LongStream.of(span.startNs(), span.endNs()))
                    .toArray());
        }
        for (int rankIndex = 0; rankIndex < allRanks.size(); rankIndex++) {
            long[] timesNs = timesOfRank.get(rankIndex);
            for (int call = 0; 2 * call < timesNs.length; call++) {
                CollectiveMatcher.Match match = matchesOfRank.get(rankIndex)[call];
                match.causedNs += waitingNs(match, new TimeSpan(timesNs[2 * call], timesNs[2 * call + 1]));
            }
        }

        Report<StepRow<StepSummary>> summaries = (whole.hasIncomparableSteps() ? whole : run).summaries();
        Map<String, List<StepRow<StepSummary>>> stepsOfCapture =
                summaries.rows().stream().collect(Collectors.groupingBy(StepRow::capture));
        List<RankWaits.Rank> ranks = IntStream.range(0, allRanks.size())
                .filter(rankIndex ->
                        chosen.contains(allRanks.get(rankIndex).members().get(0).rankTitle()))
                .mapToObj(rankIndex -> addUp(rankIndex, stepsOfCapture))
                .sorted(comparingLong(rank -> -requireNonNullElse(rank.waits().causedNs(), -1L)))
                .toList();
        int missing = Math.max(worldSize, allRanks.size()) - comparedRanks;
        return new RankWaits(
                ranks,
                steps,
                collectives,
                missing,
                Stream.concat(
                                Note.select(
                                        summaries.warnings(),
                                        WarningCode.PARTIAL,
                                        WarningCode.VENDOR_TABLE,
                                        WarningCode.NOTHING_SELECTED,
                                        WarningCode.CAPTURE_REPEATED,
                                        WarningCode.NOT_A_RANK,
                                        WarningCode.STEPS_CUT,
                                        WarningCode.STEPS_DIFFER)
                                        .stream(),
                                notes(ranks))
                        .toList());
    }

    private RankWaits.Rank addUp(int place, Map<String, List<StepRow<StepSummary>>> stepsOfCapture) {
        run.progress.advance(0);
        RankCaptures rankCaptures = allRanks.get(place);
        Manifest manifest = rankCaptures.members().get(0).open().manifest();
        IdentityHashMap<StepRow<StepSummary>, WaitTotals> sums = new IdentityHashMap<>();
        rankCaptures
                .members()
                .forEach(member -> stepsOfCapture
                        .getOrDefault(member.id(), List.of())
                        .forEach(step -> {
                            WaitTotals sum = new WaitTotals();
                            sums.put(step, sum);
                            steps.add(CaptureStep.of(step).with(sum));
                        }));
        WaitTotals total = new WaitTotals();
        List<CollectiveCall> calls = callsOf(rankCaptures);
        List<WaitCost.Wait> waits = new ArrayList<>();
        Map<String, StepLookup> lookups = new HashMap<>();
        Map<String, Integer> sizeOfGroup = new HashMap<>();
        for (int index = 0; index < calls.size(); index++) {
            CollectiveCall call = calls.get(index);
            StepRow<StepSummary> step = lookups.computeIfAbsent(
                            call.member().id(), id -> new StepLookup(stepsOfCapture.getOrDefault(id, List.of())))
                    .stepOf(call)
                    .orElse(null);
            if (step == null && (run.choosesSteps() || whole.hasIncomparableSteps())) {
                waits.add(new WaitCost.Wait(call, 0, 0));
                continue;
            }
            CollectiveMatcher.Match match = matchesOfRank.get(place)[index];
            boolean isLast = match.lastRank == place;
            long waitingNs = waitingNs(match, call.aligned());
            CollectiveWait wait = new CollectiveWait(
                    call.name(),
                    call.slice(),
                    new TimeSpan(call.startNs(), call.endNs()).shifted(run.shiftOf(call.member())),
                    match.ranks > 1 ? waitingNs : null,
                    match.ranks > 1 ? allRanks.get(match.lastRank) : null,
                    isLast ? match.causedNs : 0,
                    call.key().kind() == CollectiveKind.SEND_RECEIVE
                            && CommunicationGroup.useOf(call.key().group(), manifest.groups())
                                    == CommunicationGroup.Use.MODEL_PARALLEL);
            StepRow<CollectiveWait> row = step != null
                    ? CaptureStep.of(step).with(wait)
                    : new CaptureStep<>(run.name(), call.member(), new StepId(-1, null, null), wait);
            boolean lacksRanks = match.ranks
                    < sizeOfGroup.computeIfAbsent(
                            call.key().group(),
                            id -> CommunicationGroup.find(id, manifest.groups())
                                    .map(group -> group.ranks().size())
                                    .orElse(
                                            comparedRanks < Math.max(worldSize, allRanks.size())
                                                    ? Integer.MAX_VALUE
                                                    : 0));
            long beyondNs = lacksRanks && call.transitNs() != Missing.VALUE
                    ? Math.max(0, wait.span().durationNs() - waitingNs - call.transitNs())
                    : 0;
            total.add(row, isLast, beyondNs);
            waits.add(
                    step == null && call.hostNs() == Missing.VALUE
                            ? new WaitCost.Wait(call, 0, 0)
                            : new WaitCost.Wait(call, waitingNs, beyondNs));
            Optional.ofNullable(step).map(sums::get).ifPresent(sum -> sum.add(row, isLast, beyondNs));
            if (listCollectives) {
                collectives.add(row);
            }
        }
        return new RankWaits.Rank(run.name(), rankCaptures, manifest.host(), total, WaitCost.of(waits));
    }

    private List<CollectiveCall> callsOf(RankCaptures rank) {
        return reader.read(new RankCaptures(
                rank.key(),
                rank.members().stream()
                        .filter(member -> !whole.leavesOut(member))
                        .toList()));
    }

    private static long waitingNs(CollectiveMatcher.Match match, TimeSpan call) {
        return Math.min(match.lastStartNs, call.endNs()) - call.startNs();
    }

    /** Where the job's size is not stated, its groups and links still show ranks that exist. */
    private static int sizeOfJob(Manifest manifest) {
        return Stream.of(
                        Stream.ofNullable(manifest.worldSize()),
                        manifest.groups().stream()
                                .flatMap(group -> group.ranks().stream())
                                .map(rank -> rank + 1),
                        manifest.links().stream().map(link -> Math.max(link.from(), link.to()) + 1))
                .flatMap(sizes -> sizes)
                .reduce(0, Math::max);
    }

    private Stream<Warning> notes(List<RankWaits.Rank> ranks) {
        List<Warning> notes = new ArrayList<>();
        if (ranks.stream().allMatch(rank -> rank.waits().paired() == 0)) {
            notes.add(Note.of(WarningCode.NOTHING_PAIRED, "analysis.nothing_paired", run.name()));
        } else if (ranks.stream().anyMatch(this::isUnpaired)) {
            notes.add(Note.of(
                    WarningCode.RANKS_UNPAIRED,
                    "analysis.ranks_unpaired",
                    run.name(),
                    ranks.stream()
                            .filter(this::isUnpaired)
                            .map(rank -> rank.rankCaptures().title())
                            .limit(NAMED_RANKS)
                            .toList()));
        }
        if (allRanks.size() < worldSize) {
            notes.add(Note.of(
                    WarningCode.RANKS_MISSING, "analysis.ranks_missing", run.name(), allRanks.size(), worldSize));
        }
        return notes.stream();
    }

    private boolean isUnpaired(RankWaits.Rank rank) {
        return rank.waits().paired() == 0 && isCompared(rank.rankCaptures());
    }

    private boolean isCompared(RankCaptures rank) {
        return !rank.members().stream().allMatch(whole::leavesOut);
    }
}
