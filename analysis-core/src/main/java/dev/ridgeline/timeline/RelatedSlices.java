package dev.ridgeline.timeline;

import dev.ridgeline.model.LinkKind;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.TimeSpan;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What leads to a slice and what it leads to: host op, launch and kernel in a chain, and forward beside backward. */
public final class RelatedSlices {
    /** An op that holds a whole step issues thousands of kernels. */
    public static final int MAX_TASKS = 40;

    /** From a cause to its effect. */
    public record Arrow(int from, int to, LinkKind kind) {}

    private final CaptureTimeline timeline;
    private final SliceLookup lookup;
    private final int slice;
    private final Set<Arrow> arrows = new LinkedHashSet<>();
    private int counterpart = Missing.INDEX;

    public RelatedSlices(CaptureTimeline timeline, SliceLookup lookup, int slice) {
        this.timeline = timeline;
        this.lookup = lookup;
        this.slice = slice;
        tasks().forEach(this::addChain);
        lookup.linksOf(slice).stream()
                .filter(link -> !isCausal(link.kind()))
                .limit(MAX_TASKS)
                .forEach(link -> arrows.add(arrow(slice, link)));
        findCounterpart();
    }

    public List<Arrow> arrows() {
        return List.copyOf(arrows);
    }

    /** The next slice along the chain; {@link Missing#INDEX} at its end. An op also follows its child ops' links. */
    public int next() {
        return arrows.stream()
                .filter(arrow -> arrow.from == slice || (isCausal(arrow.kind) && isInside(arrow.from)))
                .mapToInt(Arrow::to)
                .findFirst()
                .orElse(Missing.INDEX);
    }

    public int previous() {
        return arrows.stream()
                .filter(arrow -> arrow.to == slice)
                .mapToInt(Arrow::from)
                .findFirst()
                .orElse(Missing.INDEX);
    }

    /** The backward node of a forward op, or the reverse, also from what runs inside them; {@link Missing#INDEX} if there is none. */
    public int counterpart() {
        return counterpart;
    }

    private static boolean isCausal(LinkKind kind) {
        return kind == LinkKind.ISSUE || kind == LinkKind.LAUNCH;
    }

    private static Arrow arrow(int slice, SliceDetail.Link link) {
        return link.outgoing()
                ? new Arrow(slice, link.other(), link.kind())
                : new Arrow(link.other(), slice, link.kind());
    }

    private List<Integer> tasks() {
        if (lookup.linksOf(slice).stream().anyMatch(link -> isCausal(link.kind()) && !link.outgoing())) {
            return List.of(slice);
        }
        TimeSpan span = timeline.spanOf(slice);
        return timeline.laneOf(slice).rows().stream()
                .filter(row -> row.end() > slice)
                .flatMap(row -> {
                    boolean own = row.first() <= slice;
                    int from = own ? slice : row.firstStartingAtOrAfter(span.startNs(), row.first());
                    return lookup.linksFrom(from, own ? slice + 1 : row.firstStartingAtOrAfter(span.endNs(), from))
                            .filter(arrow -> isCausal(arrow.kind) && isInside(arrow.from))
                            .limit(MAX_TASKS);
                })
                .map(Arrow::to)
                .distinct()
                .sorted(Comparator.comparingLong(timeline.start::get))
                .limit(MAX_TASKS)
                .toList();
    }

    private boolean isInside(int inner) {
        int at = inner;
        while (at != Missing.INDEX && at != slice) {
            at = timeline.parent.getInt(at);
        }
        return at == slice;
    }

    private void addChain(int task) {
        int op = lookup.sourceOf(task, LinkKind.ISSUE);
        int launch = lookup.sourceOf(task, LinkKind.LAUNCH);
        if (op != Missing.INDEX) {
            arrows.add(new Arrow(op, launch == Missing.INDEX ? task : launch, LinkKind.ISSUE));
        }
        if (launch != Missing.INDEX) {
            arrows.add(new Arrow(launch, task, LinkKind.LAUNCH));
        }
    }

    private void findCounterpart() {
        int issuer = arrows.stream()
                .filter(arrow -> arrow.kind == LinkKind.ISSUE && !isInside(arrow.from))
                .mapToInt(Arrow::from)
                .findFirst()
                .orElse(slice);
        for (int op = issuer; op != Missing.INDEX; op = timeline.parent.getInt(op)) {
            for (SliceDetail.Link link : lookup.linksOf(op)) {
                if (link.kind() == LinkKind.FORWARD_BACKWARD) {
                    counterpart = link.other();
                    arrows.add(arrow(op, link));
                    return;
                }
            }
        }
    }
}
