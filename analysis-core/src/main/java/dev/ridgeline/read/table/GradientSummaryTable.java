package dev.ridgeline.read.table;

import dev.ridgeline.dialect.TensorTypesAndShapes;
import dev.ridgeline.io.Progress;
import dev.ridgeline.io.SourceStreams;
import dev.ridgeline.model.GradientSummary;
import dev.ridgeline.model.Note;
import dev.ridgeline.model.SourceMetadata;
import dev.ridgeline.model.UserException;
import dev.ridgeline.result.RidgelineException;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.WarningCode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Reads {@code gradient_summary.csv}. It refuses what the vendor's reader passes over in silence. */
public final class GradientSummaryTable {
    private static final String SIZE = "gradient_size(byte)";
    private static final String MARKER = "trace_node_name";

    private static final long LARGEST_BYTES = 1L << 42;
    private static final int MOST_ROWS = 1_000_000;
    private static final int MOST_MEBIBYTES = 256;

    private GradientSummaryTable() {}

    /** A fault is kept in the result: the profile is whole without this file, and only the gradients need it. */
    public static GradientSummary read(Path file, SourceMetadata facts) {
        String name = facts.pathShownAs(file.toString());
        try {
            return new GradientSummary(name, rowsOf(file, facts), null);
        } catch (RidgelineException faulty) {
            return new GradientSummary(
                    name,
                    List.of(),
                    new Note(WarningCode.TUNING_FAULT, Message.reason(faulty)).mapStrings(facts::pathShownAs));
        }
    }

    private static List<GradientSummary.Row> rowsOf(Path file, SourceMetadata facts) {
        try (CsvTable table = CsvTable.limitedTo(MOST_ROWS, MOST_MEBIBYTES, file, facts, Progress.NONE, SIZE, MARKER)) {
            int size = table.requiredColumn(SIZE);
            int type = table.requiredColumn("data_type");
            int graph = table.requiredColumn("graph_id");
            int group = table.requiredColumn("group_name");
            int marker = table.requiredColumn(MARKER);
            List<GradientSummary.Row> rows = new ArrayList<>();
            Set<List<String>> seen = new HashSet<>();
            GroupSpellings groups = new GroupSpellings();
            while (table.next()) {
                long bytes = table.count(size);
                if (bytes < 0 || bytes > LARGEST_BYTES) {
                    throw table.fault(size, "read.cell.tuning_size");
                }
                GradientSummary.Row row = new GradientSummary.Row(
                        filled(table, graph, table.label(graph)),
                        filled(table, marker, table.text(marker)),
                        bytes,
                        TensorTypesAndShapes.typeOf(table.text(type)),
                        groups.add(table.text(group)));
                if (!seen.add(List.of(row.graph(), row.marker()))) {
                    throw table.fault(marker, "read.cell.tuning_twice", row.graph());
                }

                rows.add(row);
            }
            if (rows.isEmpty()) {
                throw new UserException("read.tuning_empty", file);
            }
            UnaryOperator<String> usual = groups.usualSpellings(file, facts);
            return rows.stream()
                    .map(row -> new GradientSummary.Row(
                            row.graph(), row.marker(), row.bytes(), row.type(), usual.apply(row.group())))
                    .toList();
        } catch (IOException failure) {
            throw SourceStreams.unreadable(file, failure);
        }
    }

    private static String filled(CsvTable table, int column, @Nullable String cell) {
        if (cell == null || cell.isEmpty()) {
            throw table.fault(column, "read.cell.tuning_missing");
        }
        return cell;
    }
}
