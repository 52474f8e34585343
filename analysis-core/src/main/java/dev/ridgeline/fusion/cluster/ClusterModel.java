package dev.ridgeline.fusion.cluster;

import dev.ridgeline.fusion.CollectiveCost;
import dev.ridgeline.text.InvalidValueException;
import dev.ridgeline.text.Message;
import java.util.List;
import java.util.Locale;

/** Levels from the innermost outwards. A collective passes through each in turn. */
public record ClusterModel(List<ClusterLevel> levels) {
    /** Those of a 910B or an A3, inside a server and between servers. */
    public static final double SERVER_BANDWIDTH = 18.3;

    public static final double NETWORK_BANDWIDTH = 20;

    public static final ClusterModel ONE_SERVER =
            new ClusterModel(List.of(ClusterLevel.server(8, CollectiveAlgorithm.RING, SERVER_BANDWIDTH)));

    public ClusterModel {
        levels = List.copyOf(levels);
    }

    /** @throws IllegalArgumentException if a level's algorithm has no formula for it */
    public CollectiveCost costOf(CollectiveOperation operation, int roots) {
        double alphaNs = 0;
        double nsPerByte = 0;
        double message = 1;
        for (ClusterLevel level : levels) {
            if (operation == CollectiveOperation.ALLREDUCE || operation == CollectiveOperation.REDUCE_SCATTER) {
                message /= level.planes();
            }
            if (level.ranks() > 1) {
                AlgorithmCoefficients work = AlgorithmCoefficients.of(
                                operation, level.algorithm(), level.ranks(), 1, Math.min(roots, level.ranks()))
                        .orElseThrow(() -> new InvalidValueException(
                                "advice.no_formula",
                                operation.name().toLowerCase(Locale.ROOT),
                                level.algorithm().toString()));
                alphaNs += level.startUpNs(work);
                nsPerByte += message * level.nsPerByte(work);
            }
            message *= operation == CollectiveOperation.ALLGATHER ? level.ranks() : 1;
        }
        return new CollectiveCost(Math.round(alphaNs), nsPerByte);
    }

    /** Such as "8 by ring at 18.3 GB/s, times 4 by H-D at 20.0 GB/s". */
    public Message describe() {
        return levels.stream()
                .filter(level -> level.ranks() > 1 || level.equals(levels.get(0)))
                .map(level -> Message.of(
                        "advice.cluster_level", level.ranks(), level.algorithm().toString(), level.bandwidth()))
                .reduce((inner, outer) -> Message.of("advice.cluster_times", inner, outer))
                .orElse(Message.EMPTY);
    }
}
