package dev.ridgeline.analysis.backward;

/** What else is known of the collectives that were taken for a step's buckets. */
public enum BucketOrigin {
    PLAIN,
    /** Some all-reduce could not be told from a statistic. */
    UNSURE,
    /** Each is one module that FSDP wraps. */
    WRAPPED_MODULES,
    /** The optimizer sends some of them itself, as a sharded one does. */
    OPTIMIZER
}
