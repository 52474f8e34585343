package dev.ridgeline.store.tables;

import dev.ridgeline.store.arrow.ColumnSpec;

/** That allocator's blocks, by the time of allocation. */
public enum MemoryBlocks implements ColumnSpec {
    ALLOCATED_NS(Type.INT64),
    /** Missing for a block that outlives the recording. */
    RELEASED_NS(Type.INT64),
    BYTES(Type.INT64),
    /** Its operator, where the source names one. */
    NAME(Type.INDEX),
    /** The thread that allocated it, where the source says that instead. */
    LANE(Type.INDEX);

    private final Type type;

    MemoryBlocks(Type type) {
        this.type = type;
    }

    @Override
    public Type type() {
        return type;
    }
}
