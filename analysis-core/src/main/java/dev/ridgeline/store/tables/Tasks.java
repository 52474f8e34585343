package dev.ridgeline.store.tables;

import dev.ridgeline.model.CollectiveTiming;
import dev.ridgeline.store.arrow.ColumnSpec;

/** Kernels and collectives once more, by start, with all that the analysis needs: it never scans the slices. */
public enum Tasks implements ColumnSpec {
    START_NS(Type.INT64),
    DURATION_NS(Type.INT64),
    SLICE(Type.INDEX),
    NAME(Type.INDEX),
    KIND(Type.INT8),
    MEANING(Type.INT8),
    /** The start of the host op that issued the task. */
    ISSUE_NS(Type.INT64),
    ISSUE_LANE(Type.INDEX),
    /** The meanings of that op and of those around it, as a set of bits. */
    ISSUE_CONTEXT(Type.INDEX),
    /** The start of the runtime call that launched the task. */
    LAUNCH_NS(Type.INT64),
    OPERATOR_TYPE(Type.INDEX),
    SHAPES(Type.INDEX),
    /** Labels of element types, separated by semicolons as the shapes are. */
    INPUT_TYPES(Type.INDEX),
    /** The step that a table of the source puts the task in. */
    STATED_STEP(Type.INDEX),
    COLLECTIVE(Type.INT8),
    BYTES(Type.INT64),
    DATA_TYPE(Type.INT8),
    /** A collective's group; for a gradient marker, the model that it ran in. */
    GROUP(Type.INDEX),
    /** See {@link CollectiveTiming#transferNs}. */
    TRANSIT_NS(Type.INT64),
    WAIT_NS(Type.INT64),
    /** A reference to the task's row of the vendor's kernel table, kept like arguments. */
    DETAILS(Type.INT64),
    /** The end of the runtime call that launched the task. */
    LAUNCH_END_NS(Type.INT64),
    /** What a collective moved over links, which is not its payload. */
    WIRE_BYTES(Type.INT64);

    private final Type type;

    Tasks(Type type) {
        this.type = type;
    }

    @Override
    public Type type() {
        return type;
    }

    @Override
    public int since() {
        return this == WIRE_BYTES ? 3 : this == LAUNCH_END_NS ? 2 : 1;
    }
}
