package dev.ridgeline.export.table;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.text.Language;
import dev.ridgeline.text.Message;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Tables for people. */
public final class TextTableWriter {
    private static final int PARAGRAPH_WIDTH = 110;
    private static final int WIDEST_CELL = 72;
    private static final int KEPT_END = 28;
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\u202A-\\u202E\\u2066-\\u2069]");
    private static final Pattern MARKUP =
            Pattern.compile("[\\\\`*\\[\\]<>|&~]|(?<![\\p{L}\\p{N}])_|_(?![\\p{L}\\p{N}])");

    private TextTableWriter() {}

    /** Text from a profile must not be able to steer a terminal. */
    public static String printable(String text) {
        return CONTROL.matcher(text).replaceAll("\uFFFD");
    }

    /** Text from a profile must not become markup. */
    public static String asMarkdown(String text) {
        return MARKUP.matcher(printable(text)).replaceAll("\\\\$0");
    }

    static <T> void writePlain(ResultTable<T> table, Language language, Writer out) throws IOException {
        for (String paragraph : linesOf(table.paragraphs(), language)) {
            String wrapped = wrap(printable(paragraph));
            out.write((paragraph.startsWith(" ") ? wrapped.replace("\n", "\n    ") : wrapped) + "\n");
        }
        if (table.shownColumns().isEmpty()) {
            out.write(table.paragraphs().isEmpty() ? Message.of("table.no_rows").in(language) + "\n" : "");
            return;
        }
        out.write(table.paragraphs().isEmpty() ? "" : "\n");
        List<TableColumn<T>> columns = table.shownColumns();
        List<List<String>> lines = cells(table, language, TextTableWriter::printable).stream()
                .map(line -> IntStream.range(0, line.size())
                        .mapToObj(column -> column == line.size() - 1 ? line.get(column) : shortened(line.get(column)))
                        .toList())
                .toList();
        int[] widths = IntStream.range(0, columns.size())
                .map(column -> lines.stream()
                        .mapToInt(line -> width(line.get(column)))
                        .max()
                        .orElse(0))
                .toArray();
        for (List<String> line : lines) {
            StringJoiner text = new StringJoiner("  ");
            for (int column = 0; column < widths.length; column++) {
                String padding = " ".repeat(widths[column] - width(line.get(column)));
                text.add(
                        isLeftAligned(table, columns.get(column))
                                ? line.get(column) + padding
                                : padding + line.get(column));
            }
            out.write(text.toString().stripTrailing() + "\n");
        }
        out.write(
                table.closing().isEmpty()
                        ? ""
                        : linesOf(table.closing(), language).stream()
                                .map(TextTableWriter::printable)
                                .collect(Collectors.joining("\n", "\n", "\n")));
    }

    static <T> void writeMarkdown(ResultTable<T> table, Language language, Writer out) throws IOException {
        UnaryOperator<String> escape = TextTableWriter::asMarkdown;
        for (String paragraph : linesOf(table.paragraphs(), language)) {
            out.write(escape.apply(paragraph) + "\n\n");
        }
        if (table.shownColumns().isEmpty()) {
            out.write(table.paragraphs().isEmpty() ? Message.of("table.no_rows").in(language) + "\n" : "");
            return;
        }
        List<List<String>> lines = cells(table, language, escape);
        lines.add(
                1,
                table.shownColumns().stream()
                        .map(column -> isLeftAligned(table, column) ? "---" : "---:")
                        .toList());
        for (List<String> line : lines) {
            out.write("| " + String.join(" | ", line) + " |\n");
        }
        // An indented block is code, in which nothing is markup and a setting stays as it must be pasted.
        out.write(linesOf(table.closing(), language).stream()
                .map(line -> "    " + printable(line) + "\n")
                .collect(Collectors.joining("", table.closing().isEmpty() ? "" : "\n", "")));
    }

    private static <T> List<List<String>> cells(ResultTable<T> table, Language language, UnaryOperator<String> escape) {
        List<TableColumn<T>> columns = table.shownColumns();
        List<List<String>> lines = new ArrayList<>();
        lines.add(columns.stream()
                .map(column -> escape.apply(requireNonNull(column.heading()).in(language)))
                .toList());
        table.rows()
                .forEach(row -> lines.add(columns.stream()
                        .map(column -> escape.apply(column.display(row).in(language)))
                        .toList()));
        return lines;
    }

    private static <T> boolean isLeftAligned(ResultTable<T> table, TableColumn<T> column) {
        return column.isText() || column.value().apply(table.rows().get(0)) instanceof List;
    }

    /** Chinese characters take two cells of a terminal. */
    public static int width(String text) {
        return text.codePoints()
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
}
