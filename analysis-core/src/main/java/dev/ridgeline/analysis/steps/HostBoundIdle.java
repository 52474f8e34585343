package dev.ridgeline.analysis.steps;

import dev.ridgeline.model.TimeSpan;
import java.util.List;

/**
 * The time for which the device had nothing to do because the host had not yet sent the next task.
 *
 * @param largest the longest first
 */
public record HostBoundIdle(long totalNs, List<Gap> largest) {
    /**
     * @param span on the capture's own clock
     * @param lane of the host op that ended it; {@link Missing#INDEX} if only the runtime's call is known
     */
    public record Gap(TimeSpan span, int lane) {}
}
