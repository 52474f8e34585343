package dev.ridgeline.export.report;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.export.table.ColumnFormat;
import dev.ridgeline.export.table.ResultTable;
import dev.ridgeline.export.table.TableColumn;
import dev.ridgeline.export.table.TextTableWriter;
import dev.ridgeline.text.AxisTicks;
import dev.ridgeline.text.Language;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.Units;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** HTML with inline SVG. It has no script and loads nothing, and its policy forbids both. */
final class HtmlReportWriter implements ReportWriter {
    private static final int LABELS = 250;
    private static final int PLOT = 730;
    private static final int LINE = 20;
    private static final int LONGEST_LABEL = 34;
    private static final int LONGEST_TIP = 120;
    private static final double CHARACTER = 7;

    private final StringBuilder html = new StringBuilder();

    private final Language language;

    HtmlReportWriter(String title, Language language) {
        this.language = language;
        html.append("""
                <!DOCTYPE html>
                <html lang="LANGUAGE"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
                <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
                <style>
                :root { color-scheme: light dark; }
                body { font: 15px/1.5 system-ui, sans-serif; max-width: 1120px; margin: 2em auto; padding: 0 1em; overflow-wrap: anywhere; }
                h2 { margin-top: 1.8em; border-bottom: 1px solid #8884; }
                .point { margin: .8em 0; padding: .5em 1em; border-left: 3px solid #0072B2; background: #8881; }
                .point ul { margin: .3em 0; padding-left: 1.2em; }
                .scroll { overflow-x: auto; margin: 1em 0; }
                table { border-collapse: collapse; font-size: 13px; font-variant-numeric: tabular-nums; }
                th, td { padding: 3px 9px; border-bottom: 1px solid #8883; text-align: right; white-space: nowrap; }
                th { white-space: normal; overflow-wrap: normal; vertical-align: bottom; }
                .text { text-align: left; max-width: 36em; overflow: hidden; text-overflow: ellipsis; }
                pre { padding: .8em; background: #8881; white-space: pre-wrap; }
                svg { width: 100%; font-size: 12px; } text { fill: currentColor; }
                .legend { font-size: 13px; } .legend i { display: inline-block; width: .8em; height: .8em; margin: 0 .3em 0 1em; }
                </style>
                """.replace("LANGUAGE", language.code()))
                .append("<title>")
                .append(escape(title))
                .append("</title></head><body>\n");
    }

    @Override
    public void heading(int level, String text) {
        element("h" + level, text);
    }

    @Override
    public void paragraph(String text) {
        element("p", text);
    }

    @Override
    public void point(String lead, List<String> details) {
        html.append("<div class=\"point\">");
        element("strong", lead);
        html.append("<ul>");
        details.forEach(detail -> element("li", detail));
        html.append("</ul></div>\n");
    }

    @Override
    public void code(String text) {
        html.append(text.lines().map(HtmlReportWriter::escape).collect(Collectors.joining("\n", "<pre>", "</pre>\n")));
    }

    @Override
    public void chart(BarChart bars) {
        html.append("<div class=\"legend\">");
        bars.legend()
                .forEach((name, paint) ->
                        html.append("<i style=\"background:%s\"></i>%s".formatted(paint.colour, escape(name))));
        int height = LINE * (bars.lines().size() + 1) + 4;
        html.append(format("</div><svg role=\"img\" viewBox=\"0 0 %d %d\">\n", LABELS + PLOT + 100, height));
        double scale = (double) PLOT / (double) bars.endNs();
        for (AxisTicks.Tick tick : AxisTicks.ofTime(bars.originNs(), bars.originNs() + bars.endNs(), 8)) {
            html.append(format(
                    "<path d=\"M%1$.1f 16V%2$d\" stroke=\"#8884\"/><text x=\"%1$.1f\" y=\"12\" text-anchor=\"middle\">%3$s</text>",
                    LABELS + scale * (double) (tick.value() - bars.originNs()), height, tick.label()));
        }
        int y = LINE + 2;
        for (BarChart.Line line : bars.lines()) {
            html.append(format(
                    "<text x=\"%d\" y=\"%d\" text-anchor=\"end\">%s</text>",
                    LABELS - 8, y + 12, escape(cut(line.label(), LONGEST_LABEL))));
            for (BarChart.Segment segment : line.segments()) {
                draw(segment, scale, y);
            }
            if (bars.stretch() == null) {
                html.append(format(
                        "<text x=\"%.1f\" y=\"%d\">%s</text>",
                        LABELS + scale * (double) line.endNs() + 6, y + 12, Units.roughDuration(line.endNs())));
            }
            html.append('\n');
            y += LINE;
        }
        html.append("</svg>\n");
    }

    @Override
    public <T> void table(ResultTable<T> table) {
        List<ColumnFormat<T>> columns = table.shownColumns().stream()
                .map(column -> new ColumnFormat<>(column, table.rows()))
                .toList();
        html.append("<div class=\"scroll\"><table><tr>");
        columns.forEach(each -> cell(
                "th",
                each.column,
                each.heading(language) + (each.unit.isEmpty() ? "" : " (" + each.unit + ")"),
                requireNonNullElse(each.column.help(), Message.EMPTY).in(language)));
        for (T row : table.rows()) {
            html.append("</tr>\n<tr>");
            columns.forEach(each -> cell(
                    "td",
                    each.column,
                    each.cell(row, language),
                    each.column.display(row).in(language)));
        }
        html.append("</tr></table></div>\n");
    }

    @Override
    public String finish() {
        return html + "</body></html>\n";
    }

    private void draw(BarChart.Segment segment, double scale, int y) {
        long durationNs = segment.endNs() - segment.startNs();
        double x = LABELS + scale * (double) segment.startNs();
        double width = Math.max(0.6, scale * (double) durationNs - 0.6);
        html.append(format(
                "<rect x=\"%.1f\" y=\"%d\" width=\"%.1f\" height=\"%d\" fill=\"%s\"><title>%s</title></rect>",
                x,
                y,
                width,
                LINE - 4,
                segment.paint().colour,
                escape(
                        segment.label().isEmpty()
                                ? segment.name() + ": " + Units.duration(durationNs)
                                : cut(segment.label(), LONGEST_TIP))));
        if (!segment.label().isEmpty() && width > 6 * CHARACTER) {
            html.append(format(
                    "<text x=\"%.1f\" y=\"%d\" style=\"fill:%s\">%s</text>",
                    x + 3,
                    y + 12,
                    segment.paint().isDark() ? "#fff" : "#111",
                    escape(cut(segment.label(), (int) (width / CHARACTER) - 1))));
        }
    }

    private static String cut(String text, int cells) {
        String kept = text;
        while (TextTableWriter.width(kept) > cells) {
            kept = kept.substring(
                    0, kept.offsetByCodePoints(0, Math.min(cells, kept.codePointCount(0, kept.length()) - 1)));
        }
        return kept.equals(text) ? text : kept + "…";
    }

    /** @param tip shows under the pointer */
    private void cell(String tag, TableColumn<?> column, String text, String tip) {
        html.append("<%1$s%2$s%3$s>%4$s</%1$s>"
                .formatted(
                        tag,
                        column.isText() ? " class=\"text\"" : "",
                        tip.equals(text) ? "" : " title=\"" + escape(tip) + "\"",
                        escape(text)));
    }

    private void element(String tag, String text) {
        html.append("<%1$s>%2$s</%1$s>".formatted(tag, escape(text))).append('\n');
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }

    private static String escape(String text) {
        return TextTableWriter.printable(text)
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;")
                .replace("'", "&#39;");
    }
}
