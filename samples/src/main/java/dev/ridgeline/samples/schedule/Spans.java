package dev.ridgeline.samples.schedule;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Set arithmetic on spans. */
public final class Spans {
    private Spans() {}

    /** The time that any of the spans covers, as sorted spans that do not touch. */
    public static List<Span> union(List<Span> spans) {
        List<Span> union = new ArrayList<>();
        for (Span span :
                spans.stream().sorted(Comparator.comparingLong(Span::startNs)).toList()) {
            int last = union.size() - 1;
            if (last >= 0 && span.startNs() <= union.get(last).endNs()) {
                union.set(last, hull(List.of(union.get(last), span)));
            } else {
                union.add(span);
            }
        }
        return union;
    }

    /** The length of the union. */
    public static long coveredNs(List<Span> spans) {
        return union(spans).stream().mapToLong(Span::durationNs).sum();
    }

    /** How long both lists cover at once. */
    public static long sharedNs(List<Span> some, List<Span> others) {
        return coveredNs(some) + coveredNs(others) - coveredNs(concat(some, others));
    }

    /** From the first start to the last end of one or more spans. */
    public static Span hull(List<Span> spans) {
        return new Span(
                spans.stream().mapToLong(Span::startNs).min().orElseThrow(),
                spans.stream().mapToLong(Span::endNs).max().orElseThrow());
    }

    /** The parts of a span that none of the others covers. */
    public static List<Span> outside(Span whole, List<Span> others) {
        List<Span> parts = new ArrayList<>();
        long fromNs = whole.startNs();
        for (Span other : union(others)) {
            long toNs = Math.min(other.startNs(), whole.endNs());
            if (toNs > fromNs) {
                parts.add(new Span(fromNs, toNs));
            }
            fromNs = Math.max(fromNs, other.endNs());
        }
        if (whole.endNs() > fromNs) {
            parts.add(new Span(fromNs, whole.endNs()));
        }
        return parts;
    }

    public static List<Span> concat(List<Span> some, List<Span> others) {
        return Stream.concat(some.stream(), others.stream()).toList();
    }
}
