package dev.ridgeline.dialect;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.model.KernelMetrics;
import dev.ridgeline.model.KernelWork;
import dev.ridgeline.model.Pipe;
import dev.ridgeline.model.PipeRatios;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** Reads rows of the vendor's kernel table, whose columns have several spellings. One thread at a time may use it. */
public final class KernelColumns {
    private enum Column {
        TYPE,
        CORE,
        BLOCKS,
        STATE,
        HF32,
        INPUT_SHAPES,
        INPUT_TYPES,
        INPUT_FORMATS,
        OUTPUT_SHAPES,
        OUTPUT_TYPES,
        OUTPUT_FORMATS,
        CYCLES,
        CORE_TIME,
        UTILIZATION
    }

    private static final int KEPT_SHAPES = 50_000;
    private static final Pattern GROUPED = Pattern.compile("(?!\\d+\\.000$)[1-9]\\d{0,2}(?:[,.]\\d{3})+");

    /** A {@link Column}, a {@link Pipe} or nothing, for each header. */
    private final Map<String, Optional<Enum<?>>> meanings = new HashMap<>();

    private final Map<List<String>, Optional<KernelWork>> workOfShapes = new HashMap<>();

    public static boolean hasFormula(String operatorType) {
        return KernelFormulas.familyOf(operatorType) != null;
    }

    /** A product's batches and three sizes, equal for a layer's forward product and its two backward ones. None if it is no product. */
    public List<Long> productSizesOf(Map<String, String> row) {
        Map<Column, String> cells = cellsOf(row, new double[Pipe.values().length]);
        TensorShape output = TensorShape.at(outputsOf(cells), 0).asMatrix();
        return workOf(cells, "matmul")
                .map(work -> LongStream.concat(
                                LongStream.of(output.size(0)),
                                LongStream.of(output.size(1), output.size(2), work.flops() / 2 / output.elements())
                                        .sorted())
                        .boxed()
                        .toList())
                .orElse(List.of());
    }

    /** @param operatorType null if only the row can say */
    public KernelMetrics read(Map<String, String> row, @Nullable String operatorType, long durationNs) {
        double[] ratios = new double[Pipe.values().length];
        Map<Column, String> cells = cellsOf(row, ratios);
        String state = cells.get(Column.STATE);
        return new KernelMetrics(
                coreOf(cells.getOrDefault(Column.CORE, "")),
                (int) numberIn(cells.get(Column.BLOCKS)),
                state == null ? null : Boolean.valueOf(state.equalsIgnoreCase("dynamic")),
                workOf(cells, requireNonNullElse(operatorType, cells.getOrDefault(Column.TYPE, "")))
                        .orElse(null),
                Arrays.stream(ratios).anyMatch(ratio -> ratio > 0) ? new PipeRatios(ratios, durationNs) : null,
                new KernelMetrics.CubeCounters(
                        numberIn(withoutGrouping(cells.getOrDefault(Column.CYCLES, ""))),
                        numberIn(cells.get(Column.CORE_TIME)),
                        numberIn(cells.get(Column.UTILIZATION))));
    }

    private Map<Column, String> cellsOf(Map<String, String> row, double[] ratios) {
        Map<Column, String> cells = new EnumMap<>(Column.class);
        row.forEach((header, cell) -> meanings.computeIfAbsent(header, KernelColumns::meaningOf)
                .ifPresent(meaning -> {
                    if (meaning instanceof Column column) {
                        cells.putIfAbsent(column, cell);
                    } else {
                        ratios[meaning.ordinal()] = Math.min(1, numberIn(cell));
                    }
                }));
        return cells;
    }

    private Optional<KernelWork> workOf(Map<Column, String> cells, String type) {
        if (!cells.containsKey(Column.INPUT_SHAPES)) {
            return Optional.empty();
        } else if (workOfShapes.size() > KEPT_SHAPES) {
            workOfShapes.clear();
        }
        List<String> key = Stream.concat(
                        Stream.of(type),
                        EnumSet.range(Column.HF32, Column.OUTPUT_FORMATS).stream()
                                .map(column -> cells.getOrDefault(column, "")))
                .toList();
        return workOfShapes.computeIfAbsent(
                key,
                unseen -> new KernelFormulas(
                                type,
                                tensorsOf(cells, Column.INPUT_SHAPES, Column.INPUT_TYPES, Column.INPUT_FORMATS),
                                outputsOf(cells))
                        .work(Optional.ofNullable(cells.get(Column.HF32))
                                .map("YES"::equalsIgnoreCase)
                                .orElse(null)));
    }

    private static List<TensorShape> outputsOf(Map<Column, String> cells) {
        return tensorsOf(cells, Column.OUTPUT_SHAPES, Column.OUTPUT_TYPES, Column.OUTPUT_FORMATS);
    }

    private static List<TensorShape> tensorsOf(Map<Column, String> cells, Column shapes, Column types, Column formats) {
        return TensorShape.allIn(
                cells.getOrDefault(shapes, ""), cells.getOrDefault(types, ""), cells.getOrDefault(formats, ""));
    }

    private static KernelMetrics.Core coreOf(String core) {
        return switch (core.toUpperCase(Locale.ROOT).replace("KERNEL", "").replace("_", "")) {
            case "AICORE", "MIXAIC" -> KernelMetrics.Core.CUBE;
            case "AIVECTORCORE", "MIXAIV", "AIVEC" -> KernelMetrics.Core.VECTOR;
            case "AICPU" -> KernelMetrics.Core.AI_CPU;
            case "" -> KernelMetrics.Core.UNKNOWN;
            default -> KernelMetrics.Core.OTHER;
        };
    }

    /** Ascend910A has one kind of core, and no prefixes. */
    private static Optional<Enum<?>> meaningOf(String header) {
        return Optional.ofNullable(
                switch (header.toLowerCase(Locale.ROOT).replaceAll("[^a-z\\d]", "")) {
                    case "type", "optype" -> Column.TYPE;
                    case "acceleratorcore", "tasktype" -> Column.CORE;
                    case "blockdim", "blocknum" -> Column.BLOCKS;
                    case "opstate" -> Column.STATE;
                    case "hf32eligible" -> Column.HF32;
                    case "inputshapes" -> Column.INPUT_SHAPES;
                    case "inputdatatypes" -> Column.INPUT_TYPES;
                    case "inputformats" -> Column.INPUT_FORMATS;
                    case "outputshapes" -> Column.OUTPUT_SHAPES;
                    case "outputdatatypes" -> Column.OUTPUT_TYPES;
                    case "outputformats" -> Column.OUTPUT_FORMATS;
                    case "aictotalcycles", "totalcycles" -> Column.CYCLES;
                    case "aicoretimeus" -> Column.CORE_TIME;
                    case "cubeutilization" -> Column.UTILIZATION;
                    default -> pipeOf(header.toLowerCase(Locale.ROOT).replaceAll("[^a-z\\d]", ""));
                });
    }

    private static @Nullable Pipe pipeOf(String header) {
        return switch (header.replaceFirst("^aic", "")) {
            case "macratio" -> Pipe.CUBE_MAC;
            case "scalarratio" -> Pipe.CUBE_SCALAR;
            case "mte1ratio" -> Pipe.CUBE_MTE1;
            case "mte2ratio" -> Pipe.CUBE_MTE2;
            case "mte3ratio" -> Pipe.CUBE_MTE3;
            case "fixpiperatio" -> Pipe.CUBE_FIXPIPE;
            case "vecratio", "aivvecratio" -> Pipe.VECTOR_VEC;
            case "aivscalarratio" -> Pipe.VECTOR_SCALAR;
            case "aivmte2ratio" -> Pipe.VECTOR_MTE2;
            case "aivmte3ratio" -> Pipe.VECTOR_MTE3;
            default -> null;
        };
    }

    /** 0 for a cell that is no number above 0. */
    private static double numberIn(@Nullable String cell) {
        double number = cell == null ? 0 : parseNumber(cell);
        return number > 0 ? number : 0;
    }

    /** The cells are as the user saved them. NaN for one that is no number. */
    public static double parseNumber(String cell) {
        boolean hasDecimalComma =
                cell.indexOf(',') > cell.lastIndexOf('.') && cell.indexOf(',') == cell.lastIndexOf(',');
        boolean hasGroupingPoints = hasDecimalComma || cell.indexOf('.') != cell.lastIndexOf('.');
        String plain = (hasGroupingPoints ? cell.replace(".", "") : cell).replace(",", hasDecimalComma ? "." : "");
        double number = NumberUtils.toDouble(StringUtils.replaceChars(plain, " \u00a0\u202f", ""), Double.NaN);
        return Double.isFinite(number) ? number : Double.NaN;
    }

    /** In a count, three digits after a point or a comma are thousands. */
    public static String withoutGrouping(String count) {
        return GROUPED.matcher(count).matches() ? count.replaceAll("[,.]", "") : count;
    }
}
