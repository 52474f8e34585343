package dev.ridgeline.model.ops;

/** The kit calls all but the first a pass. A case has the earliest status that any of its modes has. */
public enum OpStatus {
    FAILED,
    NOT_CHECKED,
    PASSED,
    NOT_RUN
}
