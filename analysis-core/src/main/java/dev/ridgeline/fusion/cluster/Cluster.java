package dev.ridgeline.fusion.cluster;

import dev.ridgeline.fusion.Cost;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Levels from the innermost outwards. A collective passes through each in turn. */
public record Cluster(List<Level> levels) {
    /** Those of a 910B or an A3, inside a server and between servers. */
    public static final double SERVER_BANDWIDTH = 18.3;

    public static final double NETWORK_BANDWIDTH = 20;

    public static final Cluster ONE_SERVER = new Cluster(List.of(Level.server(8, Algorithm.RING, SERVER_BANDWIDTH)));

    public Cluster {
        levels = List.copyOf(levels);
    }

    /** @throws IllegalArgumentException if a level's algorithm has no formula for it */
    public Cost costOf(Operation operation, int roots) {
        double alphaNs = 0;
        double nsPerByte = 0;
        double message = 1;
        for (Level level : levels) {
            if (operation == Operation.ALLREDUCE || operation == Operation.REDUCE_SCATTER) {
                message /= level.planes();
            }
            if (level.ranks() > 1) {
                Coefficients work = Coefficients.of(
                                operation, level.algorithm(), level.ranks(), 1, Math.min(roots, level.ranks()))
                        .orElseThrow(() -> new IllegalArgumentException("there is no formula for %s by %s"
                                .formatted(operation.name().toLowerCase(Locale.ROOT), level.algorithm())));
                alphaNs += level.startUpNs(work);
                nsPerByte += message * level.nsPerByte(work);
            }
            message *= operation == Operation.ALLGATHER ? level.ranks() : 1;
        }
        return new Cost(Math.round(alphaNs), nsPerByte);
    }

    /** Such as "8 by ring at 18.3 GB/s, times 4 by H-D at 20.0 GB/s". */
    public String describe() {
        return levels.stream()
                .filter(level -> level.ranks() > 1 || level.equals(levels.get(0)))
                .map(level -> "%d by %s at %s GB/s".formatted(level.ranks(), level.algorithm(), level.bandwidth()))
                .collect(Collectors.joining(", times "));
    }
}
