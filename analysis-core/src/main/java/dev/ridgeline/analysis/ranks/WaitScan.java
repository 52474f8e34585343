package dev.ridgeline.analysis.ranks;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.analysis.CaptureStep;
import dev.ridgeline.analysis.RunAnalysis;
import dev.ridgeline.analysis.StepId;
import dev.ridgeline.analysis.StepSummary;
import dev.ridgeline.analysis.clocks.Call;
import dev.ridgeline.analysis.clocks.CallReader;
import dev.ridgeline.model.Collective;
import dev.ridgeline.model.CommunicationGroup;
import dev.ridgeline.model.Note;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.model.Unknown;
import dev.ridgeline.result.Report;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.result.Warning;
import dev.ridgeline.store.Manifest;
import dev.ridgeline.store.Seat;
import dev.ridgeline.store.StoredRun;
import java.util.ArrayList;
import java.util.Comparator;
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
final class WaitScan {
    private static final int NAMED_RANKS = 8;

    private final RunAnalysis run;
    private final boolean listCollectives;
    private final List<Seat> seats;
    private final CallReader reader = new CallReader();
    private final List<Meetings.Meeting[]> meetingsOfSeat = new ArrayList<>();
    private final List<StepRow<WaitSum>> steps = new ArrayList<>();
    private final List<StepRow<Wait>> collectives = new ArrayList<>();
    private final int worldSize;

    WaitScan(RunAnalysis run, boolean listCollectives) {
        this.run = run;
        this.listCollectives = listCollectives;
        this.seats = Seat.allOf(run.run());
        this.worldSize = seats.stream()
                .mapToInt(seat -> sizeOfJob(seat.members().get(0).open().manifest()))
                .max()
                .orElse(0);
    }

    RankWaits scan() {
        Meetings meetings = new Meetings();
        List<long[]> timesOfSeat = new ArrayList<>();
        for (Seat seat : seats) {
            run.progress().advance(0);
            List<Call> calls = reader.read(seat);
            meetingsOfSeat.add(meetings.join(meetingsOfSeat.size(), calls));
            timesOfSeat.add(calls.stream()
                    .map(Call::aligned)
                    .flatMapToLong(span -> LongStream.of(span.startNs(), span.endNs()))
                    .toArray());
        }
        for (int seat = 0; seat < seats.size(); seat++) {
            long[] timesNs = timesOfSeat.get(seat);
            for (int call = 0; 2 * call < timesNs.length; call++) {
                Meetings.Meeting meeting = meetingsOfSeat.get(seat)[call];
                meeting.causedNs += waitingNs(meeting, new TimeSpan(timesNs[2 * call], timesNs[2 * call + 1]));
            }
        }
        Set<StoredRun.Member> chosen = Set.copyOf(run.members());
        Report<StepRow<StepSummary>> summaries = run.summaries();
        Map<String, List<StepRow<StepSummary>>> stepsOfCapture =
                summaries.rows().stream().collect(Collectors.groupingBy(StepRow::capture));
        List<RankWaits.Rank> ranks = IntStream.range(0, seats.size())
                .filter(seat -> seats.get(seat).members().stream().anyMatch(chosen::contains))
                .mapToObj(seat -> addUp(seat, stepsOfCapture))
                .sorted(Comparator.comparingLong(
                        rank -> -requireNonNullElse(rank.waits().causedNs(), -1L)))
                .toList();
        int missing = Math.max(0, worldSize - seats.size());
        return new RankWaits(
                ranks,
                steps,
                collectives,
                missing,
                Stream.concat(
                                summaries.warnings().stream()
                                        .filter(warning -> Set.of("partial", "vendor_table", "nothing_selected")
                                                .contains(warning.code())),
                                notes(ranks, missing))
                        .toList());
    }

    private RankWaits.Rank addUp(int place, Map<String, List<StepRow<StepSummary>>> stepsOfCapture) {
        run.progress().advance(0);
        Seat seat = seats.get(place);
        Manifest manifest = seat.members().get(0).open().manifest();
        IdentityHashMap<StepRow<StepSummary>, WaitSum> sums = new IdentityHashMap<>();
        seat.members()
                .forEach(member -> stepsOfCapture
                        .getOrDefault(member.id(), List.of())
                        .forEach(step -> {
                            WaitSum sum = new WaitSum();
                            sums.put(step, sum);
                            steps.add(CaptureStep.of(step).with(sum));
                        }));
        WaitSum whole = new WaitSum();
        List<Call> calls = reader.read(seat);
        for (int index = 0; index < calls.size(); index++) {
            Call call = calls.get(index);
            StepRow<StepSummary> step =
                    stepOf(call, stepsOfCapture.getOrDefault(call.member().id(), List.of()));
            if (step == null && run.choosesSteps()) {
                continue;
            }
            Meetings.Meeting meeting = meetingsOfSeat.get(place)[index];
            boolean isLast = meeting.lastSeat == place;
            long waitingNs = waitingNs(meeting, call.aligned());
            Wait wait = new Wait(
                    call.name(),
                    call.slice(),
                    new TimeSpan(call.startNs(), call.endNs()).shifted(run.shiftOf(call.member())),
                    meeting.ranks > 1 ? waitingNs : null,
                    meeting.ranks > 1 ? seats.get(meeting.lastSeat) : null,
                    isLast ? meeting.causedNs : 0,
                    call.channel().kind() == Collective.SEND_RECEIVE
                            && CommunicationGroup.useOf(call.channel().group(), manifest.groups())
                                    == CommunicationGroup.Use.MODEL_PARALLEL);
            StepRow<Wait> row = step != null
                    ? CaptureStep.of(step).with(wait)
                    : new CaptureStep<>(run.name(), call.member(), new StepId(-1, null, null), wait);
            boolean lacksRanks = meeting.ranks
                    < CommunicationGroup.find(call.channel().group(), manifest.groups())
                            .map(group -> group.ranks().size())
                            .orElse(seats.size() < worldSize ? worldSize : 0);
            long beyondNs = lacksRanks && call.transitNs() != Unknown.VALUE
                    ? Math.max(0, wait.span().durationNs() - waitingNs - call.transitNs())
                    : 0;
            whole.add(row, isLast, beyondNs);
            Optional.ofNullable(step).map(sums::get).ifPresent(sum -> sum.add(row, isLast, beyondNs));
            if (listCollectives) {
                collectives.add(row);
            }
        }
        return new RankWaits.Rank(run.name(), seat, manifest.host(), whole);
    }

    private static @Nullable StepRow<StepSummary> stepOf(Call call, List<StepRow<StepSummary>> steps) {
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

    private static long waitingNs(Meetings.Meeting meeting, TimeSpan call) {
        return Math.min(meeting.lastStartNs, call.endNs()) - call.startNs();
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
            notes.add(Note.of(
                    "nothing_paired",
                    "%s: no collective is seen from two ranks, so who waits for whom is not known. Record the same steps on two or more ranks.",
                    run.name()));
        } else if (ranks.stream().anyMatch(WaitScan::isUnpaired)) {
            notes.add(Note.of(
                    "ranks_unpaired",
                    "%s: no collective of %s is seen from another rank, so its waiting is not known. "
                            + "Record the same steps on each, and leave clocks to be aligned.",
                    run.name(),
                    ranks.stream()
                            .filter(WaitScan::isUnpaired)
                            .map(rank -> rank.seat().title())
                            .limit(NAMED_RANKS)
                            .collect(Collectors.joining(", "))));
        }
        if (missing > 0) {
            notes.add(Note.of(
                    "ranks_missing",
                    "%s: only %d of at least %d ranks were captured, so the rank that is really last may be among the others.",
                    run.name(),
                    seats.size(),
                    worldSize));
        }
        return notes.stream();
    }

    private static boolean isUnpaired(RankWaits.Rank rank) {
        return rank.waits().paired() == 0;
    }
}
