package dev.ridgeline.model;

import org.jspecify.annotations.Nullable;

/** How primitive columns say "not known". Results use null instead. */
public final class Missing {
    /** For times, byte counts and keys. */
    public static final long VALUE = Long.MIN_VALUE;

    /** For indices: strings, slices, lanes. */
    public static final int INDEX = -1;

    private Missing() {}

    public static @Nullable Long toNull(long value) {
        return value == VALUE ? null : value;
    }
}
