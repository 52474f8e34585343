package dev.ridgeline.model.ops;

/** What a comparison of outputs or of guard bytes found. */
public enum CheckResult {
    OK,
    FAIL,
    UNKNOWN
}
