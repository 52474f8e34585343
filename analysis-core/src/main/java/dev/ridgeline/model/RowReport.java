package dev.ridgeline.model;

import dev.ridgeline.result.Report;
import dev.ridgeline.result.Warning;
import java.util.List;
import java.util.function.Function;

/** A plain report. */
public record RowReport<T>(List<T> rows, List<Warning> warnings) implements Report<T> {
    public RowReport {
        rows = List.copyOf(rows);
        warnings = List.copyOf(warnings);
    }

    /** The rows and warnings of each part in turn. */
    public static <P, T> Report<T> overAll(List<P> parts, Function<P, Report<T>> reportOf) {
        List<Report<T>> reports = parts.stream().map(reportOf).toList();
        return new RowReport<>(
                reports.stream().flatMap(report -> report.rows().stream()).toList(),
                reports.stream().flatMap(report -> report.warnings().stream()).toList());
    }
}
