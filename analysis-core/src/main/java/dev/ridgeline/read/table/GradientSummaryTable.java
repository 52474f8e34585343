package dev.ridgeline.read.table;

import dev.ridgeline.dialect.Tensors;
import dev.ridgeline.model.GradientSummary;
import dev.ridgeline.model.Progress;
import dev.ridgeline.model.SourceFacts;
import dev.ridgeline.model.SourceStreams;
import dev.ridgeline.result.RidgelineException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads {@code gradient_summary.csv}. It refuses what the vendor's reader passes over in silence. */
public final class GradientSummaryTable {
    private static final String SIZE = "gradient_size(byte)";
    private static final String MARKER = "trace_node_name";
    private static final String REMEDY = "Copy the tuning run's file again.";
    private static final long LARGEST_BYTES = 1L << 42;
    private static final int MOST_ROWS = 1_000_000;

    private GradientSummaryTable() {}

    /** A fault is kept in the result: the profile is whole without this file, and only the gradients need it. */
    public static GradientSummary read(Path file, SourceFacts facts) {
        String name = facts.inUsersTerms(file.toString());
        try {
            return new GradientSummary(name, rowsOf(file), null);
        } catch (RidgelineException faulty) {
            return new GradientSummary(name, List.of(), facts.inUsersTerms(String.valueOf(faulty.getMessage())));
        }
    }

    private static List<GradientSummary.Row> rowsOf(Path file) {
        try (CsvTable table = new CsvTable(file, Progress.NONE, SIZE, MARKER)) {
            int size = table.requiredColumn(SIZE);
            int type = table.requiredColumn("data_type");
            int graph = table.requiredColumn("graph_id");
            int group = table.requiredColumn("group_name");
            int marker = table.requiredColumn(MARKER);
            List<GradientSummary.Row> rows = new ArrayList<>();
            Set<List<String>> seen = new HashSet<>();
            while (table.next()) {
                long bytes = table.count(size);
                if (bytes < 0 || bytes > LARGEST_BYTES) {
                    throw table.fault(size, "is not a size in bytes", REMEDY);
                }
                GradientSummary.Row row = new GradientSummary.Row(
                        filled(table, graph, table.label(graph)),
                        filled(table, marker, table.text(marker)),
                        bytes,
                        Tensors.typeOf(table.text(type)),
                        table.text(group));
                if (!seen.add(List.of(row.graph(), row.marker()))) {
                    throw table.fault(marker, "is listed twice for graph " + row.graph(), REMEDY);
                }
                if (rows.size() == MOST_ROWS) {
                    throw table.fault(marker, "is beyond Ridgeline's limit of a million gradients", REMEDY);
                }
                rows.add(row);
            }
            if (rows.isEmpty()) {
                throw new RidgelineException(
                        "%s lists no gradients; a tuning run empties it when it starts. Let the run finish."
                                .formatted(file));
            }
            return rows;
        } catch (IOException failure) {
            throw SourceStreams.unreadable(file, failure);
        }
    }

    private static String filled(CsvTable table, int column, @Nullable String cell) {
        if (cell == null || cell.isEmpty()) {
            throw table.fault(column, "is missing", REMEDY);
        }
        return cell;
    }
}
