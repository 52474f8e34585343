package dev.ridgeline.whatif;

import dev.ridgeline.model.BinarySearch;
import dev.ridgeline.model.LinkKind;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.NamePatterns;
import dev.ridgeline.model.SliceKind;
import dev.ridgeline.model.SliceMeaning;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.timeline.CaptureTimeline;
import dev.ridgeline.timeline.SliceLookup;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What one pattern fits in one capture. */
final class NameMatches {
    /** The ids of the names and operator types that fit. */
    final BitSet names = new BitSet();

    /** The host's time under the ops, frames and ranges that fit: a start and an end in turn. */
    final long[] boundsNs;

    NameMatches(CaptureTimeline timeline, String pattern) {
        IntStream.range(0, timeline.nameCount())
                .filter(name -> NamePatterns.fits(pattern, timeline.name(name)))
                .forEach(names::set);
        List<TimeSpan> spans = new ArrayList<>();
        List<TimeSpan> frames = new ArrayList<>();
        for (int slice = 0; slice < timeline.sliceCount && !names.isEmpty(); slice++) {
            if (names.get(timeline.nameIdOf(slice))
                    && isOnHost(timeline.kindOf(slice))
                    && !fitsAround(timeline, slice)) {
                (timeline.meaningOf(slice) == SliceMeaning.PYTHON_FRAME ? frames : spans).add(timeline.spanOf(slice));
            }
        }
        boundsNs = unionOf(Stream.of(spans.stream(), frames.stream(), backwardOf(timeline, unionOf(frames.stream())))
                .flatMap(each -> each));
    }

    boolean covers(long timeNs) {
        return covers(boundsNs, timeNs);
    }

    private boolean fitsAround(CaptureTimeline timeline, int slice) {
        int parent = timeline.parentOf(slice);
        return parent != Missing.INDEX && names.get(timeline.nameIdOf(parent));
    }

    private static boolean isOnHost(SliceKind kind) {
        return kind == SliceKind.HOST_OP || kind == SliceKind.RANGE || kind == SliceKind.LAUNCH;
    }

    /** A module's frame holds only its forward pass. Its backward nodes are found by their links. */
    private static Stream<TimeSpan> backwardOf(CaptureTimeline timeline, long[] framesNs) {
        return framesNs.length == 0
                ? Stream.empty()
                : new SliceLookup(timeline)
                        .linksFrom(0, timeline.sliceCount)
                        .filter(link -> link.kind() == LinkKind.FORWARD_BACKWARD
                                && covers(framesNs, timeline.spanOf(link.from()).startNs()))
                        .map(link -> {
                            int parent = timeline.parentOf(link.to());
                            return timeline.spanOf(
                                    parent != Missing.INDEX && timeline.meaningOf(parent) == SliceMeaning.BACKWARD_NODE
                                            ? parent
                                            : link.to());
                        });
    }

    private static boolean covers(long[] boundsNs, long timeNs) {
        return BinarySearch.firstAbove(boundsNs, boundsNs.length, timeNs) % 2 == 1;
    }

    private static long[] unionOf(Stream<TimeSpan> spans) {
        LongArrayList bounds = new LongArrayList();
        spans.sorted(Comparator.comparingLong(TimeSpan::startNs)).forEachOrdered(span -> {
            if (bounds.isEmpty() || span.startNs() > bounds.topLong()) {
                bounds.add(span.startNs());
                bounds.add(span.endNs());
            } else {
                bounds.add(Math.max(bounds.popLong(), span.endNs()));
            }
        });
        return bounds.toLongArray();
    }
}
