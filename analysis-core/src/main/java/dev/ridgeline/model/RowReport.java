package dev.ridgeline.model;

import dev.ridgeline.result.Report;
import dev.ridgeline.result.Warning;
import java.util.List;

/** A plain report. */
public record RowReport<T>(List<T> rows, List<Warning> warnings) implements Report<T> {
    public RowReport {
        rows = List.copyOf(rows);
        warnings = List.copyOf(warnings);
    }
}
