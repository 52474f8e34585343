package dev.ridgeline.read.table;

import dev.ridgeline.dialect.TensorTypesAndShapes;
import dev.ridgeline.io.Progress;
import dev.ridgeline.io.SourceStreams;
import dev.ridgeline.model.DataType;
import dev.ridgeline.model.GradientList;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.SourceMetadata;
import dev.ridgeline.model.UserException;
import dev.ridgeline.read.io.DecimalParser;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.WarningCode;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Reads a user's list of gradients: the columns {@code bytes} and {@code ready_ns}, and optionally {@code dtype} and {@code group}. */
public final class GradientTable {
    /** A petabyte, and eleven days: sums of a million such still cannot overflow unnoticed. */
    private static final long LARGEST = 1_000_000_000_000_000L;

    private static final int MOST_ROWS = 1_000_000;
    private static final int MOST_MEBIBYTES = 256;

    /** No backward pass over so many bytes is quicker. */
    private static final long SHORTEST_BACKWARD_NS = 100_000;

    private static final long SMALLEST_MODEL_BYTES = 1_000_000;
    private static final Pattern FRACTION = Pattern.compile("\\d*[.,]\\d*[1-9]\\d*");

    private record Row(long bytes, long readyNs, DataType type, String group) {}

    private GradientTable() {}

    public static GradientList read(Path file, @Nullable Charset encoding) {
        SourceMetadata facts = SourceMetadata.withEncoding(encoding);
        try (CsvTable table =
                CsvTable.limitedTo(MOST_ROWS, MOST_MEBIBYTES, file, facts, Progress.NONE, "bytes", "ready_ns")) {
            int bytes = table.requiredColumn("bytes");
            int ready = table.requiredColumn("ready_ns", "ready_us", "ready_ms");
            int digits = ready == table.column("ready_ns")
                    ? 0
                    : ready == table.column("ready_us") ? DecimalParser.MICROS : DecimalParser.MILLIS;
            int group = table.column("group");
            int type = table.column("dtype");
            GroupSpellings groups = new GroupSpellings();
            Map<String, DataType> types = new HashMap<>();
            List<Row> rows = new ArrayList<>();
            long total = 0;
            boolean isNamed = false;
            Set<Integer> fractional = new HashSet<>();
            while (table.next()) {
                if (table.isNamedAsSummary()) {
                    throw table.fault(0, "read.cell.sum");
                }
                if (rows.size() > 1 && bytes > 0 && table.text(0).isEmpty() && isNamed && table.count(bytes) == total) {
                    table.noteSummaryRow();
                    continue;
                }
                isNamed = !table.text(0).isEmpty();
                rows.add(new Row(
                        amount(table, bytes, 0),
                        amount(table, ready, digits),
                        types.computeIfAbsent(table.text(type), unseen -> typeOf(table)),
                        groups.add(table.text(group))));
                noteIfFractional(table, bytes, fractional);
                noteIfFractional(table, digits == 0 ? ready : CsvTable.ABSENT, fractional);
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
            long lastNs = sorted.get(sorted.size() - 1).readyNs;
            if (digits == 0 && isTooQuick(lastNs, total, fractional.contains(ready))) {
                facts.note(WarningCode.UNIT_DOUBTFUL, "read.ready_unit", file.getFileName(), Message.duration(lastNs));
            }
            if (fractional.contains(bytes)) {
                facts.note(WarningCode.UNIT_DOUBTFUL, "read.bytes_unit", file.getFileName());
            }
            UnaryOperator<String> usualSpelling = groups.usualSpellings(file, facts);
            return new GradientList(
                    sorted.stream().mapToLong(Row::bytes).toArray(),
                    sorted.stream().mapToLong(Row::readyNs).toArray(),
                    sorted.stream().map(Row::type).toList(),
                    sorted.stream().map(Row::group).map(usualSpelling).toList(),
                    facts.notes);
        } catch (IOException failure) {
            throw SourceStreams.unreadable(file, failure);
        }
    }

    private static boolean isTooQuick(long lastNs, long bytes, boolean hasFractions) {
        return lastNs < SHORTEST_BACKWARD_NS && (hasFractions || (lastNs > 0 && bytes >= SMALLEST_MODEL_BYTES));
    }

    private static void noteIfFractional(CsvTable table, int column, Set<Integer> fractional) {
        if (!StringUtils.isNumeric(table.text(column))
                && FRACTION.matcher(table.text(column)).matches()) {
            fractional.add(column);
        }
    }

    private static long amount(CsvTable table, int column, int digits) {
        long value = digits == 0 ? table.count(column) : table.number(column, digits);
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
