package dev.ridgeline.timeline;

import dev.ridgeline.io.Progress;
import dev.ridgeline.model.LaneRole;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.TimeSpan;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/**
 * What the slices of some lanes add up to within a span. A slice counts only with its part inside the span, and what
 * the vendor derived from other slices does not count.
 *
 * @param names by total, the largest first
 * @param summedNs the sum of all durations, in which nested and parallel slices count several times
 * @param coveredNs the time under at least one slice
 */
public record RangeTotals(List<Name> names, long count, long summedNs, long coveredNs) {
    /** @param shiftNs added to the capture's times, it gives the span's */
    public record Lanes(CaptureTimeline timeline, long shiftNs, List<Lane> lanes) {}

    /** The slices of one name. */
    public record Name(String name, long count, long totalNs, long selfNs, long maxNs) {
        public long meanNs() {
            return Math.round((double) totalNs / (double) count);
        }

        Name plus(Name other) {
            return new Name(
                    name,
                    count + other.count,
                    totalNs + other.totalNs,
                    selfNs + other.selfNs,
                    Math.max(maxNs, other.maxNs));
        }
    }

    /** A slice of the capture with that id. */
    public record Found(String capture, int slice, long durationNs) {}

    /** The longest slice of that name that reaches into the span. */
    public static Optional<Found> longest(List<Lanes> selection, TimeSpan span, String name) {
        return selection.stream()
                .flatMap(lanes -> {
                    CaptureTimeline timeline = lanes.timeline;
                    int id = IntStream.range(0, timeline.nameCount())
                            .filter(known -> timeline.name(known).equals(name))
                            .findFirst()
                            .orElse(Missing.INDEX);
                    return lanes.lanes.stream()
                            .filter(lane -> lane.role() != LaneRole.DERIVED)
                            .flatMap(lane -> lane.rows().stream())
                            .flatMap(row -> {
                                int first = row.firstVisibleFrom(span.startNs() - lanes.shiftNs);
                                return IntStream.range(
                                                first, row.firstStartingAtOrAfter(span.endNs() - lanes.shiftNs, first))
                                        .filter(slice -> row.nameOf(slice) == id)
                                        .mapToObj(slice -> new Found(
                                                timeline.capture.manifest().id(), slice, row.durationNs(slice)));
                            });
                })
                .max(Comparator.comparingLong(Found::durationNs));
    }

    /** Works on all cores. */
    public static RangeTotals of(List<Lanes> selection, TimeSpan span, Progress progress) {
        Map<String, Name> byName = new ConcurrentHashMap<>();
        List<TotalsByName> tallies = selection.parallelStream()
                .map(lanes -> new TotalsByName(lanes, span.shifted(-lanes.shiftNs), progress))
                .toList();
        tallies.parallelStream().forEach(tally -> tally.run(name -> byName.merge(name.name, name, Name::plus)));
        List<Name> names = byName.values().stream()
                .sorted(Comparator.comparingLong(Name::totalNs).reversed().thenComparing(Name::name))
                .toList();
        long count = names.stream().mapToLong(Name::count).sum();
        // Each piece of the span is measured alone, which also gives a cancellation its chance.
        int pieces = (int) Math.min(64, 1 + count / 100_000);
        long coveredNs = IntStream.range(0, pieces)
                .parallel()
                .mapToLong(piece -> {
                    progress.advance(0);
                    long lengthNs = span.durationNs() / pieces;
                    long fromNs = span.startNs() + piece * lengthNs;
                    CoveredTime cover = new CoveredTime(
                            new TimeSpan(fromNs, piece + 1 == pieces ? span.endNs() : fromNs + lengthNs));
                    tallies.forEach(tally -> tally.addTo(cover));
                    return cover.measure();
                })
                .sum();
        return new RangeTotals(
                names, count, names.stream().mapToLong(Name::totalNs).sum(), coveredNs);
    }
}
