package dev.ridgeline.capture.debug.graph;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The types of a tensor's elements, in the order of their numbers from 1. */
enum TensorElementType {
    BOOL(1),
    INT8(1),
    INT16(2),
    INT32(4),
    INT64(8),
    UINT8(1),
    UINT16(2),
    UINT32(4),
    UINT64(8),
    FLOAT16(2),
    FLOAT32(4),
    FLOAT64(8);

    final int bytes;

    TensorElementType(int bytes) {
        this.bytes = bytes;
    }

    static Optional<TensorElementType> numbered(int number) {
        return number >= 1 && number <= values().length ? Optional.of(values()[number - 1]) : Optional.empty();
    }

    /** Such as {@code float32[32, 10]}. */
    static String describe(int number, List<Long> shape) {
        return numbered(number)
                        .map(type -> type.name().toLowerCase(Locale.ROOT))
                        .orElse("type " + number)
                + shape;
    }

    /** Whole numbers stay exact. */
    Number read(ByteBuffer littleEndian) {
        return switch (this) {
            case BOOL -> littleEndian.get() == 0 ? 0 : 1;
            case INT8 -> littleEndian.get();
            case INT16 -> littleEndian.getShort();
            case INT32 -> littleEndian.getInt();
            case INT64 -> littleEndian.getLong();
            case UINT8 -> Byte.toUnsignedInt(littleEndian.get());
            case UINT16 -> Short.toUnsignedInt(littleEndian.getShort());
            case UINT32 -> Integer.toUnsignedLong(littleEndian.getInt());
            case UINT64 -> new BigInteger(Long.toUnsignedString(littleEndian.getLong()));
            case FLOAT16 -> halfOf(littleEndian.getShort());
            case FLOAT32 -> littleEndian.getFloat();
            case FLOAT64 -> littleEndian.getDouble();
        };
    }

    private static float halfOf(short bits) {
        int exponent = (bits >> 10) & 31;
        int fraction = bits & 1023;
        float size = exponent == 31
                ? (fraction == 0 ? Float.POSITIVE_INFINITY : Float.NaN)
                : Math.scalb((float) (exponent == 0 ? fraction : fraction + 1024), Math.max(1, exponent) - 25);
        return bits < 0 ? -size : size;
    }
}
