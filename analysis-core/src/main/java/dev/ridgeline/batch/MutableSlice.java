package dev.ridgeline.batch;

import dev.ridgeline.model.DataType;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.SliceKind;
import org.jspecify.annotations.Nullable;

/** One slice on its way into an {@link EventBatch}. Readers refill one draft instead of making an object per event. */
public final class MutableSlice {
    public int lane;
    public long startNs;
    public long durationNs;

    /** This and the next two are ids of the batch's strings. */
    public int name;

    public int category;
    public int taskType;
    public @Nullable SliceKind statedKind;

    /** The id that a runtime call shares with its device tasks. */
    public long correlation;

    public long bytes;
    public DataType dataType = DataType.UNKNOWN;

    /** A reference into the batch's arguments. */
    public long arguments;

    /** Starts the next slice; all that is not given here becomes unknown. */
    public MutableSlice reset(int lane, long startNs, long durationNs, int name) {
        this.lane = lane;
        this.startNs = startNs;
        this.durationNs = durationNs;
        this.name = name;
        category = Missing.INDEX;
        taskType = Missing.INDEX;
        statedKind = null;
        correlation = Missing.VALUE;
        bytes = Missing.VALUE;
        dataType = DataType.UNKNOWN;
        arguments = Missing.VALUE;
        return this;
    }
}
