package dev.ridgeline.analysis.idle;

import org.jspecify.annotations.Nullable;

/** The idle stretches of one cause, or of one cause and name, over all chosen ranks. */
public final class IdleTotal {
    public final String run;
    public final IdleCause cause;
    public final @Nullable String name;
    private long count;
    private long totalNs;
    private IdleStretch longest;
    double share;

    IdleTotal(String run, IdleStretch first, @Nullable String name) {
        this.run = run;
        this.cause = first.cause();
        this.name = name;
        this.longest = first;
    }

    void add(IdleStretch stretch) {
        count++;
        totalNs += stretch.span().durationNs();
        longest = stretch.span().durationNs() > longest.span().durationNs() ? stretch : longest;
    }

    public long count() {
        return count;
    }

    public long totalNs() {
        return totalNs;
    }

    public IdleStretch longest() {
        return longest;
    }

    /** Of all idle time. */
    public double share() {
        return share;
    }
}
