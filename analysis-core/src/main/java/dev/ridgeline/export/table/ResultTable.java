package dev.ridgeline.export.table;

import dev.ridgeline.model.Lists;
import dev.ridgeline.model.RowReport;
import dev.ridgeline.result.Report;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.result.Warning;
import dev.ridgeline.text.Message;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Results ready to be written.
 *
 * @param summary further top-level members for JSON
 * @param paragraphs what people read before the table
 * @param closing the lines that they read after it
 */
public record ResultTable<T>(
        List<TableColumn<T>> columns,
        List<T> rows,
        List<Warning> warnings,
        Map<String, @Nullable Object> summary,
        List<Message> paragraphs,
        List<Message> closing) {
    /** These say which capture a row is about, and people need them only where they differ. */
    private static final Set<String> SHOWN_IF_THEY_VARY = Set.of("run", "micro_batch");

    public static <T> ResultTable<T> of(List<TableColumn<T>> columns, Report<T> report) {
        return new ResultTable<>(columns, report.rows(), report.warnings(), Map.of(), List.of(), List.of());
    }

    public static <T> ResultTable<T> of(List<TableColumn<T>> columns, List<T> rows) {
        return of(columns, new RowReport<>(rows, List.of()));
    }

    public ResultTable<T> withWarningsFirst(List<Warning> earlier) {
        return new ResultTable<>(
                columns,
                rows,
                Stream.concat(earlier.stream(), warnings.stream().filter(warning -> !earlier.contains(warning)))
                        .toList(),
                summary,
                paragraphs,
                closing);
    }

    /** With one more top-level member in JSON. */
    public ResultTable<T> with(String key, @Nullable Object value) {
        Map<String, @Nullable Object> more = new LinkedHashMap<>(summary);
        more.put(key, value);
        return new ResultTable<>(columns, rows, warnings, more, paragraphs, closing);
    }

    /** Only the first rows. */
    public ResultTable<T> limitedTo(int most) {
        return withRows(rows.subList(0, Math.min(most, rows.size())));
    }

    public ResultTable<T> withRows(List<T> other) {
        return new ResultTable<>(columns, other, warnings, summary, paragraphs, closing);
    }

    /** After the others, whose places in CSV stay. */
    public ResultTable<T> withColumn(TableColumn<T> last) {
        return new ResultTable<>(Lists.concat(columns, List.of(last)), rows, warnings, summary, paragraphs, closing);
    }

    /** In place of the column with the same key. */
    public ResultTable<T> withReplaced(TableColumn<T> other) {
        return new ResultTable<>(
                columns.stream()
                        .map(column -> column.key().equals(other.key()) ? other : column)
                        .toList(),
                rows,
                warnings,
                summary,
                paragraphs,
                closing);
    }

    /** People see these lines in place of the rows, which are too wordy for a table. */
    public ResultTable<T> shownAsLines(List<Message> lines) {
        return new ResultTable<>(
                columns.stream().map(column -> column.headed(null)).toList(), rows, warnings, summary, lines, closing);
    }

    public ResultTable<T> headedBy(Message paragraph) {
        return new ResultTable<>(
                columns,
                rows,
                warnings,
                summary,
                Stream.concat(Stream.of(paragraph), paragraphs.stream()).toList(),
                closing);
    }

    public ResultTable<T> closedBy(List<Message> lines) {
        return new ResultTable<>(columns, rows, warnings, summary, paragraphs, Lists.concat(closing, lines));
    }

    /** The rows as they would be in JSON, for a table within another's summary. */
    public List<Map<String, @Nullable Object>> records() {
        return rows.stream()
                .map(row -> {
                    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
                    columns.forEach(
                            column -> fields.put(column.key(), column.value().apply(row)));
                    return fields;
                })
                .toList();
    }

    /** The columns for people: those with a heading that have something to say. */
    public List<TableColumn<T>> shownColumns() {
        return columns.stream()
                .filter(column -> column.heading() != null
                        && (column.traits().contains(TableColumn.Trait.ALWAYS_SHOWN) || hasContent(column)))
                .toList();
    }

    private boolean hasContent(TableColumn<T> column) {
        if (column.key().equals("device")) {
            return rows.stream()
                    .anyMatch(row -> row instanceof StepRow<?> step
                            ? step.rank() == null && step.device() != null
                            : column.value().apply(row) != null);
        }
        if (SHOWN_IF_THEY_VARY.contains(column.key())) {
            return rows.stream()
                            .map(row -> String.valueOf(column.value().apply(row)))
                            .distinct()
                            .limit(2)
                            .count()
                    > 1;
        }
        return rows.stream()
                .map(column.value())
                .anyMatch(cell -> cell != null && !cell.equals(false) && !cell.equals(List.of()));
    }
}
