package dev.ridgeline.batch;

/** The fields of what a source says about memory. What it leaves open is {@link Missing#VALUE} or {@link Missing#INDEX}. */
public final class MemoryRecord {
    /** Each kind is sorted by time on its own. */
    public enum Kind {
        /** An allocator's totals at a moment. */
        FRAMEWORK_TOTALS,
        GRAPH_ENGINE_TOTALS,
        /** Of the allocator for kernels' scratch space, whose blocks stand among the framework's. */
        WORKSPACE_TOTALS,
        /** A block's whole life. One with negative bytes is a free whose allocation was not recorded. */
        FRAMEWORK_BLOCK,
        GRAPH_ENGINE_BLOCK,
        /** An allocation, or with negative bytes a free, and the totals after it. */
        DEVICE_EVENT,
        HOST_EVENT,
        /** What a named component has reserved, or without a name the whole process. */
        RESERVATION
    }

    public static final int KIND = 0;
    public static final int TIME = 1;
    public static final int DEVICE = 2;
    /** For an event, its thread's lane; otherwise a string. */
    public static final int NAME = 3;

    public static final int BYTES = 4;
    /** For an event, its address. */
    public static final int RELEASE = 5;

    public static final int ALLOCATED = 6;
    public static final int RESERVED = 7;
    public static final int WIDTH = 8;

    private MemoryRecord() {}
}
