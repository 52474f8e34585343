package dev.ridgeline.store.build;

import dev.ridgeline.model.CollectiveKind;
import dev.ridgeline.model.DataType;
import dev.ridgeline.model.LinkKind;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.SliceMeaning;
import dev.ridgeline.store.spill.RecordCursor;

/**
 * The host op that issued a task, or the runtime call that launched it.
 *
 * @param callEndNs if it is a runtime call
 * @param context the meanings of the ops around it
 * @param collective what the call of a collective around it states, as do the bytes and their type
 */
record TaskCause(
        LinkKind kind,
        long startNs,
        long callEndNs,
        int lane,
        int context,
        CollectiveKind collective,
        long bytes,
        DataType dataType) {
    static final int FIELDS = 6;
    static final TaskCause BEFORE_RECORDING = issue(Missing.VALUE, Missing.INDEX, SliceMeaning.BEFORE_RECORDING.bit());

    static TaskCause issue(long startNs, int lane, int context) {
        return new TaskCause(
                LinkKind.ISSUE,
                startNs,
                Missing.VALUE,
                lane,
                context,
                CollectiveKind.NONE,
                Missing.VALUE,
                DataType.UNKNOWN);
    }

    static TaskCause read(RecordCursor record, int from) {
        int codes = record.getInt(from);
        return new TaskCause(
                LinkKind.of(codes >>> 16),
                record.get(from + 1),
                record.get(from + 2),
                record.getInt(from + 3),
                record.getInt(from + 4),
                CollectiveKind.of(codes >>> 8 & 0xFF),
                record.get(from + 5),
                DataType.of(codes & 0xFF));
    }

    void write(long[] fields, int from) {
        fields[from] = (long) kind.ordinal() << 16 | (long) collective.ordinal() << 8 | dataType.ordinal();
        fields[from + 1] = startNs;
        fields[from + 2] = callEndNs;
        fields[from + 3] = lane;
        fields[from + 4] = context;
        fields[from + 5] = bytes;
    }
}
