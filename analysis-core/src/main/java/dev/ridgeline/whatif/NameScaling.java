package dev.ridgeline.whatif;

import dev.ridgeline.model.BinarySearch;
import dev.ridgeline.model.Missing;
import dev.ridgeline.timeline.CaptureTimeline;
import dev.ridgeline.whatif.graph.Category;
import dev.ridgeline.whatif.graph.JobGraph;
import dev.ridgeline.whatif.graph.Nodes;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiPredicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Makes what has a matching name faster or slower. A collective under it keeps its transfer, which is the link's. */
final class NameScaling {
    private static final int REMEMBERED_PATTERNS = 8;

    private final JobGraph job;

    /** By pattern, for each capture. A slider asks about one pattern many times. */
    private final Map<String, List<NameMatches>> matches = new LinkedHashMap<>();

    private final Supplier<List<CaptureTimeline>> timelines;

    NameScaling(JobGraph job, Supplier<List<CaptureTimeline>> timelines) {
        this.job = job;
        this.timelines = timelines;
    }

    /** Returns the scalings that fit nothing in the replayed steps. */
    List<Change.Scaling> apply(List<Change.Scaling> scalings, long[] durationsNs) {
        if (scalings.isEmpty()) {
            return List.of();
        }
        List<List<NameMatches>> found =
                scalings.stream().map(scaling -> matchesOf(scaling.pattern())).toList();
        BitSet used = new BitSet();
        List<Scaler> scalers = IntStream.range(0, job.captures.size())
                .mapToObj(capture -> new Scaler(capture, scalings, found, used))
                .toList();
        for (int node = 0; node < job.nodes.size(); node++) {
            if (durationsNs[node] > 0) {
                durationsNs[node] = Math.round((double) durationsNs[node]
                        * scalers.get(job.nodes.capture(node)).factorOf(node));
            }
        }
        return IntStream.range(0, scalings.size())
                .filter(index -> !used.get(index))
                .mapToObj(scalings::get)
                .toList();
    }

    private synchronized List<NameMatches> matchesOf(String pattern) {
        if (!matches.containsKey(pattern) && matches.size() == REMEMBERED_PATTERNS) {
            matches.remove(matches.keySet().iterator().next());
        }
        return matches.computeIfAbsent(
                pattern,
                unseen -> timelines.get().stream()
                        .map(timeline -> new NameMatches(timeline, pattern))
                        .toList());
    }

    /** The scalings in one capture. */
    private final class Scaler {
        private final CaptureTimeline timeline;
        private final List<Change.Scaling> scalings;
        private final BitSet used;

        /** Null for a scaling of other ranks. */
        private final @Nullable NameMatches[] found;

        private final long[] boundsNs;

        Scaler(int capture, List<Change.Scaling> scalings, List<List<NameMatches>> all, BitSet used) {
            this.scalings = scalings;
            this.used = used;
            timeline = timelines.get().get(capture);
            Integer rank = job.captures.get(capture).rank();
            found = new NameMatches[scalings.size()];
            IntStream.range(0, found.length)
                    .filter(index -> scalings.get(index).ranks().isEmpty()
                            || (rank != null && scalings.get(index).ranks().contains(rank)))
                    .forEach(index -> found[index] = all.get(index).get(capture));
            boundsNs = Arrays.stream(found)
                    .filter(Objects::nonNull)
                    .flatMapToLong(own -> LongStream.of(own.boundsNs))
                    .sorted()
                    .toArray();
        }

        double factorOf(int node) {
            Nodes nodes = job.nodes;
            Category category = nodes.category(node);
            if (nodes.isOnHostThread(node)) {
                return meanFactor(nodes.hostTimeNs(node), nodes.hostTimeNs(node) + nodes.durationNs(node));
            }
            boolean isWork = category == Category.COMPUTING || category == Category.COPY || category.isOfHost();
            if (!isWork && category != Category.TRANSFER) {
                return 1;
            }
            int slice = nodes.slice(node);
            int type = nodes.type(node);
            return lastFitting((own, everywhere) -> (slice != Missing.INDEX
                            && (isWork || everywhere)
                            && (own.names.get(timeline.nameIdOf(slice))
                                    || (type != Missing.INDEX && own.names.get(type))))
                    || (isWork && own.covers(nodes.hostTimeNs(node))));
        }

        private double meanFactor(long startNs, long endNs) {
            double scaledNs = 0;
            int next = BinarySearch.firstAbove(boundsNs, boundsNs.length, startNs);
            for (long fromNs = startNs; fromNs < endNs; next++) {
                long atNs = fromNs;
                fromNs = next < boundsNs.length ? Math.min(endNs, boundsNs[next]) : endNs;
                scaledNs += (double) (fromNs - atNs) * lastFitting((own, everywhere) -> own.covers(atNs));
            }
            return endNs > startNs ? scaledNs / (double) (endNs - startNs) : 1;
        }

        private double lastFitting(BiPredicate<NameMatches, Boolean> fits) {
            double factor = 1;
            for (int index = 0; index < found.length; index++) {
                NameMatches own = found[index];
                if (own != null && fits.test(own, scalings.get(index).ranks().isEmpty())) {
                    used.set(index);
                    factor = scalings.get(index).factor();
                }
            }
            return factor;
        }
    }
}
