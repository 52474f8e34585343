package dev.ridgeline.read.table;

import dev.ridgeline.dialect.TensorTypesAndShapes;
import dev.ridgeline.io.Progress;
import dev.ridgeline.io.SourceStreams;
import dev.ridgeline.model.DataType;
import dev.ridgeline.model.GradientList;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.SourceMetadata;
import dev.ridgeline.model.UserException;
import dev.ridgeline.text.WarningCode;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a user's list of gradients: the columns {@code bytes} and {@code ready_ns}, and optionally {@code dtype} and {@code group}. */
public final class GradientTable {
    /** A petabyte, and eleven days: sums of a million such still cannot overflow unnoticed. */
    private static final long LARGEST = 1_000_000_000_000_000L;

    private static final Pattern TOTAL = Pattern.compile("(?i)(?:grand )?totals?:?|sum:?|[合总]计");

    private record Row(long bytes, long readyNs, DataType type, String group) {}

    private GradientTable() {}

    public static GradientList read(Path file, @Nullable Charset encoding) {
        SourceMetadata facts = SourceMetadata.withEncoding(encoding);
        try (CsvTable table = new CsvTable(file, facts, Progress.NONE, "bytes", "ready_ns")) {
            int bytes = table.requiredColumn("bytes");
            int ready = table.requiredColumn("ready_ns");
            List<Row> rows = new ArrayList<>();
            long total = 0;
            while (table.next()) {
                if (TOTAL.matcher(table.text(0)).matches()) {
                    throw table.fault(0, "read.cell.sum");
                }
                rows.add(new Row(
                        amount(table, bytes), amount(table, ready), typeOf(table), table.text(table.column("group"))));
                total += rows.get(rows.size() - 1).bytes;
                if (total > LARGEST) {
                    throw table.fault(bytes, "read.cell.petabyte");
                }
            }

            table.noteCut();
            if (rows.isEmpty()) {
                throw new UserException("read.no_gradients", file);
            }
            List<Row> sorted =
                    rows.stream().sorted(Comparator.comparingLong(Row::readyNs)).toList();
            if (!sorted.equals(rows)) {
                facts.note(WarningCode.GRADIENTS_SORTED, "read.gradients_sorted", file.getFileName());
            }
            return new GradientList(
                    sorted.stream().mapToLong(Row::bytes).toArray(),
                    sorted.stream().mapToLong(Row::readyNs).toArray(),
                    sorted.stream().map(Row::type).toList(),
                    sorted.stream().map(Row::group).toList(),
                    facts.notes);
        } catch (IOException failure) {
            throw SourceStreams.unreadable(file, failure);
        }
    }

    private static long amount(CsvTable table, int column) {
        long value = table.count(column);
        if (value < 0 || value > LARGEST) {
            throw table.fault(
                    column,
                    value == Missing.VALUE
                            ? "read.cell.amount_missing"
                            : value < 0 ? "read.cell.amount_negative" : "read.cell.amount_too_large");
        }
        return value;
    }

    private static DataType typeOf(CsvTable table) {
        String spelling = table.text(table.column("dtype"));
        DataType type = TensorTypesAndShapes.typeOf(spelling.replace("torch.", ""));
        if (type == DataType.UNKNOWN && !spelling.isEmpty()) {
            throw table.fault(table.column("dtype"), "read.cell.not_a_type");
        }
        return type;
    }
}
