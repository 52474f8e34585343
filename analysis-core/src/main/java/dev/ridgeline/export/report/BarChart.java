package dev.ridgeline.export.report;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A chart of horizontal bars on one time axis, which both kinds of page can draw. */
record BarChart(List<Line> lines) {
    /** The window's colours, with a character for where there is only text. */
    enum Paint {
        COMPUTE("#0072B2", '█'),
        HIDDEN("#009E73", '▒'),
        EXPOSED("#D55E00", '▓'),
        IDLE("#C9CFD6", '░'),
        // Soft colours for roles, which mean nothing.
        SKY("#7FA7D9", '▄'),
        MOSS("#A9C26E", '▀'),
        TEAL("#6FBDC2", '▌'),
        ROSE("#D692B5", '▐'),
        SAND("#C9AE7E", '▚'),
        LILAC("#A894D1", '▞');

        final String colour;
        final char symbol;

        Paint(String colour, char symbol) {
            this.colour = colour;
            this.symbol = symbol;
        }
    }

    record Line(String label, List<Segment> segments) {
        long endNs() {
            return segments.stream().mapToLong(Segment::endNs).max().orElse(0);
        }
    }

    record Segment(String name, Paint paint, long startNs, long endNs) {}

    long endNs() {
        return Math.max(1, lines.stream().mapToLong(Line::endNs).max().orElse(0));
    }

    Map<String, Paint> legend() {
        Map<String, Paint> legend = new LinkedHashMap<>();
        lines.forEach(line -> line.segments.forEach(segment -> legend.putIfAbsent(segment.name, segment.paint)));
        return legend;
    }
}
