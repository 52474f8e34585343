package dev.ridgeline.export.report;

import dev.ridgeline.export.ResultTable;
import dev.ridgeline.export.TableFormat;
import dev.ridgeline.export.TextTables;
import dev.ridgeline.model.Units;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** Markdown, with its charts drawn in characters so that it needs no other file. */
final class MarkdownPage implements Page {
    private static final int PLOT = 60;

    private final StringBuilder markdown = new StringBuilder();

    @Override
    public void heading(int level, String text) {
        markdown.append("#".repeat(level)).append(' ');
        paragraph(text);
    }

    @Override
    public void paragraph(String text) {
        markdown.append(TextTables.asMarkdown(text)).append("\n\n");
    }

    @Override
    public void point(String lead, List<String> details) {
        markdown.append("**").append(TextTables.asMarkdown(lead)).append("**\n\n");
        details.forEach(detail ->
                markdown.append("- ").append(TextTables.asMarkdown(detail)).append('\n'));
        markdown.append('\n');
    }

    /** An indented block is code, in which nothing is markup. */
    @Override
    public void code(String text) {
        text.lines()
                .forEach(line -> markdown.append("    ")
                        .append(TextTables.printable(line))
                        .append('\n'));
        markdown.append('\n');
    }

    @Override
    public void chart(Bars bars) {
        int labels = bars.lines().stream()
                .mapToInt(line -> line.label().length())
                .max()
                .orElse(0);
        StringJoiner text = new StringJoiner("\n");
        for (Bars.Line line : bars.lines()) {
            char[] cells = " ".repeat(PLOT).toCharArray();
            for (Bars.Segment segment : line.segments()) {
                Arrays.fill(
                        cells, cellOf(segment.startNs(), bars), cellOf(segment.endNs(), bars), segment.paint().symbol);
            }
            text.add(" ".repeat(labels - line.label().length()) + TextTables.printable(line.label()) + " "
                    + new String(cells) + " " + Units.duration(line.endNs()));
        }
        code(text + "\n"
                + bars.legend().entrySet().stream()
                        .map(entry -> entry.getValue().symbol + " " + TextTables.printable(entry.getKey()))
                        .collect(Collectors.joining("   ")));
    }

    @Override
    public <T> void table(ResultTable<T> table) {
        markdown.append(TableFormat.MARKDOWN.text(ResultTable.of(table.columns(), table.rows())))
                .append('\n');
    }

    @Override
    public String finish() {
        return markdown.toString().stripTrailing() + "\n";
    }

    private static int cellOf(long timeNs, Bars bars) {
        return (int) Math.max(0, Math.round((double) PLOT * (double) timeNs / (double) bars.endNs()));
    }
}
