package dev.ridgeline.export.tables;

import dev.ridgeline.result.RunCoverage;
import dev.ridgeline.text.Message;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A run's coverage, for people and for programs. */
final class CoverageText {
    private CoverageText() {}

    static Stream<Message> lines(RunCoverage coverage) {
        Integer expected = coverage.expectedRanks();
        int found = coverage.ranks().size();
        Message ranks = found == 0
                ? Message.of("table.ranks_unknown")
                : Message.of(
                        "table.ranks_found",
                        Message.count(found, "rank"),
                        Message.ranges(coverage.ranks()),
                        expected == null ? Message.of("table.unknown_number") : Message.of("table.expected", expected));
        Message roles =
                coverage.roles().isEmpty() ? Message.of("table.no_roles") : Message.of("table.roles", coverage.roles());
        return Stream.concat(
                Stream.of(Message.of("table.coverage", coverage.run(), ranks, roles, steps(coverage.steps()))),
                coverage.gaps().stream().map(gap -> Message.of("common.indented", gap)));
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

    private static Message steps(List<String> labels) {
        if (labels.isEmpty()) {
            return Message.of("table.no_steps");
        }
        boolean numbers = labels.stream().allMatch(label -> label.matches("\\d{1,9}"));
        Message count = Message.count(labels.size(), "step");
        return numbers
                ? Message.of(
                        "common.with_role",
                        count,
                        Message.ranges(
                                labels.stream().map(Integer::valueOf).sorted().toList()))
                : count;
    }
}
