package dev.ridgeline.capture.debug.graph;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * An operator or a parameter.
 *
 * @param name the full name, by which commands, hits and profiles know it
 * @param inputs the last segments of their names
 * @param outputs the type of each slot
 */
public record GraphNode(String name, String type, String graph, List<String> inputs, List<String> outputs) {
    static final String PARAMETER = "Parameter";

    public static String lastSegmentOf(String name) {
        return name.substring(name.lastIndexOf('/') + 1);
    }

    public boolean isParameter() {
        return type.equals(PARAMETER);
    }

    public boolean mentions(String text) {
        return (name + " " + type).toLowerCase(Locale.ROOT).contains(text.toLowerCase(Locale.ROOT));
    }

    /** Roughly the bytes that it holds on to. */
    long estimatedBytes() {
        return 300
                + 2L * (name.length() + type.length())
                + Stream.concat(inputs.stream(), outputs.stream())
                        .mapToLong(text -> 56L + text.length())
                        .sum();
    }
}
