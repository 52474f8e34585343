package dev.ridgeline.ui.search;

import dev.ridgeline.model.Missing;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.timeline.Lane;
import dev.ridgeline.timeline.SearchMatches;
import dev.ridgeline.ui.run.OpenCapture;
import dev.ridgeline.ui.run.RunSession;
import dev.ridgeline.ui.run.SliceRef;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A search's matches in every capture. They are ordered by time, then by capture, then by id. Its methods read the store. */
final class SearchResults {
    /** One match. */
    record Match(int part, SliceRef slice, long startNs) {
        static final Comparator<Match> ORDER = Comparator.comparingLong(Match::startNs)
                .thenComparingInt(Match::part)
                .thenComparingInt(hit -> hit.slice.slice());

        /** A place in the order just before everything that starts then. */
        static Match before(long timeNs) {
            return new Match(-1, new SliceRef("", 0), timeNs);
        }
    }

    /** A match in words. */
    record Row(Match hit, String name, String rank, String lane, long durationNs) {}

    private record CaptureMatches(OpenCapture capture, SearchMatches matches) {}

    private final List<CaptureMatches> parts;

    SearchResults(RunSession session, List<StoredRun.Member> members, Function<OpenCapture, SearchMatches> find) {
        parts = members.parallelStream()
                .map(member -> session.capture(member.id()))
                .map(capture -> new CaptureMatches(capture, find.apply(capture)))
                .filter(part -> part.matches.count > 0)
                .toList();
    }

    long count() {
        return parts.stream().mapToLong(part -> part.matches.count).sum();
    }

    Map<String, BitSet> byCapture() {
        return parts.stream().collect(Collectors.toMap(part -> part.capture.member.id(), part -> part.matches.slices));
    }

    List<Row> first(int limit) {
        return IntStream.range(0, parts.size())
                .boxed()
                .flatMap(part ->
                        Arrays.stream(parts.get(part).matches.first(limit)).mapToObj(slice -> hit(part, slice)))
                .sorted(Match.ORDER)
                .limit(limit)
                .map(this::describe)
                .toList();
    }

    /** The next match in that direction, going round at the ends. */
    Optional<Match> beside(Match from, int direction) {
        return nearest(from, direction)
                .or(() -> nearest(Match.before(direction > 0 ? -Long.MAX_VALUE / 2 : Long.MAX_VALUE / 2), direction));
    }

    /** Counted from 1. */
    long placeOf(Match hit) {
        return 1
                + IntStream.range(0, parts.size())
                        .mapToLong(part -> parts.get(part).matches.countBefore(timeIn(part, hit), sliceIn(part, hit)))
                        .sum();
    }

    private Optional<Match> nearest(Match from, int direction) {
        return IntStream.range(0, parts.size())
                .boxed()
                .flatMap(part -> {
                    SearchMatches matches = parts.get(part).matches;
                    int slice = direction > 0
                            ? matches.after(timeIn(part, from), sliceIn(part, from))
                            : matches.before(timeIn(part, from), sliceIn(part, from));
                    return slice == Missing.INDEX ? Stream.empty() : Stream.of(hit(part, slice));
                })
                .min(direction > 0 ? Match.ORDER : Match.ORDER.reversed());
    }

    private long timeIn(int part, Match hit) {
        return hit.startNs - parts.get(part).capture.shiftNs;
    }

    /** Of slices that start together, all in an earlier capture come before the hit, and none in a later one. */
    private static int sliceIn(int part, Match hit) {
        return part == hit.part ? hit.slice.slice() : part < hit.part ? Integer.MAX_VALUE - 1 : -1;
    }

    private Match hit(int part, int slice) {
        OpenCapture capture = parts.get(part).capture;
        return new Match(
                part,
                new SliceRef(capture.member.id(), slice),
                capture.timeline().spanOf(slice).startNs() + capture.shiftNs);
    }

    private Row describe(Match hit) {
        OpenCapture capture = parts.get(hit.part).capture;
        int slice = hit.slice.slice();
        Lane lane = capture.timeline().laneOf(slice);
        return new Row(
                hit,
                capture.timeline().nameOf(slice),
                capture.rank.title(),
                lane.process() + " / " + lane.name(),
                capture.timeline().spanOf(slice).durationNs());
    }
}
