package dev.ridgeline.export.table;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.model.Memo;
import dev.ridgeline.text.Language;
import dev.ridgeline.text.Message;
import java.io.IOException;
import java.io.Writer;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Tables for people. */
public final class TextTableWriter {
    private static final int PARAGRAPH_WIDTH = 110;
    private static final int WIDEST_CELL = 72;
    private static final int KEPT_END = 28;
    private static final int HEADINGS = -1;
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\u202A-\\u202E\\u2066-\\u2069]");
    private static final Pattern MARKUP =
            Pattern.compile("[\\\\`*\\[\\]<>|&~]|(?<![\\p{L}\\p{N}])_|_(?![\\p{L}\\p{N}])");

    private TextTableWriter() {}

    /** Text from a profile must not be able to steer a terminal. */
    public static String printable(String text) {
        return isPlainAscii(text) ? text : CONTROL.matcher(text).replaceAll("\uFFFD");
    }

    /** Text from a profile must not become markup. */
    public static String asMarkdown(String text) {
        return MARKUP.matcher(printable(text)).replaceAll("\\\\$0");
    }

    /** Each row is formatted twice, once for the widths, so that a long table is never held as text. */
    static <T> void writePlain(ResultTable<T> table, Language language, Writer out) throws IOException {
        List<TableColumn<T>> columns = table.shownColumns();
        for (String paragraph : linesOf(table.paragraphs(), language)) {
            String wrapped = wrap(printable(paragraph));
            out.write((paragraph.startsWith(" ") ? wrapped.replace("\n", "\n    ") : wrapped) + "\n");
        }
        if (columns.isEmpty()) {
            out.write(table.paragraphs().isEmpty() ? Message.of("table.no_rows").in(language) + "\n" : "");
            return;
        }
        out.write(table.paragraphs().isEmpty() ? "" : "\n");
        List<PlainColumn<T>> plain = IntStream.range(0, columns.size())
                .mapToObj(index -> new PlainColumn<>(table, columns.get(index), index == columns.size() - 1, language))
                .toList();
        for (int row = HEADINGS; row < table.rows().size(); row++) {
            for (PlainColumn<T> column : plain) {
                column.width = Math.max(column.width, column.cellAt(row).width);
            }
        }
        StringBuilder line = new StringBuilder();
        for (int row = HEADINGS; row < table.rows().size(); row++) {
            line.setLength(0);
            for (PlainColumn<T> column : plain) {
                column.appendTo(line, row);
            }
            out.write(line.toString().stripTrailing());
            out.write('\n');
        }
        out.write(
                table.closing().isEmpty()
                        ? ""
                        : linesOf(table.closing(), language).stream()
                                .map(TextTableWriter::printable)
                                .collect(Collectors.joining("\n", "\n", "\n")));
    }

    static <T> void writeMarkdown(ResultTable<T> table, Language language, Writer out) throws IOException {
        List<TableColumn<T>> columns = table.shownColumns();
        for (String paragraph : linesOf(table.paragraphs(), language)) {
            out.write(asMarkdown(paragraph) + "\n\n");
        }
        if (columns.isEmpty()) {
            out.write(table.paragraphs().isEmpty() ? Message.of("table.no_rows").in(language) + "\n" : "");
            return;
        }
        for (int row = HEADINGS; row < table.rows().size(); row++) {
            out.write(Arrays.stream(cells(table, columns, row, language))
                    .map(TextTableWriter::asMarkdown)
                    .collect(Collectors.joining(" | ", "| ", " |\n")));
            if (row == HEADINGS) {
                out.write(columns.stream()
                        .map(column -> isLeftAligned(table, column) ? "---" : "---:")
                        .collect(Collectors.joining(" | ", "| ", " |\n")));
            }
        }
        // An indented block is code, in which nothing is markup and a setting stays as it must be pasted.
        out.write(linesOf(table.closing(), language).stream()
                .map(line -> "    " + printable(line) + "\n")
                .collect(Collectors.joining("", table.closing().isEmpty() ? "" : "\n", "")));
    }

    /** @param row an index, or {@link #HEADINGS} */
    private static <T> String[] cells(ResultTable<T> table, List<TableColumn<T>> columns, int row, Language language) {
        String[] cells = new String[columns.size()];
        Arrays.setAll(
                cells,
                column -> (row == HEADINGS
                                ? requireNonNull(columns.get(column).heading())
                                : columns.get(column).display(table.rows().get(row)))
                        .in(language));
        return cells;
    }

    private static boolean isPlainAscii(String text) {
        for (int at = 0; at < text.length(); at++) {
            if (text.charAt(at) < ' ' || text.charAt(at) > '~') {
                return false;
            }
        }
        return true;
    }

    private static <T> boolean isLeftAligned(ResultTable<T> table, TableColumn<T> column) {
        return column.isText()
                || (!table.rows().isEmpty() && column.value().apply(table.rows().get(0)) instanceof List);
    }

    /** Chinese characters take two cells of a terminal. */
    public static int width(String text) {
        return isPlainAscii(text)
                ? text.length()
                : text.codePoints()
                        .map(point -> Character.isIdeographic(point)
                                        || (point >= 0x3000 && point <= 0x30FF)
                                        || (point >= 0xFF00 && point <= 0xFF60)
                                ? 2
                                : 1)
                        .sum();
    }

    /** One long kernel name would push the figures of every row off the screen. */
    private static String shortened(String cell) {
        return cell.codePointCount(0, cell.length()) <= WIDEST_CELL
                ? cell
                : cell.substring(0, cell.offsetByCodePoints(0, WIDEST_CELL - KEPT_END - 1)) + "…"
                        + cell.substring(cell.offsetByCodePoints(cell.length(), -KEPT_END));
    }

    private static List<String> linesOf(List<Message> messages, Language language) {
        return messages.stream().map(message -> message.in(language)).toList();
    }

    /** Breaks at a space, but not before a unit, or after Chinese punctuation. */
    private static String wrap(String paragraph) {
        int characters = PARAGRAPH_WIDTH * paragraph.length() / Math.max(1, width(paragraph));
        return paragraph
                .replaceAll("(.{1," + Math.max(1, characters) + "})(?: +(?![µmn]?s\\b)|(?<=[，。；、])|$)", "$1\n")
                .stripTrailing();
    }

    private record Cell(String text, int width) {}

    /** One column of a table for a terminal. */
    private static final class PlainColumn<T> {
        private final List<T> rows;
        private final TableColumn<T> column;
        private final boolean isLast;
        private final boolean isLeftAligned;
        private final Language language;
        private final Memo<Object, Cell> cells;
        private int width;

        PlainColumn(ResultTable<T> table, TableColumn<T> column, boolean isLast, Language language) {
            this.column = column;
            this.isLast = isLast;
            this.language = language;
            rows = table.rows();
            isLeftAligned = isLeftAligned(table, column);
            cells = new Memo<>(value -> cellOf(column.displayCell(value)));
        }

        Cell cellAt(int row) {
            if (row == HEADINGS) {
                return cellOf(requireNonNull(column.heading()));
            }
            Object value = column.value().apply(rows.get(row));
            return value == null
                    ? cellOf(column.displayCell(null))
                    : value instanceof String text && column.kind() == TableColumn.Kind.TEXT
                            ? cellOf(text)
                            : cells.get(value);
        }

        void appendTo(StringBuilder line, int row) {
            Cell cell = cellAt(row);
            line.append(isLeftAligned ? cell.text : "");
            line.append(" ".repeat(width - cell.width));
            line.append(isLeftAligned ? "" : cell.text).append("  ");
        }

        private Cell cellOf(Message value) {
            return cellOf(value.in(language));
        }

        private Cell cellOf(String value) {
            if (value.length() <= WIDEST_CELL && isPlainAscii(value)) {
                return new Cell(value, value.length());
            }
            String text = isLast ? printable(value) : shortened(printable(value));
            return new Cell(text, width(text));
        }
    }
}
