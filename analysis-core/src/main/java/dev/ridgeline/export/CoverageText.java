package dev.ridgeline.export;

import dev.ridgeline.model.Units;
import dev.ridgeline.result.RunCoverage;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A run's coverage, for people and for programs. */
final class CoverageText {
    private CoverageText() {}

    static Stream<String> lines(RunCoverage coverage) {
        Integer expected = coverage.expectedRanks();
        int found = coverage.ranks().size();
        String ranks = found == 0
                ? "ranks unknown"
                : "%s found (%s) of %s"
                        .formatted(
                                Units.count(found, "rank"),
                                Units.ranges(coverage.ranks()),
                                expected == null ? "an unknown number" : expected + " expected");
        String roles = coverage.roles().isEmpty() ? "no roles" : "roles " + String.join(", ", coverage.roles());
        return Stream.concat(
                Stream.of("%s: %s; %s; %s.".formatted(coverage.run(), ranks, roles, steps(coverage.steps()))),
                coverage.gaps().stream().map(gap -> "  " + gap.message()));
    }

    static Map<String, @Nullable Object> fields(RunCoverage coverage) {
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        fields.put("run", coverage.run());
        fields.put("ranks", coverage.ranks());
        fields.put("expected_ranks", coverage.expectedRanks());
        fields.put("roles", coverage.roles());
        fields.put("steps", coverage.steps());
        fields.put(
                "gaps",
                coverage.gaps().stream()
                        .map(gap -> new TreeMap<>(Map.of("analysis", gap.code(), "message", gap.message())))
                        .toList());
        return fields;
    }

    private static String steps(List<String> labels) {
        if (labels.isEmpty()) {
            return "no numbered steps";
        }
        boolean numbers = labels.stream().allMatch(label -> label.matches("\\d{1,9}"));
        return Units.count(labels.size(), "step")
                + (numbers
                        ? " ("
                                + Units.ranges(labels.stream()
                                        .map(Integer::valueOf)
                                        .sorted()
                                        .toList()) + ")"
                        : "");
    }
}
