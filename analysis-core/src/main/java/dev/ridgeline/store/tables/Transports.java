package dev.ridgeline.store.tables;

import dev.ridgeline.store.arrow.ColumnSpec;

/** What each collective moved within its machine (SDMA) and between machines (RDMA), by start. Times add up parallel links. */
public enum Transports implements ColumnSpec {
    SLICE(Type.INDEX),
    SDMA_BYTES(Type.INT64),
    SDMA_NS(Type.INT64),
    RDMA_BYTES(Type.INT64),
    RDMA_NS(Type.INT64);

    private final Type type;

    Transports(Type type) {
        this.type = type;
    }

    @Override
    public Type type() {
        return type;
    }
}
