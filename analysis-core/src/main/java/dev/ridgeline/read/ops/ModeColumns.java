package dev.ridgeline.read.ops;

/** The names of one mode's columns, made once for a file. */
record ModeColumns(
        String mode,
        String perf,
        String perfStatus,
        String precision,
        String bounds,
        String blocks,
        String compile,
        String kernel,
        String oldKernel,
        String tilingKey,
        String tiling,
        String throughput) {
    static ModeColumns of(String mode) {
        return new ModeColumns(
                mode,
                mode + "_perf_us",
                mode + "_perf_status",
                mode + "_precision",
                mode.isEmpty() ? "memory_oob_status" : mode + "_oob_result",
                mode + "_block_dim",
                mode + "_compile_s",
                mode + "_kernel_name",
                mode + "_name",
                mode + "_tiling_key",
                mode + "_tiling_time_us",
                mode + "_throughput_gbs");
    }
}
