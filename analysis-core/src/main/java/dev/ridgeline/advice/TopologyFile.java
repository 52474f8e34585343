package dev.ridgeline.advice;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ridgeline.fusion.cluster.ClusterLevel;
import dev.ridgeline.fusion.cluster.ClusterModel;
import dev.ridgeline.fusion.cluster.CollectiveAlgorithm;
import dev.ridgeline.io.SmallJsonFiles;
import dev.ridgeline.model.UserException;
import dev.ridgeline.text.InvalidValueException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Reads a cluster from JSON: a list of {@code levels}, the innermost first. What a level leaves out is as for a server, or a network. */
public final class TopologyFile {
    private static final Set<String> FIELDS = new TreeSet<>(
            Set.of("ranks", "algorithm", "planes", "ports", "bandwidth", "reduce_bandwidth", "sync_ns", "jitter_ns"));

    private TopologyFile() {}

    public static ClusterModel read(Path file) {
        List<ClusterLevel> levels = new ArrayList<>();
        try {
            for (JsonNode level : SmallJsonFiles.read(file).path("levels")) {
                levels.add(levelOf(
                        level,
                        levels.isEmpty()
                                ? ClusterModel.ONE_SERVER.levels().get(0)
                                : ClusterLevel.network(
                                        1,
                                        levels.get(levels.size() - 1).ranks(),
                                        CollectiveAlgorithm.HALVING_DOUBLING,
                                        ClusterModel.NETWORK_BANDWIDTH)));
            }
        } catch (IllegalArgumentException wrong) {
            throw new UserException("advice.topology_level", file, levels.size() + 1, wrong);
        }
        if (levels.isEmpty()) {
            throw new UserException("advice.no_topology", file, "{\"levels\": [{\"ranks\": 8}, {\"ranks\": 4}]}");
        }
        return new ClusterModel(levels);
    }

    /** @throws IllegalArgumentException if there is none */
    public static CollectiveAlgorithm algorithmNamed(String name) {
        return CollectiveAlgorithm.named(name)
                .orElseThrow(() -> new InvalidValueException(
                        "advice.unknown_algorithm", name, Arrays.toString(CollectiveAlgorithm.values())));
    }

    private static ClusterLevel levelOf(JsonNode level, ClusterLevel usual) {
        if (!level.has("ranks")
                || !level.propertyStream().map(Map.Entry::getKey).allMatch(FIELDS::contains)) {
            throw new InvalidValueException("advice.level_fields", FIELDS.toString());
        }
        return new ClusterLevel(
                (int) number(level, "ranks", 0),
                level.has("algorithm") ? algorithmNamed(level.path("algorithm").asText("")) : usual.algorithm(),
                (int) number(level, "planes", usual.planes()),
                (int) number(level, "ports", usual.ports()),
                number(level, "bandwidth", usual.bandwidth()),
                number(level, "reduce_bandwidth", usual.reduceBandwidth()),
                (long) number(level, "sync_ns", (double) usual.syncNs()),
                (long) number(level, "jitter_ns", (double) usual.jitterNs()));
    }

    private static double number(JsonNode level, String name, double usual) {
        try {
            return level.has(name) ? new BigDecimal(level.path(name).asText("")).doubleValue() : usual;
        } catch (NumberFormatException none) {
            throw new InvalidValueException("advice.not_a_number", name);
        }
    }
}
