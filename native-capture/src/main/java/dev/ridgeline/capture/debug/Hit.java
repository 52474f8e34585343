package dev.ridgeline.capture.debug;

import dev.ridgeline.capture.debug.graph.Node;
import dev.ridgeline.capture.debug.wire.Wire;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A tensor that met a watchpoint, or could not be checked against it.
 *
 * @param step 0 before the first
 * @param test the parameter that held; empty if the condition has none
 * @param unchecked why it could not be checked; empty if it was
 */
public record Hit(
        long timeNs,
        int step,
        int watchpoint,
        String condition,
        String node,
        String slot,
        String test,
        @Nullable Double threshold,
        @Nullable Double actual,
        String unchecked) {
    private static final List<String> ERROR_BITS = List.of(
            "it holds a NaN",
            "it holds an infinity",
            "it has no previous value",
            "the job is out of memory",
            "it has no history");
    private static final int LONGEST_WORD = 64;

    static Hit of(Wire.WatchpointHit hit, Node node, long timeNs, int step) {
        int number = hit.getWatchCondition().getCondition();
        int errors = hit.getErrorCode();
        Optional<Wire.Parameter> held = hit.getWatchCondition().getParamsList().stream()
                .filter(test -> errors == 0 && test.getHit())
                .findFirst();
        String unchecked = IntStream.range(0, ERROR_BITS.size())
                .filter(bit -> ((errors >> bit) & 1) == 1)
                .mapToObj(ERROR_BITS::get)
                .collect(Collectors.joining(", "));
        return new Hit(
                timeNs,
                step,
                hit.getId(),
                number >= 0 && number < Condition.values().length
                        ? Condition.values()[number].word()
                        : "condition " + number,
                node.name(),
                cut(hit.getTensor().getSlot()),
                cut(held.map(Wire.Parameter::getName).orElse("")),
                held.map(Wire.Parameter::getValue).orElse(null),
                held.map(Wire.Parameter::getActualValue).orElse(null),
                errors != 0 && unchecked.isEmpty() ? "error " + errors : unchecked);
    }

    /** Short enough for a marker. */
    public String title() {
        return condition + " at " + Node.lastSegmentOf(node);
    }

    /** Empty if the condition says it all. */
    public String finding() {
        return !unchecked.isEmpty()
                ? "not checked: " + unchecked
                : actual == null ? "" : "%s %s: %s".formatted(test, threshold, actual.floatValue());
    }

    private static String cut(String word) {
        return word.substring(0, Math.min(word.length(), LONGEST_WORD));
    }
}
