package dev.ridgeline.result;

/** What became of one capture. */
public enum ImportStatus {
    IMPORTED,
    /** Unchanged since it was imported. */
    CACHED,
    /** The source is cut short: what it holds is imported, and its totals may be too low. */
    PARTIAL,
    /** Recorded, but not yet parsed by the vendor's toolkit. */
    RAW,
    FAILED
}
