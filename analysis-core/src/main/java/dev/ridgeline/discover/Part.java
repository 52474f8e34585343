package dev.ridgeline.discover;

/** What a file is to its capture. */
public enum Part {
    TIMELINE,
    DATABASE,
    KERNEL_TABLE,
    COMMUNICATION_SUMMARY,
    ANALYSIS_DATABASE,
    /** Read by discovery itself; listed so that a change to it is noticed. */
    INFO
}
