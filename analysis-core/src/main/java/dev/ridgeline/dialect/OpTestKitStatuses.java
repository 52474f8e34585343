package dev.ridgeline.dialect;

import dev.ridgeline.model.ops.CheckResult;
import dev.ridgeline.model.ops.OpOutcome;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** The words that the ops test kit writes in place of figures. */
public final class OpTestKitStatuses {
    /** The four builds, in the order shown. */
    public static final List<String> MODES = List.of("dyn", "cst", "bin", "stc");

    private static final Map<String, String> LONG_NAMES = Map.of("dyn", "dynamic", "cst", "const", "bin", "binary");
    /** This list is closed; the others are not. */
    private static final Set<String> EXECUTION_FAILURES = Set.of(
            "RTS_BINARY_FAILURE",
            "RTS_FUNCTION_FAILURE",
            "LAUNCH_FAILED",
            "TRAP",
            "AIC_ERROR",
            "VEC_ERROR",
            "TIMEOUT",
            "UNKNOWN_RTS_ERROR");

    private static final Pattern NOT_RUN = Pattern.compile(
            "(?:DYN|CST|BIN|STC)_(?:OFF|UNSUPPORTED|OPERATOR_NOT_FOUND)|SUPPRESSED|DYN_INPUT_MISSING|COMPILE_ONLY|MANUAL_DATA_PREPARED");
    private static final Pattern BUILD_FAILURE = Pattern.compile(
            "(?s)(?:DYN|CST|BIN|STC)_(?:COMPILE_FAILURE|COMPILE_TIMEOUT|OPERATOR_BUILD_LOST)|(?:MANUAL_)?COMPILE_FAILURE"
                    + "|BINARY_MATCH_FAILURE|OPTILING_FAILURE|TILING_PARSE_FAILURE|INVALID_TILING|Crashed at stage.*");
    private static final Pattern ENDED_EARLY =
            Pattern.compile("(?s)(?:IN|OUT)PUT_GEN_FAILURE|TOLERANCE_INVALID|MANUAL_DATA_(?:READ|PREPARE)_FAILURE.*");

    private static final Set<String> PLAIN_WORDS =
            Set.of("PASS", "FAIL", "OK", "SUCC", "UNKNOWN", "NO_OUTPUT", "GOLDEN_FAILURE", "COMPARE_FAILURE");

    private static final Set<String> NO_VALUE = Set.of("NA", "NAN", "NULL");

    private OpTestKitStatuses() {}

    /** A cell that holds only the kit's words is put in their letter case. A spreadsheet or a person may have changed it. */
    public static String normalize(String cell) {
        if (cell.isEmpty() || cell.charAt(0) < 'A' || cell.equals("PASS") || cell.equals("OK")) {
            return cell.equals("-") ? "" : cell;
        }
        String upper = StringUtils.stripEnd(Normalizer.normalize(cell, Normalizer.Form.NFKC), ".。")
                .toUpperCase(Locale.ROOT);
        return NO_VALUE.contains(upper)
                ? ""
                : itemsOf(upper).stream().allMatch(OpTestKitStatuses::isKnownWord) ? upper : cell;
    }

    public static boolean isKnownWord(String word) {
        return PLAIN_WORDS.contains(word)
                || EXECUTION_FAILURES.contains(word)
                || isNotRun(word)
                || isCrash(word)
                || BUILD_FAILURE.matcher(word).matches()
                || ENDED_EARLY.matcher(word).matches();
    }

    /** As the kit's folders and metrics have it. */
    public static String longNameOf(String mode) {
        return LONG_NAMES.getOrDefault(mode, mode);
    }

    public static List<String> itemsOf(String cell) {
        return cell.isEmpty()
                ? List.of()
                : cell.indexOf(',') < 0
                        ? List.of(cell.strip())
                        : Arrays.stream(cell.split(",", -1)).map(String::strip).toList();
    }

    /**
     * Of a perf cell that holds no time.
     *
     * @param perfStatus the case's; it alone tells the simulator from a device that gave no data
     */
    public static OpOutcome outcomeOf(String cell, String perfStatus) {
        List<String> launches = itemsOf(cell);
        if (launches.isEmpty()) {
            return OpOutcome.UNREPORTED;
        } else if (ENDED_EARLY.matcher(cell).matches()) {
            return OpOutcome.ENDED_EARLY;
        } else if (launches.stream().anyMatch(EXECUTION_FAILURES::contains)) {
            return OpOutcome.EXECUTION_FAILURE;
        } else if (isNotRun(cell) || cell.equals("SUCC") || cell.equals("PASS")) {
            return OpOutcome.NOT_RUN;
        } else if (launches.stream().allMatch("OK"::equals) || (cell.equals("UNKNOWN") && perfStatus.equals("PASS"))) {
            return OpOutcome.UNTIMED;
        } else if (isCrash(cell)) {
            return OpOutcome.CRASHED;
        } else if (BUILD_FAILURE.matcher(cell).matches()) {
            return OpOutcome.BUILD_FAILURE;
        }
        // An invalid case has its own reason, in the status too.
        return cell.equals(perfStatus) ? OpOutcome.ENDED_EARLY : OpOutcome.NOT_MEASURED;
    }

    public static boolean isNotRun(String word) {
        return word.length() >= "DYN_OFF".length() && NOT_RUN.matcher(word).matches();
    }

    public static boolean isCrash(String cell) {
        return cell.equals("PROFILE_CRASH") || cell.equals("FAILURE");
    }

    /** Of one of the case's status cells. */
    public static boolean isFailing(String status) {
        return !status.isEmpty() && !status.equals("PASS") && !status.equals("UNKNOWN") && !isNotRun(status);
    }

    public static CheckResult boundsOf(String cell) {
        List<String> items = itemsOf(cell);
        return items.contains("FAIL")
                ? CheckResult.FAIL
                : !items.isEmpty() && Collections.frequency(items, "OK") == items.size()
                        ? CheckResult.OK
                        : CheckResult.UNKNOWN;
    }
}
