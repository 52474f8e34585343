package dev.ridgeline.analysis.collectives;

import dev.ridgeline.model.Missing;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.store.StoredRun;
import org.jspecify.annotations.Nullable;

/**
 * One rank's part in a collective, or one send or receive. Times are as recorded, and what is not known is {@code Missing}.
 *
 * @param step the label of the step marker that it was issued under
 * @param peer the rank that a send or receive names
 */
public record CollectiveCall(
        CollectiveKey key,
        StoredRun.Member member,
        int slice,
        String name,
        @Nullable String step,
        long startNs,
        long endNs,
        long hostNs,
        long transitNs,
        Volume volume,
        int peer) {
    /** @param isShard whether the payload is one rank's part of the whole message */
    public record Volume(long payloadBytes, boolean isShard, long wireBytes) {
        static final Volume UNKNOWN = new Volume(Missing.VALUE, false, Missing.VALUE);
    }

    public boolean isOfGloo() {
        return StatedPeers.isOfGloo(name);
    }

    public long durationNs() {
        return endNs - startNs;
    }

    public TimeSpan aligned() {
        return new TimeSpan(startNs, endNs).shifted(member.clockOffsetNs());
    }

    /** Such a call is in no recorded step. */
    CollectiveCall sentBeforeTheRecording() {
        return new CollectiveCall(
                key, member, slice, name, null, startNs, endNs, Missing.VALUE, transitNs, volume, peer);
    }
}
