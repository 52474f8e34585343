package dev.ridgeline.result;

/** Something that was skipped, repaired, estimated or assumed on the way to a result. */
public interface Warning {
    /** A stable identifier such as {@code shapes_missing}. */
    String code();

    String message();
}
