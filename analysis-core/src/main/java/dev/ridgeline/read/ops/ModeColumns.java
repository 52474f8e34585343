package dev.ridgeline.read.ops;

import dev.ridgeline.read.table.CsvTable;

/** Where one mode's columns are; {@link CsvTable#ABSENT} for those that the file lacks. */
record ModeColumns(
        String mode,
        int perf,
        int perfStatus,
        int precision,
        int anyPrecision,
        int bounds,
        int blocks,
        int compile,
        int kernel,
        int tilingKey,
        int tiling,
        int throughput) {
    static ModeColumns of(String mode, CsvTable table) {
        return new ModeColumns(
                mode,
                table.column(mode + "_perf_us"),
                table.column(mode + "_perf_status"),
                table.column(mode + "_precision"),
                table.column(mode + "_precision", "precision"),
                table.column(mode.isEmpty() ? "memory_oob_status" : mode + "_oob_result"),
                table.column(mode + "_block_dim"),
                table.column(mode + "_compile_s"),
                table.column(mode + "_kernel_name", mode + "_name"),
                table.column(mode + "_tiling_key"),
                table.column(
                        mode + "_tiling_time_us", mode.equals("dyn") ? "tiling_time_us" : mode + "_tiling_time_us"),
                table.column(mode + "_throughput_gbs"));
    }
}
