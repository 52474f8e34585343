package dev.ridgeline.capture.debug;

import dev.ridgeline.capture.debug.graph.GraphNode;
import dev.ridgeline.capture.debug.wire.Wire;
import dev.ridgeline.text.Message;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A tensor that met a watchpoint, or could not be checked against it.
 *
 * @param step 0 before the first
 * @param test the parameter that held; empty if the condition has none
 * @param unchecked why it could not be checked; empty if it was
 */
public record WatchpointHit(
        long timeNs,
        int step,
        int watchpoint,
        String condition,
        String node,
        String slot,
        String test,
        @Nullable Double threshold,
        @Nullable Double actual,
        Message unchecked) {
    private static final List<Message> ERROR_BITS = List.of(
            Message.of("debug.holds_nan"),
            Message.of("debug.holds_infinity"),
            Message.of("debug.no_previous"),
            Message.of("debug.out_of_memory"),
            Message.of("debug.no_history"));
    private static final int LONGEST_WORD = 64;

    static WatchpointHit of(Wire.WatchpointHit hit, GraphNode node, long timeNs, int step) {
        int number = hit.getWatchCondition().getCondition();
        int errors = hit.getErrorCode();
        Optional<Wire.Parameter> held = hit.getWatchCondition().getParamsList().stream()
                .filter(test -> errors == 0 && test.getHit())
                .findFirst();
        List<Message> causes = IntStream.range(0, ERROR_BITS.size())
                .filter(bit -> ((errors >> bit) & 1) == 1)
                .mapToObj(ERROR_BITS::get)
                .toList();
        return new WatchpointHit(
                timeNs,
                step,
                hit.getId(),
                number >= 0 && number < WatchCondition.values().length
                        ? WatchCondition.values()[number].word()
                        : "condition " + number,
                node.name(),
                cut(hit.getTensor().getSlot()),
                cut(held.map(Wire.Parameter::getName).orElse("")),
                held.map(Wire.Parameter::getValue).orElse(null),
                held.map(Wire.Parameter::getActualValue).orElse(null),
                errors == 0
                        ? Message.EMPTY
                        : causes.isEmpty() ? Message.of("debug.error_code", errors) : Message.list(causes));
    }

    /** Short enough for a marker. */
    public String title() {
        return condition + " at " + GraphNode.lastSegmentOf(node);
    }

    /** Empty if the condition says it all. */
    public Message finding() {
        return !unchecked.isEmpty()
                ? Message.of("debug.not_checked", unchecked)
                : actual == null
                        ? Message.EMPTY
                        : Message.verbatim("%s %s: %s".formatted(test, threshold, actual.floatValue()));
    }

    private static String cut(String word) {
        return word.substring(0, Math.min(word.length(), LONGEST_WORD));
    }
}
