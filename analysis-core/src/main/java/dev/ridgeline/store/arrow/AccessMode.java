package dev.ridgeline.store.arrow;

/** How a table's bytes are reached. */
public enum AccessMode {
    /** Memory-mapped, for viewing: random reads from any thread, with no file left open. */
    MAPPED,
    /** One batch per column at a time, for scans by one thread: mapped pages would count as resident memory. */
    STREAMED
}
