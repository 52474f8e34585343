package dev.ridgeline.read.ops;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.dialect.OpTestKitStatuses;
import dev.ridgeline.dialect.TensorTypesAndShapes;
import dev.ridgeline.model.Statistics;
import dev.ridgeline.model.ops.CheckResult;
import dev.ridgeline.model.ops.OpCase;
import dev.ridgeline.model.ops.OpOutcome;
import dev.ridgeline.model.ops.OpResult;
import dev.ridgeline.model.ops.OpStatus;
import dev.ridgeline.read.io.DecimalParser;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes a result for each mode from one row. */
final class CaseReader {
    private static final int SECONDS = 9;
    private static final double GIGABYTES_PER_GIBIBYTE = 1.073741824;
    private static final Pattern TILING_KEY = Pattern.compile("(\\d{1,20})(?: ?\\(0x\\p{XDigit}+\\))?");
    private static final Pattern DECIMAL = Pattern.compile("\\d{1,12}(?:\\.\\d+)?");

    private final ResultRow row;
    private final List<String> modes;
    private final List<String> resultColumns;

    CaseReader(ResultRow row, List<String> modes, List<String> resultColumns) {
        this.row = row;
        this.modes = modes;
        this.resultColumns = resultColumns;
    }

    List<OpResult> read() {
        // A worker that dies fills every result cell with one word, and the first with its message.
        boolean crashed = resultColumns.stream().skip(1).map(row::text).anyMatch(OpTestKitStatuses::isCrash);
        String message = crashed && !OpTestKitStatuses.isCrash(row.text(resultColumns.get(0)))
                ? row.text(resultColumns.get(0))
                : "";
        Long input = row.number(0, "data_input_size_b");
        Long output = row.number(0, "data_output_size_b");
        OpCase test = new OpCase(
                row.text("testcase_name"),
                row.line(),
                row.text("op_name", "api_name"),
                OpTestKitStatuses.isCrash(row.text("soc")) ? "" : row.text("soc"),
                shapesOf(row.text("input_shapes", "stc_inputs")),
                TensorTypesAndShapes.labelsOf(
                        joined(PythonLiteral.parse(row.text("input_dtypes", "dyn_input_dtypes")))),
                input == null || output == null ? null : input + output,
                message,
                row.cells());

        Map<String, OpOutcome> outcomes = new LinkedHashMap<>();
        modes.forEach(mode -> outcomes.put(mode, crashed ? OpOutcome.CRASHED : outcomeOf(mode)));
        Map<String, CheckResult> precisions = PrecisionChecks.of(row, outcomes);
        List<OpResult> results = outcomes.entrySet().stream()
                .map(mode ->
                        resultOf(test, mode.getKey(), mode.getValue(), requireNonNull(precisions.get(mode.getKey()))))
                .toList();
        if (ResultRow.STATUSES.stream().map(row::text).noneMatch(OpTestKitStatuses::isFailing)
                || results.stream().anyMatch(result -> result.status() == OpStatus.FAILED)) {
            return results;
        }
        boolean noneRan = results.stream().allMatch(result -> result.outcome() == OpOutcome.NOT_RUN);
        return results.stream()
                .map(result -> noneRan || result.outcome() != OpOutcome.NOT_RUN ? result.withBlame() : result)
                .toList();
    }

    private OpOutcome outcomeOf(String mode) {
        Long timeNs = row.number(DecimalParser.MICROS, mode + "_perf_us");
        if (timeNs != null && timeNs > 0) {
            return OpOutcome.TIMED;
        }
        String perfStatus = row.text("perf_status");
        if (timeNs == null && row.isNumeric(mode + "_perf_us") && perfStatus.equals("PASS")) {
            return OpOutcome.UNTIMED;
        }
        OpOutcome outcome = OpTestKitStatuses.outcomeOf(row.text(mode + "_perf_us"), perfStatus);
        if (outcome != OpOutcome.UNREPORTED) {
            return outcome;
        }
        return standInFor(mode)
                .map(word -> OpTestKitStatuses.outcomeOf(word, ""))
                .orElse(OpTestKitStatuses.isNotRun(perfStatus) ? OpOutcome.NOT_RUN : outcome);
    }

    /** With the perf cell left out, the mode's other cells still have the word of a build that is off or has failed. */
    private Optional<String> standInFor(String mode) {
        return Stream.of("_block_dim", "_precision", "_kernel_name", "_compile_s", "_tiling_time_us")
                .map(column -> row.text(mode + column))
                .filter(cell -> !Set.of("", "PASS", "SUPPRESSED").contains(cell)
                        && OpTestKitStatuses.outcomeOf(cell, "") != OpOutcome.NOT_MEASURED)
                .findFirst();
    }

    private OpResult resultOf(OpCase test, String mode, OpOutcome outcome, CheckResult precision) {
        Long timeNs = outcome == OpOutcome.TIMED ? row.number(DecimalParser.MICROS, mode + "_perf_us") : null;
        String perf = row.text(mode + "_perf_us");
        String kernel = row.text(mode + "_kernel_name", mode + "_name");
        Matcher key = TILING_KEY.matcher(row.text(mode + "_tiling_key"));
        return new OpResult(
                test,
                mode,
                outcome,
                timeNs,
                timeNs != null ? "" : perf.isEmpty() ? standInFor(mode).orElse("") : perf,
                PrecisionChecks.cellOf(row, mode),
                precision,
                OpTestKitStatuses.boundsOf(row.text(mode.isEmpty() ? "memory_oob_status" : mode + "_oob_result")),
                OpTestKitStatuses.isFailing(row.text(mode + "_perf_status")) && !mode.isEmpty(),
                timeNs == null ? null : bandwidthOf(test, mode, timeNs),
                new OpResult.Build(
                        OpTestKitStatuses.outcomeOf(kernel, "") == OpOutcome.NOT_MEASURED ? kernel : "",
                        blocksOf(mode, outcome),
                        row.number(SECONDS, mode + "_compile_s"),
                        key.matches() ? key.group(1) : "",
                        tilingNsOf(mode)));
    }

    /** In place of a count of 0, the kit repeats the perf cell. */
    private @Nullable Long blocksOf(String mode, OpOutcome outcome) {
        String cell = row.text(mode + "_block_dim");
        if (cell.equals(row.text(mode + "_perf_us")) && !cell.matches("\\d+")) {
            return outcome == OpOutcome.TIMED || outcome == OpOutcome.UNTIMED ? Long.valueOf(0) : null;
        }
        return cell.matches("\\d+([.,]0+)?") ? row.number(0, mode + "_block_dim") : null;
    }

    private @Nullable Double bandwidthOf(OpCase test, String mode, long timeNs) {
        if (test.bytes() != null) {
            return (double) test.bytes() / (double) timeNs;
        }
        Long millionths = row.number(DecimalParser.MEGA, mode + "_throughput_gbs");
        return millionths == null ? null : (double) millionths / 1e6 * GIGABYTES_PER_GIBIBYTE;
    }

    /** Of a list of repeats, the median without the first. */
    private @Nullable Long tilingNsOf(String mode) {
        String[] names = mode.equals("dyn")
                ? new String[] {"dyn_tiling_time_us", "tiling_time_us"}
                : new String[] {mode + "_tiling_time_us"};
        String cell = row.text(names);
        if (!(PythonLiteral.parse(cell.matches("[\\d.]+,\\s*\\d+[.,].*") ? "[" + cell + "]" : cell)
                instanceof List<?> repeats)) {
            return row.number(DecimalParser.MICROS, names);
        }
        return repeats.isEmpty()
                        || !repeats.stream()
                                .allMatch(repeat ->
                                        DECIMAL.matcher(repeat.toString()).matches())
                ? null
                : Statistics.median(repeats.stream()
                        .skip(repeats.size() > 1 ? 1 : 0)
                        .mapToLong(repeat -> DecimalParser.scaled(repeat.toString(), DecimalParser.MICROS)));
    }

    private static String shapesOf(String cell) {
        return PythonLiteral.parse(cell) instanceof List<?> inputs
                ? shapesIn(inputs).collect(Collectors.joining(";"))
                : cell;
    }

    /** An input may be a list of tensors, or absent. */
    private static Stream<String> shapesIn(List<?> value) {
        return value.stream().noneMatch(List.class::isInstance)
                ? Stream.of(value.stream().map(String::valueOf).collect(Collectors.joining(",")))
                : value.stream().flatMap(input -> input instanceof List<?> inner ? shapesIn(inner) : Stream.of(""));
    }

    private static String joined(Object value) {
        return value instanceof List<?> items
                ? items.stream().map(CaseReader::joined).collect(Collectors.joining(";"))
                : value.toString();
    }
}
