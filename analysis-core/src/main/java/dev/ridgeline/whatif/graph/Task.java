package dev.ridgeline.whatif.graph;

import dev.ridgeline.analysis.backward.PhaseSpan;
import dev.ridgeline.analysis.groups.RankCall;
import dev.ridgeline.model.Missing;
import org.jspecify.annotations.Nullable;

/** A kernel, collective or copy while its capture's part of the graph is built. Times are on the capture's own clock. */
final class Task {
    enum Kind {
        KERNEL,
        COLLECTIVE,
        COPY
    }

    final Kind kind;
    final int slice;
    final int lane;
    final long startNs;
    long endNs;
    int type = Missing.INDEX;
    int step = Missing.INDEX;
    int ordinal = Missing.INDEX;

    /** When its op began, and when the host had handed it over. Both are missing if it is not linked. */
    long issueNs = Missing.VALUE;

    long sentNs = Missing.VALUE;

    int issueLane = Missing.INDEX;
    PhaseSpan.@Nullable Phase phase;
    boolean copiesBack;
    boolean carriesGradients;

    @Nullable
    RankCall call;

    /** A collective is two nodes: its rank comes to it, and leaves it. */
    int startNode;

    int endNode;

    /** Where the host has handed it over. */
    int sentNode = Missing.INDEX;

    Task(Kind kind, int slice, int lane, long startNs, long endNs) {
        this.kind = kind;
        this.slice = slice;
        this.lane = lane;
        this.startNs = startNs;
        this.endNs = endNs;
    }

    boolean isLinked() {
        return issueNs != Missing.VALUE;
    }

    boolean isCollective() {
        return kind == Kind.COLLECTIVE;
    }

    /** The clocks of the host and the device can disagree by microseconds. */
    void setHostTimes(long issuedNs, long handedOverNs) {
        sentNs = Math.min(Math.max(issuedNs, handedOverNs), startNs);
        issueNs = Math.min(issuedNs, sentNs);
    }

    /** For the order in which the host issued them. */
    long orderNs() {
        return isLinked() ? issueNs : startNs;
    }
}
