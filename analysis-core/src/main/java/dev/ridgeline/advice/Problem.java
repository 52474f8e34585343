package dev.ridgeline.advice;

import dev.ridgeline.fusion.Gradients;
import dev.ridgeline.model.DataType;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Gradients to be split.
 *
 * @param typical each at its median over the steps
 * @param current the ends of the split in use; null if it is not known
 */
public record Problem(
        Gradients typical,
        List<Gradients> byStep,
        @Nullable List<Integer> current,
        List<DataType> types,
        String group) {
    public static final String WORLD_GROUP = "hccl_world_group";

    /** The width of the type that holds the most gradients; that of float32 if none is known. */
    public int elementBytes() {
        return types.stream()
                .filter(type -> type != DataType.UNKNOWN)
                .collect(Collectors.groupingBy(type -> type, TreeMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .max(Map.Entry.comparingByValue())
                .map(most -> (int) most.getKey().bytesOf(1))
                .orElse(Float.BYTES);
    }
}
