package dev.ridgeline.analysis.collectives;

import dev.ridgeline.model.TimeSpan;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Pairs collectives across ranks: those of one key that run at the same time on the aligned clocks are one. */
final class CollectiveMatcher {

    private final Map<CollectiveKey, List<Match>> byKey = new HashMap<>();

    /** Returns each call's match, and leaves the places of sends and receives empty. The calls are one rank's, in order of end. */
    Match[] join(int rankIndex, List<CollectiveCall> calls) {
        Match[] joined = new Match[calls.size()];
        IntStream.range(0, calls.size())
                .filter(index -> !calls.get(index).key().isPointToPoint())
                .boxed()
                .collect(Collectors.groupingBy(index -> calls.get(index).key()))
                .forEach((key, places) -> {
                    List<Match> known = byKey.computeIfAbsent(key, unseen -> new ArrayList<>());
                    List<TimeSpan> own = places.stream()
                            .map(place -> calls.get(place).aligned())
                            .toList();
                    List<Match> matched = match(known, own);
                    for (int index = 0; index < own.size(); index++) {
                        Match match = matched.get(index);
                        if (match.ranks == 0) {
                            known.add(match);
                        }
                        match.add(rankIndex, calls.get(places.get(index)));
                        joined[places.get(index)] = match;
                    }
                    known.sort(Comparator.comparingLong(match -> match.firstSeenEndNs));
                });
        return joined;
    }

    /** Order decides where nothing is missing, since short collectives can lie closer together than the clocks agree. */
    private static List<Match> match(List<Match> known, List<TimeSpan> own) {
        if (known.size() == own.size()
                && IntStream.range(0, own.size()).allMatch(index -> overlaps(known.get(index), own.get(index)))) {
            return List.copyOf(known);
        }
        List<Match> matched = new ArrayList<>();
        int next = 0;
        for (int index = 0; index < own.size(); index++) {
            TimeSpan call = own.get(index);
            while (next + 1 < known.size() && distance(known.get(next + 1), call) < distance(known.get(next), call)) {
                next++;
            }
            boolean fits = next < known.size()
                    && overlaps(known.get(next), call)
                    && (index + 1 == own.size()
                            || distance(known.get(next), call) <= distance(known.get(next), own.get(index + 1)));
            matched.add(fits ? known.get(next++) : new Match());
        }
        return matched;
    }

    private static boolean overlaps(Match match, TimeSpan call) {
        return call.startNs() < match.firstEndNs + Match.SLACK_NS && match.lastStartNs < call.endNs() + Match.SLACK_NS;
    }

    private static long distance(Match match, TimeSpan call) {
        return Math.abs(match.firstSeenEndNs - call.endNs());
    }
}
