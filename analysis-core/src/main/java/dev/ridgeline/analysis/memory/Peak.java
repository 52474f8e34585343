package dev.ridgeline.analysis.memory;

/** The most that was held, and when it was first reached, on the capture's own clock. */
public record Peak(long bytes, long timeNs) {
    static Peak higher(Peak earlier, Peak later) {
        return later.bytes > earlier.bytes ? later : earlier;
    }
}
