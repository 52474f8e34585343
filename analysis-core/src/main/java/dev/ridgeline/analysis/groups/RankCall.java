package dev.ridgeline.analysis.groups;

import dev.ridgeline.analysis.capture.StepSummary;
import dev.ridgeline.analysis.collectives.CollectiveCall;
import dev.ridgeline.analysis.collectives.Match;
import dev.ridgeline.analysis.scan.KernelCover;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.result.StepRow;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One rank's call, with what the other ranks and its own kernels add.
 *
 * @param step null if it is in none
 * @param isChosen false in a step that is not asked for, or not compared
 * @param betweenStages whether it joins ranks that do different work, so that waiting in it shows no straggler
 * @param kernels null where they were not recorded
 */
public record RankCall(
        CollectiveCall call,
        Match match,
        JobGroup group,
        @Nullable StepRow<StepSummary> step,
        boolean isChosen,
        boolean betweenStages,
        @Nullable KernelCover kernels) {
    /** The transfer of a smaller payload is too short to matter. For a larger one, some modes of HCCL just state none. */
    public static final long SMALL_BYTES = 1_000_000;

    public boolean isSend() {
        return call.key().isPointToPoint();
    }

    /** Whether every rank that took part in it was captured. */
    public boolean isWhole() {
        return isSend() ? match.ranks == 2 : group.ranks != null && match.ranks >= group.ranks.size();
    }

    /** The vendor's figure. Without one, the rank that came last has not waited. */
    public @Nullable Long transferNs() {
        return call.transitNs() != Missing.VALUE
                ? Long.valueOf(call.transitNs())
                : isWhole() ? Long.valueOf(isSend() && call.isOfGloo() ? sinceBothCameNs() : match.shortestNs) : null;
    }

    /** All but the transfer, taken to come first. On the capture's own clock. */
    public Optional<TimeSpan> waitSpan() {
        return Optional.ofNullable(transferNs())
                .map(transferNs -> new TimeSpan(call.startNs(), call.endNs() - transferNs));
    }

    /** How long it lasted before the last captured rank came. */
    public long waitingNs() {
        return match.waitingNs(call.aligned());
    }

    /** The part of the call's first so many nanoseconds that has no kernel beside it; all of it where that is not known. */
    public long exposedWithin(long lengthNs) {
        return lengthNs - (kernels == null ? 0 : kernels.coveredNs(call.startNs(), call.startNs() + lengthNs));
    }

    public @Nullable Long exposedNs() {
        return kernels == null ? null : exposedWithin(call.durationNs());
    }

    /** The whole message, of which an all-gather's input is only a shard. Side files have only the traffic to tell it by. */
    public @Nullable Long messageBytes() {
        CollectiveCall.Volume volume = call.volume();
        Integer size = group.size;
        if (volume.payloadBytes() > 0) {
            return !volume.isShard()
                    ? Long.valueOf(volume.payloadBytes())
                    : size == null ? null : Long.valueOf(volume.payloadBytes() * size);
        }
        Double factor = busFactor();
        return match.wireBytes <= 0 || factor == null || factor == 0
                ? null
                : Long.valueOf(Math.round((double) match.wireBytes / factor));
    }

    /** A gloo sender is done once its message is in a buffer, so the shorter call says nothing of the transfer. */
    private long sinceBothCameNs() {
        return Math.max(0, call.aligned().endNs() - match.lastStartNs);
    }

    /** How many bytes a rank moves for each byte of the message, by the convention of the HCCL and NCCL tests. */
    public @Nullable Double busFactor() {
        int passes = switch (call.key().kind()) {
            case ALL_REDUCE -> 2;
            case ALL_GATHER, REDUCE_SCATTER, ALL_TO_ALL -> 1;
            default -> 0;
        };
        Integer size = group.size;
        return passes == 0 ? Double.valueOf(1) : size == null ? null : Double.valueOf(passes * (size - 1.0) / size);
    }
}
