package dev.ridgeline.export.report;

import dev.ridgeline.export.table.ResultTable;
import java.util.List;

/** What a report is made of. Everything handed in is plain text, which each kind of page escapes. */
interface ReportWriter {
    void heading(int level, String text);

    void paragraph(String text);

    /** A bold line, and a list under it. */
    void point(String lead, List<String> details);

    void code(String text);

    void chart(BarChart bars);

    <T> void table(ResultTable<T> table);

    String finish();
}
