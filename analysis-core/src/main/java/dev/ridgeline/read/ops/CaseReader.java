package dev.ridgeline.read.ops;

import dev.ridgeline.dialect.OpTestKitStatuses;
import dev.ridgeline.dialect.TensorTypesAndShapes;
import dev.ridgeline.model.Memo;
import dev.ridgeline.model.Statistics;
import dev.ridgeline.model.ops.CheckResult;
import dev.ridgeline.model.ops.OpCase;
import dev.ridgeline.model.ops.OpOutcome;
import dev.ridgeline.model.ops.OpResult;
import dev.ridgeline.model.ops.OpStatus;
import dev.ridgeline.read.io.DecimalParser;
import dev.ridgeline.read.table.CsvTable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Makes a result for each mode from one row. */
final class CaseReader {
    private static final int SECONDS = 9;
    private static final double GIGABYTES_PER_GIBIBYTE = 1.073741824;
    private static final Pattern TILING_KEY = Pattern.compile("(\\d{1,20})(?: ?\\(0x\\p{XDigit}+\\))?");
    private static final Pattern DECIMAL = Pattern.compile("\\d{1,12}(?:\\.\\d+)?");

    private static final Pattern WHOLE = Pattern.compile("\\d+[.,]0+");
    private static final Pattern BARE_LIST = Pattern.compile("[\\d.]+,\\s*\\d+[.,].*");

    private final ResultRow row;
    private final List<ModeColumns> modes;
    private final int[] resultColumns;
    private final int inputBytes;
    private final int outputBytes;
    private final boolean keepsCells;

    /** Most cells repeat from row to row, so equal text is held once and parsed once. */
    private final Memo<String, String> texts = new Memo<>(Function.identity());

    private final Memo<Long, Long> numbers = new Memo<>(Function.identity());
    private final Memo<String, String> shapes = new Memo<>(CaseReader::shapesOf);
    private final Memo<String, String> tilingKeys = new Memo<>(CaseReader::tilingKeyOf);
    private final Memo<String, CheckResult> bounds = new Memo<>(OpTestKitStatuses::boundsOf);

    private final Memo<String, String> types =
            new Memo<>(cell -> TensorTypesAndShapes.labelsOf(joined(PythonLiteral.parse(cell))));

    CaseReader(CsvTable table, ResultRow row, List<String> modes, List<String> resultColumns, boolean keepsCells) {
        this.row = row;
        this.keepsCells = keepsCells;
        this.modes = modes.stream().map(mode -> ModeColumns.of(mode, table)).toList();
        this.resultColumns = resultColumns.stream().mapToInt(table::column).toArray();
        inputBytes = table.column("data_input_size_b");
        outputBytes = table.column("data_output_size_b");
    }

    List<OpResult> read() {
        // A worker that dies fills every result cell with one word, and the first with its message.
        boolean crashed = false;
        for (int at = 1; at < resultColumns.length; at++) {
            crashed |= OpTestKitStatuses.isCrash(row.text(resultColumns[at]));
        }
        String message = !crashed
                ? ""
                : Arrays.stream(resultColumns)
                        .mapToObj(row::text)
                        .filter(cell -> !OpTestKitStatuses.isCrash(cell))
                        .findFirst()
                        .orElse("");
        Long input = row.number(0, inputBytes);
        Long output = row.number(0, outputBytes);
        OpCase test = new OpCase(
                row.text("testcase_name"),
                row.line(),
                texts.get(row.text("op_name", "api_name")),
                OpTestKitStatuses.isCrash(row.text("soc")) ? "" : texts.get(row.text("soc")),
                shapes.get(row.text("input_shapes", "stc_inputs")),
                types.get(row.text("input_dtypes", "dyn_input_dtypes")),
                input == null || output == null ? null : input + output,
                message,
                keepsCells ? row.cells().stream().map(texts::get).toList() : List.of());

        OpOutcome[] outcomes = new OpOutcome[modes.size()];
        Long[] timesNs = new Long[modes.size()];
        for (int mode = 0; mode < outcomes.length; mode++) {
            timesNs[mode] = crashed
                    ? null
                    : row.number(DecimalParser.MICROS, modes.get(mode).perf());
            outcomes[mode] = crashed ? OpOutcome.CRASHED : outcomeOf(modes.get(mode), timesNs[mode]);
        }
        CheckResult[] precisions = PrecisionChecks.of(row, modes, outcomes);
        List<OpResult> results = new ArrayList<>(outcomes.length);
        for (int mode = 0; mode < outcomes.length; mode++) {
            results.add(resultOf(
                    test,
                    modes.get(mode),
                    outcomes[mode],
                    outcomes[mode] == OpOutcome.TIMED ? timesNs[mode] : null,
                    precisions[mode]));
        }
        if (!hasFailingStatus() || results.stream().anyMatch(result -> result.status() == OpStatus.FAILED)) {
            return results;
        }
        row.noteUnknownStatuses();
        boolean noneRan = results.stream().allMatch(result -> result.outcome() == OpOutcome.NOT_RUN);
        return results.stream()
                .map(result -> noneRan || result.outcome() != OpOutcome.NOT_RUN ? result.withBlame() : result)
                .toList();
    }

    private boolean hasFailingStatus() {
        for (String column : ResultRow.STATUSES) {
            if (OpTestKitStatuses.isFailing(row.word(column))) {
                return true;
            }
        }
        return false;
    }

    private @Nullable Long shared(@Nullable Long number) {
        return number == null ? null : numbers.get(number);
    }

    private static String tilingKeyOf(String cell) {
        Matcher key = TILING_KEY.matcher(cell);
        return key.matches() ? key.group(1) : "";
    }

    private OpOutcome outcomeOf(ModeColumns mode, @Nullable Long timeNs) {
        if (timeNs != null && timeNs > 0) {
            return OpOutcome.TIMED;
        }
        String perfStatus = row.word("perf_status");
        if (timeNs == null && row.isNumeric(mode.perf()) && perfStatus.equals("PASS")) {
            return OpOutcome.UNTIMED;
        }
        OpOutcome outcome = OpTestKitStatuses.outcomeOf(row.word(mode.perf()), perfStatus);
        if (outcome != OpOutcome.UNREPORTED) {
            return outcome;
        }
        return standInFor(mode)
                .map(word -> OpTestKitStatuses.outcomeOf(word, ""))
                .orElse(OpTestKitStatuses.isNotRun(perfStatus) ? OpOutcome.NOT_RUN : outcome);
    }

    /** With the perf cell left out, the mode's other cells still have the word of a build that is off or has failed. */
    private Optional<String> standInFor(ModeColumns mode) {
        return Stream.of(mode.blocks(), mode.precision(), mode.kernel(), mode.compile(), mode.tiling())
                .map(column -> row.word(column))
                .filter(cell -> !Set.of("", "PASS", "SUPPRESSED").contains(cell)
                        && OpTestKitStatuses.outcomeOf(cell, "") != OpOutcome.NOT_MEASURED)
                .findFirst();
    }

    private OpResult resultOf(
            OpCase test, ModeColumns mode, OpOutcome outcome, @Nullable Long timeNs, CheckResult precision) {
        String perf = timeNs == null ? row.word(mode.perf()) : "";
        String kernel = row.text(mode.kernel());

        return new OpResult(
                test,
                mode.mode(),
                outcome,
                timeNs,
                timeNs != null ? "" : perf.isEmpty() ? standInFor(mode).orElse("") : texts.get(perf),
                texts.get(PrecisionChecks.cellOf(row, mode)),
                precision,
                bounds.get(row.word(mode.bounds())),
                OpTestKitStatuses.isFailing(row.word(mode.perfStatus()))
                        && !mode.mode().isEmpty(),
                timeNs == null ? null : bandwidthOf(test, mode, timeNs),
                new OpResult.Build(
                        kernel.equals(OpResult.usualKernel(mode.mode(), test))
                                ? null
                                : isName(kernel) ? texts.get(kernel) : "",
                        blocksOf(mode, outcome),
                        shared(row.number(SECONDS, mode.compile())),
                        tilingKeys.get(row.text(mode.tilingKey())),
                        shared(tilingNsOf(mode))));
    }

    /** The kit's words, which can stand in place of a name, all start with a capital. */
    private static boolean isName(String cell) {
        return (!cell.isEmpty() && Character.isLowerCase(cell.charAt(0)))
                || OpTestKitStatuses.outcomeOf(cell, "") == OpOutcome.NOT_MEASURED;
    }

    /** In place of a count of 0, the kit repeats the perf cell. */
    private @Nullable Long blocksOf(ModeColumns mode, OpOutcome outcome) {
        String cell = row.text(mode.blocks());
        if (StringUtils.isNumeric(cell)) {
            return row.number(0, mode.blocks());
        } else if (cell.equals(row.text(mode.perf()))) {
            return outcome == OpOutcome.TIMED || outcome == OpOutcome.UNTIMED ? Long.valueOf(0) : null;
        }
        return WHOLE.matcher(cell).matches() ? row.number(0, mode.blocks()) : null;
    }

    private @Nullable Double bandwidthOf(OpCase test, ModeColumns mode, long timeNs) {
        if (test.bytes() != null) {
            return (double) test.bytes() / (double) timeNs;
        }
        Long millionths = row.number(DecimalParser.MEGA, mode.throughput());
        return millionths == null ? null : (double) millionths / 1e6 * GIGABYTES_PER_GIBIBYTE;
    }

    /** Of a list of repeats, the median without the first. */
    private @Nullable Long tilingNsOf(ModeColumns mode) {
        String cell = row.text(mode.tiling());
        if ((!cell.startsWith("[") && !cell.startsWith("(") && cell.indexOf(',') < 0)
                || !(PythonLiteral.parse(BARE_LIST.matcher(cell).matches() ? "[" + cell + "]" : cell)
                        instanceof List<?> repeats)) {
            return row.number(DecimalParser.MICROS, mode.tiling());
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
