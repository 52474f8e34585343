package dev.ridgeline.analysis.ranks;

import dev.ridgeline.analysis.clocks.Call;
import dev.ridgeline.analysis.clocks.Channel;
import dev.ridgeline.model.TimeSpan;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Pairs collectives across ranks: those of one channel that run at the same time on the aligned clocks are one. */
final class Meetings {
    /** What the clocks may still be off by. */
    private static final long SLACK_NS = 500_000;

    /** One collective on all the captured ranks that took part. Times are on the run's clock. */
    static final class Meeting {
        final long firstSeenEndNs;
        int ranks;
        int lastSeat;
        long lastStartNs = Long.MIN_VALUE;
        long firstEndNs = Long.MAX_VALUE;

        /** How long the others had been in it when the last rank came. */
        long causedNs;

        Meeting(long endNs) {
            firstSeenEndNs = endNs;
        }
    }

    private final Map<Channel, List<Meeting>> byChannel = new HashMap<>();

    /** Returns each call's meeting. The calls are one rank's, in order of end. */
    Meeting[] join(int seat, List<Call> calls) {
        Meeting[] joined = new Meeting[calls.size()];
        IntStream.range(0, calls.size())
                .boxed()
                .collect(Collectors.groupingBy(index -> calls.get(index).channel()))
                .forEach((channel, places) -> {
                    List<Meeting> known = byChannel.computeIfAbsent(channel, unseen -> new ArrayList<>());
                    List<TimeSpan> own = places.stream()
                            .map(place -> calls.get(place).aligned())
                            .toList();
                    List<Meeting> matched = match(known, own);
                    for (int index = 0; index < own.size(); index++) {
                        Meeting meeting = matched.get(index);
                        if (meeting.ranks++ == 0) {
                            known.add(meeting);
                        }
                        meeting.firstEndNs =
                                Math.min(meeting.firstEndNs, own.get(index).endNs());
                        if (own.get(index).startNs() > meeting.lastStartNs) {
                            meeting.lastStartNs = own.get(index).startNs();
                            meeting.lastSeat = seat;
                        }
                        joined[places.get(index)] = meeting;
                    }
                    known.sort(Comparator.comparingLong(meeting -> meeting.firstSeenEndNs));
                });
        return joined;
    }

    /** Order decides where nothing is missing, since short collectives can lie closer together than the clocks agree. */
    private static List<Meeting> match(List<Meeting> known, List<TimeSpan> own) {
        if (known.size() == own.size()
                && IntStream.range(0, own.size()).allMatch(index -> meets(known.get(index), own.get(index)))) {
            return List.copyOf(known);
        }
        List<Meeting> matched = new ArrayList<>();
        int next = 0;
        for (int index = 0; index < own.size(); index++) {
            TimeSpan call = own.get(index);
            while (next + 1 < known.size() && distance(known.get(next + 1), call) < distance(known.get(next), call)) {
                next++;
            }
            boolean fits = next < known.size()
                    && meets(known.get(next), call)
                    && (index + 1 == own.size()
                            || distance(known.get(next), call) <= distance(known.get(next), own.get(index + 1)));
            matched.add(fits ? known.get(next++) : new Meeting(call.endNs()));
        }
        return matched;
    }

    private static boolean meets(Meeting meeting, TimeSpan call) {
        return call.startNs() < meeting.firstEndNs + SLACK_NS && meeting.lastStartNs < call.endNs() + SLACK_NS;
    }

    private static long distance(Meeting meeting, TimeSpan call) {
        return Math.abs(meeting.firstSeenEndNs - call.endNs());
    }
}
