package dev.ridgeline.read.table;

import dev.ridgeline.dialect.Tensors;
import dev.ridgeline.model.DataType;
import dev.ridgeline.model.GradientList;
import dev.ridgeline.model.Note;
import dev.ridgeline.model.Progress;
import dev.ridgeline.model.SourceFacts;
import dev.ridgeline.model.SourceStreams;
import dev.ridgeline.model.Unknown;
import dev.ridgeline.result.RidgelineException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;

/** Reads a user's list of gradients: the columns {@code bytes} and {@code ready_ns}, and optionally {@code dtype} and {@code group}. */
public final class GradientTable {
    /** A petabyte, and eleven days: sums of a million such still cannot overflow unnoticed. */
    private static final long LARGEST = 1_000_000_000_000_000L;

    private static final Pattern TOTAL = Pattern.compile("(?i)(?:grand )?totals?:?|sum:?|[合总]计");

    private record Row(long bytes, long readyNs, DataType type, String group) {}

    private GradientTable() {}

    public static GradientList read(Path file) {
        try (CsvTable table = new CsvTable(file, Progress.NONE, "bytes", "ready_ns")) {
            int bytes = table.requiredColumn("bytes");
            int ready = table.requiredColumn("ready_ns");
            List<Row> rows = new ArrayList<>();
            long total = 0;
            while (table.next()) {
                if (TOTAL.matcher(table.text(0)).matches()) {
                    throw table.fault(0, "is a sum and no gradient", "Remove that row.");
                }
                rows.add(new Row(
                        amount(table, bytes), amount(table, ready), typeOf(table), table.text(table.column("group"))));
                total += rows.get(rows.size() - 1).bytes;
                if (total > LARGEST) {
                    throw table.fault(bytes, "takes the total above a petabyte", "Give sizes in bytes.");
                }
            }
            SourceFacts facts = new SourceFacts();
            table.noteCut(facts);
            if (rows.isEmpty()) {
                throw new RidgelineException(
                        "%s lists no gradients. Give a row for each, with its bytes and ready_ns.".formatted(file));
            }
            List<Row> sorted =
                    rows.stream().sorted(Comparator.comparingLong(Row::readyNs)).toList();
            if (!sorted.equals(rows)) {
                facts.notes.add(Note.of(
                        "gradients_sorted",
                        "%s is not in order of ready_ns. Its rows were sorted, and a plan's ends count in that order.",
                        file.getFileName()));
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
                    value == Unknown.VALUE ? "is missing" : value < 0 ? "is negative" : "is too large",
                    "Give bytes, and nanoseconds from the start of the backward pass.");
        }
        return value;
    }

    private static DataType typeOf(CsvTable table) {
        String spelling = table.text(table.column("dtype"));
        DataType type = Tensors.typeOf(spelling.replace("torch.", ""));
        if (type == DataType.UNKNOWN && !spelling.isEmpty()) {
            throw table.fault(
                    table.column("dtype"), "is not a data type", "Use a name such as float32, float16 or bfloat16.");
        }
        return type;
    }
}
