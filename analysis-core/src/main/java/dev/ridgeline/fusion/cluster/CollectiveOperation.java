package dev.ridgeline.fusion.cluster;

import java.util.Arrays;
import java.util.Optional;

/** The collectives that the model knows. */
public enum CollectiveOperation {
    ALLREDUCE,
    REDUCE_SCATTER,
    ALLGATHER,
    BROADCAST,
    REDUCE,
    SCATTER,
    GATHER,
    ALLTOALL,
    SENDRECV,
    MULTIROOT_REDUCE,
    MULTIROOT_BROADCAST;

    /** Whatever the letter case and the punctuation. */
    public static Optional<CollectiveOperation> named(String name) {
        return Arrays.stream(values())
                .filter(known -> CollectiveAlgorithm.plain(known.name()).equals(CollectiveAlgorithm.plain(name)))
                .findFirst();
    }
}
