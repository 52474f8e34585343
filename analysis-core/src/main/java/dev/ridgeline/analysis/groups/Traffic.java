package dev.ridgeline.analysis.groups;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.analysis.collectives.CollectiveCall;
import dev.ridgeline.model.Missing;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The figures of some calls for one rank: the mean over the ranks that made them. A figure is null if no call has it. */
public final class Traffic {
    /** A sum for each rank that knows the figure. */
    private static final class Mean {
        private long sum;
        private int ranks;
        private int lastRank = -1;

        void add(int rank, @Nullable Long value) {
            if (value != null) {
                sum += value;
                ranks += rank == lastRank ? 0 : 1;
                lastRank = rank;
            }
        }

        @Nullable
        Long get() {
            return ranks == 0 ? null : Math.round((double) sum / ranks);
        }
    }

    private final Mean count = new Mean();
    private final Mean bytes = new Mean();
    private final Mean wireBytes = new Mean();
    private final Mean messageBytes = new Mean();
    private final Mean durationNs = new Mean();
    private final Mean transferNs = new Mean();
    private final Mean waitNs = new Mean();
    private final Mean hiddenNs = new Mean();
    private final Mean exposedNs = new Mean();

    // Of the calls whose size and transfer are both known.
    private double timedBytes;
    private double timedBusBytes;
    private long timedNs;
    private boolean lacksTransfer;
    private @Nullable CollectiveCall longest;

    /** All calls of one rank come together. */
    void add(int rank, RankCall own) {
        CollectiveCall call = own.call();
        Long transfer = own.transferNs();
        Long exposed = own.exposedNs();
        Long message = own.messageBytes();
        count.add(rank, 1L);
        lacksTransfer |= transfer == null;
        bytes.add(rank, Missing.toNull(call.volume().payloadBytes()));
        wireBytes.add(rank, Missing.toNull(call.volume().wireBytes()));
        messageBytes.add(rank, message);
        durationNs.add(rank, call.durationNs());
        transferNs.add(rank, transfer);
        waitNs.add(rank, transfer == null ? null : call.durationNs() - transfer);
        exposedNs.add(rank, exposed);
        hiddenNs.add(rank, exposed == null ? null : call.durationNs() - exposed);
        if (message != null && transfer != null && transfer > 0) {
            timedBytes += (double) message;
            timedBusBytes += (double) message * requireNonNullElse(own.busFactor(), Double.NaN);
            timedNs += transfer;
        }
        longest = longest == null || call.durationNs() > longest.durationNs() ? call : longest;
    }

    public long count() {
        return requireNonNullElse(count.get(), 0L);
    }

    public @Nullable Long bytes() {
        return bytes.get();
    }

    public @Nullable Long wireBytes() {
        return wireBytes.get();
    }

    /** See {@link RankCall#messageBytes}. */
    public @Nullable Long messageBytes() {
        return messageBytes.get();
    }

    public long durationNs() {
        return requireNonNullElse(durationNs.get(), 0L);
    }

    public @Nullable Long transferNs() {
        return transferNs.get();
    }

    /** Whether some call is in the duration, but neither in the transfer nor in the wait. */
    boolean lacksTransfer() {
        return lacksTransfer;
    }

    public @Nullable Long waitNs() {
        return waitNs.get();
    }

    public @Nullable Long hiddenNs() {
        return hiddenNs.get();
    }

    public @Nullable Long exposedNs() {
        return exposedNs.get();
    }

    /** In GB/s, as is {@link #busBandwidth}. */
    public @Nullable Double algorithmBandwidth() {
        return timedNs == 0 ? null : timedBytes / (double) timedNs;
    }

    public @Nullable Double busBandwidth() {
        return timedNs == 0 || Double.isNaN(timedBusBytes) ? null : timedBusBytes / (double) timedNs;
    }

    public Optional<CollectiveCall> longest() {
        return Optional.ofNullable(longest);
    }
}
