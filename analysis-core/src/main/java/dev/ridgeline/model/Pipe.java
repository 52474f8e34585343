package dev.ridgeline.model;

/** A unit of a cube core or a vector core. They run together, so their busy ratios do not add up. */
public enum Pipe {
    CUBE_MAC(Bound.CUBE),
    CUBE_SCALAR(Bound.SCALAR),
    CUBE_MTE1(Bound.MEMORY),
    CUBE_MTE2(Bound.MEMORY),
    CUBE_MTE3(Bound.MEMORY),
    CUBE_FIXPIPE(Bound.MEMORY),
    VECTOR_VEC(Bound.VECTOR),
    VECTOR_SCALAR(Bound.SCALAR),
    VECTOR_MTE2(Bound.MEMORY),
    VECTOR_MTE3(Bound.MEMORY);

    /** What limits a kernel. */
    public enum Bound {
        CUBE,
        VECTOR,
        SCALAR,
        MEMORY,
        /** No unit is busy for even half of the time. */
        LATENCY
    }

    public final Bound bound;

    Pipe(Bound bound) {
        this.bound = bound;
    }
}
