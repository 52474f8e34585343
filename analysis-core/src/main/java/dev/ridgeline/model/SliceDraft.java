package dev.ridgeline.model;

import org.jspecify.annotations.Nullable;

/** One slice on its way into an {@link EventBatch}. Readers refill one draft instead of making an object per event. */
public final class SliceDraft {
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
    public SliceDraft reset(int lane, long startNs, long durationNs, int name) {
        this.lane = lane;
        this.startNs = startNs;
        this.durationNs = durationNs;
        this.name = name;
        category = Unknown.INDEX;
        taskType = Unknown.INDEX;
        statedKind = null;
        correlation = Unknown.VALUE;
        bytes = Unknown.VALUE;
        dataType = DataType.UNKNOWN;
        arguments = Unknown.VALUE;
        return this;
    }
}
