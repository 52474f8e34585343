package dev.ridgeline.store.tables;

import dev.ridgeline.store.arrow.ColumnSpec;

/** The blocks of {@link dev.ridgeline.batch.ArgumentBlocks}. */
public enum Arguments implements ColumnSpec {
    ZSTD_BLOCK(Type.BINARY);

    private final Type type;

    Arguments(Type type) {
        this.type = type;
    }

    @Override
    public Type type() {
        return type;
    }
}
