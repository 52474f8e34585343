package dev.ridgeline.whatif.graph;

import dev.ridgeline.analysis.collectives.CollectiveKey;
import dev.ridgeline.analysis.groups.JobGroup;
import dev.ridgeline.analysis.groups.RankCall;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.TimeSpan;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A collective, a message or the call of a role, on all the ranks that take part. Times count from the replay's start. */
public final class Meeting {
    /** One rank's part: the nodes at which it comes and leaves, and when it did. */
    public record Part(int cameNode, int leftNode, TimeSpan span) {}

    public final List<Part> parts = new ArrayList<>(2);

    /** Null for the call of a role, and for a collective that is no known call. */
    public final @Nullable JobGroup group;

    final @Nullable CollectiveKey key;

    /** What the time is that is not transfer, once all captured ranks have come. */
    final Category rest;

    /** The vendor's figure, and the payload; either can be missing. */
    final long transitNs;

    final long bytes;

    final boolean sharesLink;

    /** The nodes of that time and of the transfer. */
    int restNode = Missing.INDEX;

    int transferNode = Missing.INDEX;

    Meeting(@Nullable RankCall call, Category rest, boolean sharesLink) {
        group = call == null ? null : call.group();
        key = call == null ? null : call.call().key();
        transitNs = call == null ? Missing.VALUE : call.match().transitNs;
        bytes = call == null ? Missing.VALUE : call.call().volume().payloadBytes();
        this.rest = rest;
        this.sharesLink = sharesLink;
    }

    public int transferNode() {
        return transferNode;
    }

    /** Every node that takes any of its time. */
    public IntStream nodes() {
        return IntStream.concat(
                IntStream.of(restNode, transferNode), parts.stream().mapToInt(Part::leftNode));
    }

    long metNs() {
        return parts.stream().mapToLong(part -> part.span.startNs()).max().orElseThrow();
    }

    /** A sender that only hands its data over, and the root of a broadcast, do not wait for the transfer. */
    boolean awaitsTransfer(Part part, long metNs, long lastEndNs) {
        return (key != null && key.synchronizes()) || 2 * (part.span.endNs() - metNs) >= lastEndNs - metNs;
    }

    /** From when all had come until the first that awaits it had left. */
    TimeSpan sharedSpan() {
        long metNs = metNs();
        long lastEndNs =
                parts.stream().mapToLong(part -> part.span.endNs()).max().orElseThrow();
        return new TimeSpan(
                metNs,
                Math.max(
                        metNs,
                        parts.stream()
                                .filter(part -> awaitsTransfer(part, metNs, lastEndNs))
                                .mapToLong(part -> part.span.endNs())
                                .min()
                                .orElse(metNs)));
    }
}
