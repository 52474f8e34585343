package dev.ridgeline.export.report;

import dev.ridgeline.model.TimeSpan;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A chart of horizontal bars on one time axis, which both kinds of page can draw.
 *
 * @param stretch of the timeline, from whose start the segments count; null where each line is a length of time
 */
record BarChart(List<Line> lines, @Nullable TimeSpan stretch) {
    BarChart(List<Line> lines) {
        this(lines, null);
    }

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

        boolean isDark() {
            return compareTo(EXPOSED) <= 0;
        }
    }

    record Line(String label, List<Segment> segments) {
        long endNs() {
            return segments.stream().mapToLong(Segment::endNs).max().orElse(0);
        }
    }

    /** @param label written on it if there is room */
    record Segment(String name, Paint paint, long startNs, long endNs, String label) {
        Segment(String name, Paint paint, long startNs, long endNs) {
            this(name, paint, startNs, endNs, "");
        }
    }

    long originNs() {
        return stretch == null ? 0 : stretch.startNs();
    }

    long endNs() {
        return Math.max(
                1,
                stretch != null
                        ? stretch.durationNs()
                        : lines.stream().mapToLong(Line::endNs).max().orElse(0));
    }

    Map<String, Paint> legend() {
        Map<String, Paint> legend = new LinkedHashMap<>();
        lines.forEach(line -> line.segments.forEach(segment -> legend.putIfAbsent(segment.name, segment.paint)));
        return legend;
    }
}
