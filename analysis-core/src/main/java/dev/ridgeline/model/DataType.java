package dev.ridgeline.model;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A tensor's element type. The ordinal is stored, so constants are only ever appended. */
public enum DataType {
    UNKNOWN(0),
    BOOL(1),
    INT8(1),
    UINT8(1),
    INT16(2),
    UINT16(2),
    INT32(4),
    UINT32(4),
    INT64(8),
    UINT64(8),
    INT128(16),
    FLOAT8(1),
    FLOAT16(2),
    BFLOAT16(2),
    FLOAT32(4),
    FLOAT64(8),
    COMPLEX64(8),
    COMPLEX128(16);

    private static final DataType[] BY_CODE = values();

    private final int width;

    DataType(int width) {
        this.width = width;
    }

    public static DataType of(int code) {
        return BY_CODE[code];
    }

    /** The size of so many elements, or {@link Missing#VALUE}. */
    public long bytesOf(long elements) {
        return width == 0 || elements < 0 || elements > Long.MAX_VALUE / width ? Missing.VALUE : elements * width;
    }

    /** The reverse of {@link #label()}. */
    public static DataType labelled(@Nullable String label) {
        return label == null ? UNKNOWN : valueOf(label.toUpperCase(Locale.ROOT));
    }

    public @Nullable String label() {
        return this == UNKNOWN ? null : name().toLowerCase(Locale.ROOT);
    }
}
