package dev.ridgeline.ui.search;

import dev.ridgeline.model.Progress;
import dev.ridgeline.model.Unknown;
import dev.ridgeline.timeline.Lane;
import dev.ridgeline.timeline.Matches;
import dev.ridgeline.timeline.NameQuery;
import dev.ridgeline.ui.run.OpenCapture;
import dev.ridgeline.ui.run.RunSession;
import dev.ridgeline.ui.run.SliceRef;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A search's matches in every capture. They are ordered by time, then by capture, then by id. Its methods read the store. */
final class Results {
    /** One match. */
    record Hit(int part, SliceRef slice, long startNs) {
        static final Comparator<Hit> ORDER = Comparator.comparingLong(Hit::startNs)
                .thenComparingInt(Hit::part)
                .thenComparingInt(hit -> hit.slice.slice());

        /** A place in the order just before everything that starts then. */
        static Hit before(long timeNs) {
            return new Hit(-1, new SliceRef("", 0), timeNs);
        }
    }

    /** A match in words. */
    record Row(Hit hit, String name, String rank, String lane, long durationNs) {}

    private record Part(OpenCapture capture, Matches matches) {}

    private final List<Part> parts;

    Results(RunSession session, NameQuery query, Progress progress) {
        parts = session.run().members().parallelStream()
                .map(member -> session.capture(member.id()))
                .map(capture -> new Part(capture, Matches.find(capture.timeline(), query, progress)))
                .filter(part -> part.matches.count() > 0)
                .toList();
    }

    long count() {
        return parts.stream().mapToLong(part -> part.matches.count()).sum();
    }

    Map<String, BitSet> byCapture() {
        return parts.stream()
                .collect(Collectors.toMap(part -> part.capture.member().id(), part -> part.matches.slices()));
    }

    List<Row> first(int limit) {
        return IntStream.range(0, parts.size())
                .boxed()
                .flatMap(part ->
                        Arrays.stream(parts.get(part).matches.first(limit)).mapToObj(slice -> hit(part, slice)))
                .sorted(Hit.ORDER)
                .limit(limit)
                .map(this::describe)
                .toList();
    }

    /** The next match in that direction, going round at the ends. */
    Optional<Hit> beside(Hit from, int direction) {
        return nearest(from, direction)
                .or(() -> nearest(Hit.before(direction > 0 ? -Long.MAX_VALUE / 2 : Long.MAX_VALUE / 2), direction));
    }

    /** Counted from 1. */
    long placeOf(Hit hit) {
        return 1
                + IntStream.range(0, parts.size())
                        .mapToLong(part -> parts.get(part).matches.countBefore(timeIn(part, hit), sliceIn(part, hit)))
                        .sum();
    }

    private Optional<Hit> nearest(Hit from, int direction) {
        return IntStream.range(0, parts.size())
                .boxed()
                .flatMap(part -> {
                    Matches matches = parts.get(part).matches;
                    int slice = direction > 0
                            ? matches.after(timeIn(part, from), sliceIn(part, from))
                            : matches.before(timeIn(part, from), sliceIn(part, from));
                    return slice == Unknown.INDEX ? Stream.empty() : Stream.of(hit(part, slice));
                })
                .min(direction > 0 ? Hit.ORDER : Hit.ORDER.reversed());
    }

    private long timeIn(int part, Hit hit) {
        return hit.startNs - parts.get(part).capture.shiftNs();
    }

    /** Of slices that start together, all in an earlier capture come before the hit, and none in a later one. */
    private static int sliceIn(int part, Hit hit) {
        return part == hit.part ? hit.slice.slice() : part < hit.part ? Integer.MAX_VALUE - 1 : -1;
    }

    private Hit hit(int part, int slice) {
        OpenCapture capture = parts.get(part).capture;
        return new Hit(
                part,
                new SliceRef(capture.member().id(), slice),
                capture.timeline().spanOf(slice).startNs() + capture.shiftNs());
    }

    private Row describe(Hit hit) {
        OpenCapture capture = parts.get(hit.part).capture;
        int slice = hit.slice.slice();
        Lane lane = capture.timeline().laneOf(slice);
        return new Row(
                hit,
                capture.timeline().nameOf(slice),
                capture.rank().title(),
                lane.process() + " / " + lane.name(),
                capture.timeline().spanOf(slice).durationNs());
    }
}
