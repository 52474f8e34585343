package dev.ridgeline.discover;

/** What a file is to its capture. */
public enum FileRole {
    TIMELINE,
    DATABASE,
    KERNEL_TABLE,
    COMMUNICATION_SUMMARY,
    COMMUNICATION_MATRIX,
    ANALYSIS_DATABASE,
    VENDOR_STEP_TABLE,
    MEMORY_TOTALS,
    MEMORY_BLOCKS,
    PROCESS_MEMORY,
    /** Graph mode's iterations, for a timeline that lacks them. */
    STEP_TRACE,
    /** mstx events, for a timeline that lacks them. */
    RANGES,
    /** The gradients of a tuning run, whose markers are among the kernels. */
    GRADIENT_SUMMARY,
    LEGACY_STEPS,
    LEGACY_TIMELINE,
    /** Says where a legacy timeline's zero lies on the steps' clock. */
    LEGACY_ORIGIN,
    /** A file of a capture that another workspace made. */
    STORED,
    /** Read by discovery itself; listed so that a change to it is noticed. */
    INFO
}
