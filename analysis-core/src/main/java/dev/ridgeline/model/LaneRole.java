package dev.ridgeline.model;

/** What a lane holds, which decides how its slices are read. The ordinal is stored: only append. */
public enum LaneRole {
    GENERAL,
    RUNTIME_CALLS,
    DEVICE_STREAM,
    COLLECTIVES,
    COLLECTIVE_PLANE,
    /** The vendor's own summary of other lanes. */
    DERIVED,
    COUNTER,
    /** A framework whose ops carry no category. */
    FRAMEWORK_OPS;

    private static final LaneRole[] BY_CODE = values();

    public static LaneRole of(int code) {
        return BY_CODE[code];
    }
}
