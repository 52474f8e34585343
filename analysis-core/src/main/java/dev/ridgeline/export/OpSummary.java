package dev.ridgeline.export;

import dev.ridgeline.analysis.ops.CaseResults;
import dev.ridgeline.analysis.ops.ModeRatio;
import dev.ridgeline.analysis.ops.OpChange;
import dev.ridgeline.analysis.ops.OpReport;
import dev.ridgeline.model.Units;
import dev.ridgeline.model.ops.OpStatus;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a result file comes to, in sentences for people and beside the rows for programs. */
public final class OpSummary {
    private static final int MOST_MESSAGES = 10;

    private OpSummary() {}

    public static <T> ResultTable<T> around(ResultTable<T> table, OpReport report) {
        List<CaseResults> cases = report.cases();
        OpReport.Group all = new OpReport.Group("", cases);
        Map<String, @Nullable Object> summary = new LinkedHashMap<>(Map.of("cases", cases.size()));
        Arrays.stream(OpStatus.values()).forEach(status -> summary.put(DataTables.wordOf(status), all.count(status)));
        List<String> sentences =
                new ArrayList<>(List.of(Units.count(cases.size(), "case") + listed(OpStatus.values(), all::count)));
        for (ModeRatio ratio : ModeRatio.values()) {
            Double mean = ratio.geometricMean(cases);
            summary.put(DataTables.wordOf(ratio), mean);
            if (mean != null) {
                sentences.add(String.format(
                        Locale.ROOT,
                        "%s is %.2f, as the geometric mean of %s.",
                        ratio.title(),
                        mean,
                        Units.count(ratio.countIn(cases), "case")));
            }
        }
        summary.put(
                "operators", OpTables.groups(report, OpReport.Grouping.OPERATOR).records());
        summary.put("chips", OpTables.groups(report, OpReport.Grouping.CHIP).records());
        summary.put("failed_cases", report.failedCases());
        if (report.compared()) {
            summary.put(
                    "changes",
                    Arrays.stream(OpChange.Kind.values())
                            .collect(Collectors.toMap(
                                    DataTables::wordOf, report::count, Long::sum, LinkedHashMap::new)));
            sentences.add("Against the baseline, by case and mode" + listed(OpChange.Kind.values(), report::count));
        }
        if (report.joined()) {
            sentences.add("Found in the model: %s."
                    .formatted(Units.count(
                            report.rows().stream()
                                    .filter(row -> row.inModel() != null)
                                    .map(row -> row.subject().of().line())
                                    .distinct()
                                    .count(),
                            "case")));
        }
        return new ResultTable<>(
                table.columns(),
                table.rows(),
                report.warnings(),
                Map.of("summary", summary),
                sentences,
                closingOf(report, cases));
    }

    /** Of a traceback, the line that names the error. */
    private static String gistOf(String message) {
        return message.lines()
                .filter(line -> !line.isBlank())
                .reduce("", (earlier, later) -> later)
                .strip();
    }

    private static List<String> closingOf(OpReport report, List<CaseResults> cases) {
        List<String> lines = new ArrayList<>();
        cases.stream()
                .map(CaseResults::of)
                .filter(test -> !test.message().isEmpty())
                .limit(MOST_MESSAGES)
                .forEach(test -> lines.add(test.title() + " crashed: " + gistOf(test.message())));
        if (!report.failedCases().isEmpty()) {
            lines.add("To run the failed cases again: " + rerunOption(report));
        }
        return lines;
    }

    /** Safe to paste into a shell. */
    public static String rerunOption(OpReport report) {
        String names = String.join(",", report.failedCases());
        return "-t " + (names.matches("[\\w.,+-]*") ? names : "'" + names.replace("'", "'\\''") + "'");
    }

    private static <E extends Enum<E>> String listed(E[] kinds, ToLongFunction<E> count) {
        String counts = Arrays.stream(kinds)
                .filter(kind -> count.applyAsLong(kind) > 0)
                .map(kind ->
                        count.applyAsLong(kind) + " " + DataTables.wordOf(kind).replace('_', ' '))
                .collect(Collectors.joining(", "));
        return counts.isEmpty() ? "." : ": " + counts + ".";
    }
}
