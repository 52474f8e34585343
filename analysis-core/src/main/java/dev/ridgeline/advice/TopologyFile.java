package dev.ridgeline.advice;

import dev.ridgeline.fusion.cluster.Algorithm;
import dev.ridgeline.fusion.cluster.Cluster;
import dev.ridgeline.fusion.cluster.Level;
import dev.ridgeline.model.Progress;
import dev.ridgeline.model.SmallJson;
import dev.ridgeline.model.SourceStreams;
import dev.ridgeline.result.RidgelineException;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Reads a cluster from JSON: a list of {@code levels}, the innermost first. What a level leaves out is as for a server, or a network. */
public final class TopologyFile {
    private static final Set<String> FIELDS = new TreeSet<>(
            Set.of("ranks", "algorithm", "planes", "ports", "bandwidth", "reduce_bandwidth", "sync_ns", "jitter_ns"));
    private static final int MAX_BYTES = 1 << 20;

    private TopologyFile() {}

    public static Cluster read(Path file) {
        List<Level> levels = new ArrayList<>();
        try (InputStream in = SourceStreams.open(file, Progress.NONE)) {
            for (SmallJson level :
                    SmallJson.parse(in.readNBytes(MAX_BYTES)).get("levels").elements()) {
                levels.add(levelOf(
                        level,
                        levels.isEmpty()
                                ? Cluster.ONE_SERVER.levels().get(0)
                                : Level.network(
                                        1,
                                        levels.get(levels.size() - 1).ranks(),
                                        Algorithm.HALVING_DOUBLING,
                                        Cluster.NETWORK_BANDWIDTH)));
            }
        } catch (IllegalArgumentException wrong) {
            throw new RidgelineException(
                    "%s, level %d: %s. Correct it.".formatted(file, levels.size() + 1, wrong.getMessage()), wrong);
        } catch (IOException failure) {
            throw SourceStreams.unreadable(file, failure);
        }
        if (levels.isEmpty()) {
            throw new RidgelineException(
                    "%s describes no cluster. Write JSON such as {\"levels\": [{\"ranks\": 8}, {\"ranks\": 4}]}."
                            .formatted(file));
        }
        return new Cluster(levels);
    }

    /** @throws IllegalArgumentException if there is none */
    public static Algorithm algorithmNamed(String name) {
        return Algorithm.named(name)
                .orElseThrow(() -> new IllegalArgumentException(
                        "'%s' is none of the algorithms %s".formatted(name, Arrays.toString(Algorithm.values()))));
    }

    private static Level levelOf(SmallJson level, Level usual) {
        if (!level.members().containsKey("ranks")
                || !FIELDS.containsAll(level.members().keySet())) {
            throw new IllegalArgumentException("it needs ranks, and may have only %s".formatted(FIELDS));
        }
        return new Level(
                (int) number(level, "ranks", 0),
                level.members().containsKey("algorithm")
                        ? algorithmNamed(level.get("algorithm").text())
                        : usual.algorithm(),
                (int) number(level, "planes", usual.planes()),
                (int) number(level, "ports", usual.ports()),
                number(level, "bandwidth", usual.bandwidth()),
                number(level, "reduce_bandwidth", usual.reduceBandwidth()),
                (long) number(level, "sync_ns", (double) usual.syncNs()),
                (long) number(level, "jitter_ns", (double) usual.jitterNs()));
    }

    private static double number(SmallJson level, String name, double usual) {
        try {
            return level.members().containsKey(name)
                    ? new BigDecimal(level.get(name).text()).doubleValue()
                    : usual;
        } catch (NumberFormatException none) {
            throw new IllegalArgumentException("its %s is not a number".formatted(name), none);
        }
    }
}
