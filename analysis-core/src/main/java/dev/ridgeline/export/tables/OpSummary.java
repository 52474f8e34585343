package dev.ridgeline.export.tables;

import static dev.ridgeline.export.table.TableColumn.listed;

import dev.ridgeline.analysis.ops.CaseResults;
import dev.ridgeline.analysis.ops.ModeRatio;
import dev.ridgeline.analysis.ops.OpChange;
import dev.ridgeline.analysis.ops.OpReport;
import dev.ridgeline.export.table.JsonAndCsvWriter;
import dev.ridgeline.export.table.ResultTable;
import dev.ridgeline.model.ops.OpStatus;
import dev.ridgeline.text.Message;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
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
        Arrays.stream(OpStatus.values())
                .forEach(status -> summary.put(JsonAndCsvWriter.wordOf(status), all.count(status)));
        List<Message> sentences =
                new ArrayList<>(List.of(listed(Message.count(cases.size(), "case"), OpStatus.values(), all::count)));
        for (ModeRatio ratio : ModeRatio.values()) {
            Double mean = ratio.geometricMean(cases);
            summary.put(JsonAndCsvWriter.wordOf(ratio), mean);
            if (mean != null) {
                sentences.add(
                        Message.of("ops.mean_ratio", ratio.title(), mean, Message.count(ratio.countIn(cases), "case")));
            }
        }
        summary.put(
                "operators", OpTables.groups(cases, OpReport.Grouping.OPERATOR).records());
        summary.put("chips", OpTables.groups(cases, OpReport.Grouping.CHIP).records());
        summary.put("failed_cases", report.failedCases());
        if (report.compared()) {
            summary.put(
                    "changes",
                    Arrays.stream(OpChange.Kind.values())
                            .collect(Collectors.toMap(
                                    JsonAndCsvWriter::wordOf, report::count, Long::sum, LinkedHashMap::new)));
            sentences.add(listed(Message.of("ops.against_baseline"), OpChange.Kind.values(), report::count));
        }
        if (report.joined()) {
            sentences.add(Message.of(
                    "ops.found_in_model",
                    Message.count(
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
    private static String lastLineOf(String message) {
        return message.lines()
                .filter(line -> !line.isBlank())
                .reduce("", (earlier, later) -> later)
                .strip();
    }

    private static List<Message> closingOf(OpReport report, List<CaseResults> cases) {
        List<Message> lines = new ArrayList<>();
        cases.stream()
                .map(CaseResults::of)
                .filter(test -> !test.message().isEmpty())
                .limit(MOST_MESSAGES)
                .forEach(test -> lines.add(Message.of("ops.crashed", test.title(), lastLineOf(test.message()))));
        if (!report.failedCases().isEmpty()) {
            lines.add(Message.of("ops.rerun", rerunOption(report)));
        }
        return lines;
    }

    /** Safe to paste into a shell. */
    public static String rerunOption(OpReport report) {
        String names = String.join(",", report.failedCases());
        return "-t " + (names.matches("[\\w.,+-]*") ? names : "'" + names.replace("'", "'\\''") + "'");
    }

    private static <E extends Enum<E>> Message listed(Message subject, E[] kinds, ToLongFunction<E> count) {
        List<Message> counts = Arrays.stream(kinds)
                .filter(kind -> count.applyAsLong(kind) > 0)
                .map(kind -> Message.of("ops.counted", count.applyAsLong(kind), kind))
                .toList();
        return Message.of("common.sentence", counts.isEmpty() ? subject : Message.of("common.about", subject, counts));
    }
}
