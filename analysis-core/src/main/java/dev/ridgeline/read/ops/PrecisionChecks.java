package dev.ridgeline.read.ops;

import dev.ridgeline.dialect.OpTestKitStatuses;
import dev.ridgeline.model.ops.CheckResult;
import dev.ridgeline.model.ops.OpOutcome;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Shares a case's one verdict on precision out among its modes. A percentage alone is no verdict: the tolerance decides. */
final class PrecisionChecks {
    private static final Pattern PERCENTAGE = Pattern.compile("(\\d{1,3}(?:\\.\\d{1,30})?) ?%");
    private static final Pattern DECIMAL_COMMA = Pattern.compile("(?<![\\d.])(\\d{1,3}),(\\d+ ?%)");
    private static final Pattern FRACTION = Pattern.compile("[01](\\.\\d+)?");
    private static final Set<String> FAILURES = Set.of("FAIL", "NO_OUTPUT", "GOLDEN_FAILURE", "COMPARE_FAILURE");

    private PrecisionChecks() {}

    /** Both arrays have an item for each mode. */
    static CheckResult[] of(ResultRow row, List<ModeColumns> modes, OpOutcome[] outcomes) {
        String status = row.word("precision_status");
        String metricsCell = row.text("precision_metrics");
        Object metrics = metricsCell.isEmpty() ? "" : PythonLiteral.parse(metricsCell);
        CheckResult[] checks = new CheckResult[outcomes.length];
        List<Integer> open = new ArrayList<>();
        for (int mode = 0; mode < checks.length; mode++) {
            String cell = cellOf(row, modes.get(mode));
            List<String> items = OpTestKitStatuses.itemsOf(
                    cell.indexOf(',') < 0 ? cell : DECIMAL_COMMA.matcher(cell).replaceAll("$1.$2"));
            CheckResult stated = metrics instanceof Map<?, ?> byMode
                    ? statedFor(modes.get(mode).mode(), byMode)
                    : CheckResult.UNKNOWN;
            if (stated == CheckResult.FAIL || !Collections.disjoint(FAILURES, items)) {
                checks[mode] = CheckResult.FAIL;
            } else if (outcomes[mode] == OpOutcome.NOT_RUN || !isCompared(items, outcomes[mode], status)) {
                checks[mode] = CheckResult.UNKNOWN;
            } else if (status.equals("PASS") || stated == CheckResult.OK || lowestPercentage(items) == 100) {
                checks[mode] = CheckResult.OK;
            } else {
                checks[mode] = CheckResult.UNKNOWN;
                open.add(mode);
            }
        }
        if (status.equals("FAIL")
                && !List.of(checks).contains(CheckResult.FAIL)
                && Arrays.stream(outcomes).noneMatch(OpOutcome::isFailure)) {
            // At least one of them has failed, and none can be cleared.
            open.forEach(mode -> checks[mode] = CheckResult.FAIL);
        }
        return checks;
    }

    private static double lowestPercentage(List<String> items) {
        return items.stream()
                .map(PERCENTAGE::matcher)
                .filter(Matcher::matches)
                .mapToDouble(share -> Double.parseDouble(share.group(1)))
                .min()
                .orElse(100);
    }

    static String cellOf(ResultRow row, ModeColumns mode) {
        return row.word(mode.anyPrecision());
    }

    /** Where the mode's own column was left out, a passed case speaks for a mode that ran. */
    private static boolean isCompared(List<String> items, OpOutcome outcome, String status) {
        if (items.isEmpty()) {
            return status.equals("PASS") && (outcome == OpOutcome.TIMED || outcome == OpOutcome.UNTIMED);
        }
        boolean any = false;
        for (String item : items) {
            if (item.equals("PASS")
                    || item.equals("100%")
                    || PERCENTAGE.matcher(item).matches()
                    || (status.equals("PASS") && FRACTION.matcher(item).matches())) {
                any = true;
            } else if (!OpTestKitStatuses.isNotRun(item)) {
                return false;
            }
        }
        return any;
    }

    private static CheckResult statedFor(String mode, Map<?, ?> byMode) {
        Object outputs = byMode.containsKey(mode) ? byMode.get(mode) : byMode.get(OpTestKitStatuses.longNameOf(mode));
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
