package dev.ridgeline.query.tables;

import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.dialect.KernelColumns;
import dev.ridgeline.store.tables.CaptureTable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/** The columns of the vendor's kernel table. The usual ones are always there, so that a query runs on any capture. */
final class VendorColumns {
    private static final int SAMPLED_TASKS = 2000;
    private static final int SAMPLED_CAPTURES = 4;
    private static final int MOST_COLUMNS = 500;
    private static final String TEXTS =
            "op_state accelerator_core hf32_eligible input_shapes input_data_types input_formats output_shapes output_data_types output_formats";
    private static final String INTEGERS =
            "model_id task_id stream_id context_id block_dim mix_block_dim aic_total_cycles aiv_total_cycles";
    private static final String DECIMALS =
            "wait_time_us aicore_time_us aiv_time_us aic_icache_miss_rate aiv_icache_miss_rate cube_utilization";
    private static final String PIPES =
            "aic_mac aic_scalar aic_mte1 aic_mte2 aic_mte3 aic_fixpipe aiv_vec aiv_scalar aiv_mte2 aiv_mte3";

    private VendorColumns() {}

    /** {@code Wait Time(us)} becomes {@code wait_time_us}. */
    static String nameOf(String header) {
        String name = StringUtils.strip(header.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\d]+", "_"), "_");
        return switch (name) {
            case "block_num" -> "block_dim";
            case "task_type" -> "accelerator_core";
            default -> name;
        };
    }

    static List<SqlColumn<CaptureReader>> of(List<RunAnalysis> runs) {
        Map<String, SqlType> types = new LinkedHashMap<>();
        List.of(TEXTS.split(" ")).forEach(name -> types.put(name, SqlType.VARCHAR));
        List.of(INTEGERS.split(" ")).forEach(name -> types.put(name, SqlType.BIGINT));
        List.of(DECIMALS.split(" ")).forEach(name -> types.put(name, SqlType.DOUBLE));
        List.of(PIPES.split(" "))
                .forEach(pipe ->
                        List.of("_time_us", "_ratio").forEach(ending -> types.put(pipe + ending, SqlType.DOUBLE)));
        sampledTypesOf(runs).forEach(types::putIfAbsent);
        return types.entrySet().stream()
                .limit(MOST_COLUMNS)
                .map(column ->
                        SqlColumn.<CaptureReader>of(column.getKey(), column.getValue(), "vendor", reader -> row -> {
                            String cell = reader.vendorRow(row).get(column.getKey());
                            return cell == null
                                    ? null
                                    : column.getValue() == SqlType.VARCHAR
                                            ? StringUtils.strip(cell, "\"")
                                            : (Object) KernelColumns.parseNumber(
                                                    column.getValue() == SqlType.BIGINT
                                                            ? KernelColumns.withoutGrouping(cell)
                                                            : cell);
                        }))
                .toList();
    }

    private static Map<String, SqlType> sampledTypesOf(List<RunAnalysis> runs) {
        Map<String, SqlType> types = new TreeMap<>();
        runs.forEach(run -> run.members().stream().limit(SAMPLED_CAPTURES).forEach(member -> {
            try (CaptureReader reader = new CaptureReader(new QueriedCapture(run, member, 0))) {
                IntStream.range(
                                0,
                                Math.min(
                                        SAMPLED_TASKS,
                                        reader.table(CaptureTable.TASKS).rows()))
                        .filter(row -> reader.task(row).isKernel())
                        .forEach(row -> reader.vendorRow(row)
                                .forEach((name, cell) -> types.merge(
                                        name,
                                        Double.isNaN(KernelColumns.parseNumber(cell))
                                                ? SqlType.VARCHAR
                                                : SqlType.DOUBLE,
                                        (one, other) -> one == other ? one : SqlType.VARCHAR)));
            }
        }));
        types.remove("");
        return types;
    }
}
