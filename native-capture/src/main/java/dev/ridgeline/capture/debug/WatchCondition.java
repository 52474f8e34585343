package dev.ridgeline.capture.debug;

import dev.ridgeline.capture.machine.CaptureException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a watchpoint can test, in the order of the wire's numbers. The job evaluates it. */
public enum WatchCondition {
    NAN(""),
    INF(""),
    OVERFLOW(""),
    MAX_GT("param"),
    MAX_LT("param"),
    MIN_GT("param"),
    MIN_LT("param"),
    MAX_MIN_GT("param"),
    MAX_MIN_LT("param"),
    MEAN_GT("param"),
    MEAN_LT("param"),
    SD_GT("param"),
    SD_LT("param"),
    TENSOR_GENERAL_OVERFLOW(""),
    TENSOR_INITIALIZATION("zero_percentage_ge=100 max_gt min_lt"),
    TENSOR_TOO_LARGE("abs_mean_gt max_gt min_gt mean_gt"),
    TENSOR_TOO_SMALL("abs_mean_lt max_lt min_lt mean_lt"),
    TENSOR_ALL_ZERO("zero_percentage_ge=100"),
    TENSOR_CHANGE_TOO_LARGE("abs_mean_update_ratio_gt=0.1 epsilon=1e-9"),
    TENSOR_CHANGE_TOO_SMALL("abs_mean_update_ratio_lt=1e-4 epsilon=1e-9"),
    TENSOR_NOT_CHANGED("rtol=1e-5 atol=1e-8 equal_nan=0"),
    TENSOR_RANGE(
            "range_start_inclusive range_end_inclusive range_percentage_lt range_percentage_gt max_min_lt max_min_gt");

    /** In the order that the job expects, each with its default if it has one. */
    public final String signature;

    WatchCondition(String signature) {
        this.signature = signature;
    }

    /** With or without {@code tensor_}. */
    static WatchCondition named(String word) {
        return Arrays.stream(values())
                .filter(condition -> condition.word().equalsIgnoreCase(word)
                        || condition.word().equalsIgnoreCase("tensor_" + word))
                .findFirst()
                .orElseThrow(() -> new CaptureException(
                        "debug.unknown_condition",
                        word,
                        Arrays.stream(values()).map(WatchCondition::word).collect(Collectors.joining(", "))));
    }

    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    List<String> parameters() {
        return parts().map(part -> part[0]).toList();
    }

    Map<String, Double> defaults() {
        return parts().filter(part -> part.length > 1)
                .collect(Collectors.toMap(part -> part[0], part -> Double.valueOf(part[1])));
    }

    /** Only parameters have a value before the first step, or a previous one. */
    boolean isForParameters() {
        return Set.of(TENSOR_INITIALIZATION, TENSOR_CHANGE_TOO_LARGE, TENSOR_CHANGE_TOO_SMALL, TENSOR_NOT_CHANGED)
                .contains(this);
    }

    private Stream<String[]> parts() {
        return Pattern.compile(" ")
                .splitAsStream(signature)
                .filter(part -> !part.isEmpty())
                .map(part -> part.split("=", -1));
    }
}
