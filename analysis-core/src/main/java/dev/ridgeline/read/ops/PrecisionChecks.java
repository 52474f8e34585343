package dev.ridgeline.read.ops;

import dev.ridgeline.dialect.OpTestKitStatuses;
import dev.ridgeline.model.ops.CheckResult;
import dev.ridgeline.model.ops.OpOutcome;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Shares a case's one verdict on precision out among its modes. A percentage alone is no verdict: the tolerance decides. */
final class PrecisionChecks {
    private static final Pattern PERCENTAGE = Pattern.compile("(\\d{1,3}(?:\\.\\d{1,30})?) ?%");
    private static final Pattern DECIMAL_COMMA = Pattern.compile("(?<![\\d.])(\\d{1,3}),(\\d+ ?%)");
    private static final Set<String> FAILURES = Set.of("FAIL", "NO_OUTPUT", "GOLDEN_FAILURE", "COMPARE_FAILURE");

    private PrecisionChecks() {}

    /** @param outcomes by mode */
    static Map<String, CheckResult> of(ResultRow row, Map<String, OpOutcome> outcomes) {
        String status = row.text("precision_status");
        Object metrics = PythonLiteral.parse(row.text("precision_metrics"));
        Map<String, CheckResult> checks = new HashMap<>();
        List<String> open = new ArrayList<>();
        outcomes.forEach((mode, outcome) -> {
            List<String> items = OpTestKitStatuses.itemsOf(
                    DECIMAL_COMMA.matcher(cellOf(row, mode)).replaceAll("$1.$2"));
            OptionalDouble lowest = items.stream()
                    .map(PERCENTAGE::matcher)
                    .filter(Matcher::matches)
                    .mapToDouble(share -> Double.parseDouble(share.group(1)))
                    .min();
            CheckResult stated = statedFor(mode, metrics);
            if (stated == CheckResult.FAIL || items.stream().anyMatch(FAILURES::contains)) {
                checks.put(mode, CheckResult.FAIL);
            } else if (outcome == OpOutcome.NOT_RUN || !isCompared(items, outcome, status)) {
                checks.put(mode, CheckResult.UNKNOWN);
            } else if (status.equals("PASS") || stated == CheckResult.OK || lowest.orElse(100) == 100) {
                checks.put(mode, CheckResult.OK);
            } else {
                checks.put(mode, CheckResult.UNKNOWN);
                open.add(mode);
            }
        });
        if (status.equals("FAIL")
                && !checks.containsValue(CheckResult.FAIL)
                && outcomes.values().stream().noneMatch(OpOutcome::isFailure)) {
            // At least one of them has failed, and none can be cleared.
            open.forEach(mode -> checks.put(mode, CheckResult.FAIL));
        }
        return checks;
    }

    static String cellOf(ResultRow row, String mode) {
        return row.text(mode + "_precision", "precision");
    }

    /** Where the mode's own column was left out, a passed case speaks for a mode that ran. */
    private static boolean isCompared(List<String> items, OpOutcome outcome, String status) {
        if (items.isEmpty()) {
            return status.equals("PASS") && (outcome == OpOutcome.TIMED || outcome == OpOutcome.UNTIMED);
        }
        List<String> compared =
                items.stream().filter(item -> !OpTestKitStatuses.isNotRun(item)).toList();
        return !compared.isEmpty()
                && compared.stream()
                        .allMatch(item -> item.equals("PASS")
                                || PERCENTAGE.matcher(item).matches()
                                || (status.equals("PASS") && item.matches("[01](\\.\\d+)?")));
    }

    private static CheckResult statedFor(String mode, Object metrics) {
        Object outputs = metrics instanceof Map<?, ?> byMode
                ? (byMode.containsKey(mode) ? byMode.get(mode) : byMode.get(OpTestKitStatuses.longNameOf(mode)))
                : null;
        List<String> verdicts = outputs instanceof Map<?, ?> byOutput
                ? byOutput.values().stream()
                        .map(output -> output instanceof Map<?, ?> figures ? String.valueOf(figures.get("pass")) : "")
                        .toList()
                : List.of();
        return verdicts.stream().anyMatch(verdict -> verdict.contains("False"))
                ? CheckResult.FAIL
                : !verdicts.isEmpty() && verdicts.stream().allMatch(verdict -> verdict.contains("True"))
                        ? CheckResult.OK
                        : CheckResult.UNKNOWN;
    }
}
