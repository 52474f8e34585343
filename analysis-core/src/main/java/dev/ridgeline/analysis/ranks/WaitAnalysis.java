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
import dev.ridgeline.text.WarningCode;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads every rank's collectives to pair them, to charge the last rank, and to add up; only one rank's are in memory at a time. */
final class WaitAnalysis {
    private static final int NAMED_RANKS = 8;

    private final RunAnalysis run;
    private final boolean listCollectives;
    private final List<RankCaptures> allRanks;
    private final CollectiveReader reader = new CollectiveReader();
    private final List<CollectiveMatcher.Match[]> matchesOfRank = new ArrayList<>();
    private final List<StepRow<WaitTotals>> steps = new ArrayList<>();
    private final List<StepRow<CollectiveWait>> collectives = new ArrayList<>();
    private final int worldSize;

    WaitAnalysis(RunAnalysis run, boolean listCollectives) {
        this.run = run;
        this.listCollectives = listCollectives;
        this.allRanks = RankCaptures.allOf(run.run);
        this.worldSize = allRanks.stream()
                .mapToInt(rankCaptures ->
                        sizeOfJob(rankCaptures.members().get(0).open().manifest()))
                .max()
                .orElse(0);
    }

    RankWaits scan() {
        CollectiveMatcher matcher = new CollectiveMatcher();
        List<long[]> timesOfRank = new ArrayList<>();
        for (RankCaptures rankCaptures : allRanks) {
            run.progress.advance(0);
            List<CollectiveCall> calls = reader.read(rankCaptures);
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
        Set<StoredRun.Member> chosen = Set.copyOf(run.members());
        Report<StepRow<StepSummary>> summaries = run.summaries();
        Map<String, List<StepRow<StepSummary>>> stepsOfCapture =
                summaries.rows().stream().collect(Collectors.groupingBy(StepRow::capture));
        List<RankWaits.Rank> ranks = IntStream.range(0, allRanks.size())
                .filter(rankIndex -> allRanks.get(rankIndex).members().stream().anyMatch(chosen::contains))
                .mapToObj(rankIndex -> addUp(rankIndex, stepsOfCapture))
                .sorted(comparingLong(rank -> -requireNonNullElse(rank.waits().causedNs(), -1L)))
                .toList();
        int missing = Math.max(0, worldSize - allRanks.size());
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
                                        WarningCode.NOTHING_SELECTED)
                                        .stream(),
                                notes(ranks, missing))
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
        WaitTotals whole = new WaitTotals();
        List<CollectiveCall> calls = reader.read(rankCaptures);
        for (int index = 0; index < calls.size(); index++) {
            CollectiveCall call = calls.get(index);
            StepRow<StepSummary> step =
                    stepOf(call, stepsOfCapture.getOrDefault(call.member().id(), List.of()));
            if (step == null && run.choosesSteps()) {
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
                    < CommunicationGroup.find(call.key().group(), manifest.groups())
                            .map(group -> group.ranks().size())
                            .orElse(allRanks.size() < worldSize ? worldSize : 0);
            long beyondNs = lacksRanks && call.transitNs() != Missing.VALUE
                    ? Math.max(0, wait.span().durationNs() - waitingNs - call.transitNs())
                    : 0;
            whole.add(row, isLast, beyondNs);
            Optional.ofNullable(step).map(sums::get).ifPresent(sum -> sum.add(row, isLast, beyondNs));
            if (listCollectives) {
                collectives.add(row);
            }
        }
        return new RankWaits.Rank(run.name(), rankCaptures, manifest.host(), whole);
    }

    private static @Nullable StepRow<StepSummary> stepOf(CollectiveCall call, List<StepRow<StepSummary>> steps) {
        for (StepRow<StepSummary> step : steps) {
            TimeSpan marker = step.figures().marker();
            boolean byTime = step.figures().id().role() != null || (call.step() == null && marker != null);
            if (byTime
                    ? marker != null && marker.contains(call.hostNs())
                    : call.step() == null || call.step().equals(step.step())) {
                return step;
            }
        }
        return null;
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

    private Stream<Warning> notes(List<RankWaits.Rank> ranks, int missing) {
        List<Warning> notes = new ArrayList<>();
        if (ranks.stream().allMatch(rank -> rank.waits().paired() == 0)) {
            notes.add(Note.of(WarningCode.NOTHING_PAIRED, "analysis.nothing_paired", run.name()));
        } else if (ranks.stream().anyMatch(WaitAnalysis::isUnpaired)) {
            notes.add(Note.of(
                    WarningCode.RANKS_UNPAIRED,
                    "analysis.ranks_unpaired",
                    run.name(),
                    ranks.stream()
                            .filter(WaitAnalysis::isUnpaired)
                            .map(rank -> rank.rankCaptures().title())
                            .limit(NAMED_RANKS)
                            .toList()));
        }
        if (missing > 0) {
            notes.add(Note.of(
                    WarningCode.RANKS_MISSING, "analysis.ranks_missing", run.name(), allRanks.size(), worldSize));
        }
        return notes.stream();
    }

    private static boolean isUnpaired(RankWaits.Rank rank) {
        return rank.waits().paired() == 0;
    }
}
