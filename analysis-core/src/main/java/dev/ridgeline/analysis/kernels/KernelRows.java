package dev.ridgeline.analysis.kernels;

/** What the user can have kernels added up by. */
public enum KernelRows {
    TYPE,
    NAME,
    SHAPE,
    OP,
    LINE,
    MODULE;

    /** Not for modules, which nest, and are {@link ModuleTimes}. */
    public KernelTotals.Grouping grouping() {
        return KernelTotals.Grouping.valueOf(name());
    }
}
