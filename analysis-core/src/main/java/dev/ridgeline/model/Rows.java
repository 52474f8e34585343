package dev.ridgeline.model;

import dev.ridgeline.result.Report;
import dev.ridgeline.result.Warning;
import java.util.List;

/** A plain report. */
public record Rows<T>(List<T> rows, List<Warning> warnings) implements Report<T> {
    public Rows {
        rows = List.copyOf(rows);
        warnings = List.copyOf(warnings);
    }
}
