package dev.ridgeline.fusion.cluster;

import java.util.Arrays;
import java.util.Optional;

/** The collectives that the model knows. */
public enum Operation {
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
    public static Optional<Operation> named(String name) {
        return Arrays.stream(values())
                .filter(known -> Algorithm.plain(known.name()).equals(Algorithm.plain(name)))
                .findFirst();
    }
}
