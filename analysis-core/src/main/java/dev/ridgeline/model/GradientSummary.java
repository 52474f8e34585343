package dev.ridgeline.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The gradients that a graph compiler's tuning run declares, in the order of its file.
 *
 * @param fault why the file could not be read; then there are no rows
 */
public record GradientSummary(
        String file, List<Row> rows, @Nullable Note fault) {
    /** @param marker the name of the kernel that marks the gradient as ready */
    public record Row(String graph, String marker, long bytes, DataType type, String group) {}

    public List<String> graphs() {
        return rows.stream().map(Row::graph).distinct().toList();
    }
}
