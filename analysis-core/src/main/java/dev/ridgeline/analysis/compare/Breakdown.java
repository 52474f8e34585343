package dev.ridgeline.analysis.compare;

/** What two runs are compared by. */
public enum Breakdown {
    /** Steps, roles, phases, kernel types and memory. */
    ALL,
    OP,
    MODULE,
    SHAPE,
    RANK,
    STEP;

    /** Whether it has figures of whole steps, which a threshold can judge. */
    public boolean hasSteps() {
        return this == ALL || this == RANK || this == STEP;
    }
}
