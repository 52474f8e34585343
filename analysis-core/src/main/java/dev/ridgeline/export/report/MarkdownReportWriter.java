package dev.ridgeline.export.report;

import dev.ridgeline.export.table.ResultTable;
import dev.ridgeline.export.table.TableFormat;
import dev.ridgeline.export.table.TextTableWriter;
import dev.ridgeline.text.Language;
import dev.ridgeline.text.Units;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** Markdown, with its charts drawn in characters so that it needs no other file. */
final class MarkdownReportWriter implements ReportWriter {
    private static final int PLOT = 60;

    private final StringBuilder markdown = new StringBuilder();
    private final Language language;

    MarkdownReportWriter(Language language) {
        this.language = language;
    }

    @Override
    public void heading(int level, String text) {
        markdown.append("#".repeat(level)).append(' ');
        paragraph(text);
    }

    @Override
    public void paragraph(String text) {
        markdown.append(TextTableWriter.asMarkdown(text)).append("\n\n");
    }

    @Override
    public void point(String lead, List<String> details) {
        markdown.append("**").append(TextTableWriter.asMarkdown(lead)).append("**\n\n");
        details.forEach(detail ->
                markdown.append("- ").append(TextTableWriter.asMarkdown(detail)).append('\n'));
        markdown.append('\n');
    }

    /** An indented block is code, in which nothing is markup. */
    @Override
    public void code(String text) {
        text.lines()
                .forEach(line -> markdown.append("    ")
                        .append(TextTableWriter.printable(line))
                        .append('\n'));
        markdown.append('\n');
    }

    @Override
    public void chart(BarChart bars) {
        int labels = bars.lines().stream()
                .mapToInt(line -> TextTableWriter.width(line.label()))
                .max()
                .orElse(0);
        StringJoiner text = new StringJoiner("\n");
        for (BarChart.Line line : bars.lines()) {
            char[] cells = " ".repeat(PLOT).toCharArray();
            for (BarChart.Segment segment : line.segments()) {
                Arrays.fill(
                        cells, cellOf(segment.startNs(), bars), cellOf(segment.endNs(), bars), segment.paint().symbol);
            }
            text.add(" ".repeat(labels - TextTableWriter.width(line.label())) + TextTableWriter.printable(line.label())
                    + " " + new String(cells) + " "
                    + (bars.stretch() == null ? Units.roughDuration(line.endNs()) : widestOf(line)));
        }
        code(text + "\n"
                + bars.legend().entrySet().stream()
                        .map(entry -> entry.getValue().symbol + " " + TextTableWriter.printable(entry.getKey()))
                        .collect(Collectors.joining("   ")));
    }

    @Override
    public <T> void table(ResultTable<T> table) {
        markdown.append(TableFormat.MARKDOWN.text(ResultTable.of(table.columns(), table.rows()), language))
                .append('\n');
    }

    @Override
    public String finish() {
        return markdown.toString().stripTrailing() + "\n";
    }

    private static int cellOf(long timeNs, BarChart bars) {
        return (int) Math.max(0, Math.round((double) PLOT * (double) timeNs / (double) bars.endNs()));
    }

    /** Characters have no room for labels, so the longest one follows its line. */
    private static String widestOf(BarChart.Line line) {
        return line.segments().stream()
                .max(Comparator.comparingLong(segment -> segment.endNs() - segment.startNs()))
                .map(segment -> TextTableWriter.printable(StringUtils.abbreviate(segment.label(), PLOT)))
                .orElse("");
    }
}
