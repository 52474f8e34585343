package dev.ridgeline.store;

import org.jspecify.annotations.Nullable;

/**
 * How a capture's clock relates to its run's.
 *
 * @param offsetNs what to add to the capture's times
 * @param residualNs how far apart paired collectives typically still end; null if none were paired
 * @param pairs how many collectives the offset rests on; null until it has been estimated
 */
public record ClockOffset(
        long offsetNs, @Nullable Long residualNs, @Nullable Integer pairs) {
    public static final ClockOffset AS_RECORDED = new ClockOffset(0, null, null);
}
