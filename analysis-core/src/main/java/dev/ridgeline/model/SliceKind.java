package dev.ridgeline.model;

/** What a slice is. The ordinal is stored, so constants are only ever appended. */
public enum SliceKind {
    /** From a trace whose names mean nothing to us. */
    OTHER,
    HOST_OP,
    /** A call into the device's runtime. */
    LAUNCH,
    KERNEL,
    /** One whole collective, send or receive. */
    COLLECTIVE,
    /** A piece of a collective. */
    SUB_TASK,
    COPY,
    /** A device task that neither computes nor moves data: an event record, a wait. */
    CONTROL,
    /** A user's annotation on the host. */
    RANGE,
    /** The twin of a range on a device stream; it covers kernels and is no work itself. */
    DEVICE_RANGE,
    /** Computed by the vendor from other slices, and left out of all sums. */
    DERIVED;

    private static final SliceKind[] BY_CODE = values();

    public static SliceKind of(int code) {
        return BY_CODE[code];
    }

    public boolean isDeviceTask() {
        return this == KERNEL || this == COLLECTIVE || this == SUB_TASK || this == COPY || this == CONTROL;
    }
}
