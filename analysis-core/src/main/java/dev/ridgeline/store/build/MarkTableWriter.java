package dev.ridgeline.store.build;

import dev.ridgeline.model.Missing;
import dev.ridgeline.model.SliceKind;
import dev.ridgeline.model.SliceMeaning;
import dev.ridgeline.store.arrow.TableWriter;
import dev.ridgeline.store.spill.RecordCursor;
import dev.ridgeline.store.spill.RecordSorter;
import dev.ridgeline.store.tables.CaptureTable;
import dev.ridgeline.store.tables.Marks;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.Set;

/** Writes the marks table. */
final class MarkTableWriter implements Closeable {
    private static final int START = 1;
    private static final int DURATION = 2;
    private static final int HANDLE = 3;
    private static final int KIND = 4;
    private static final int MEANING = 5;
    private static final int LABEL = 6;
    private static final int BYTES = 7;
    private static final int DATA_TYPE = 8;
    private static final int NAME = 9;

    private static final Set<SliceMeaning> MARKED = EnumSet.of(
            SliceMeaning.STEP,
            SliceMeaning.BACKWARD_NODE,
            SliceMeaning.GRADIENT,
            SliceMeaning.OPTIMIZER,
            SliceMeaning.FORWARD_CALL,
            SliceMeaning.FORWARD_START,
            SliceMeaning.ITERATION,
            SliceMeaning.FORWARD_AND_BACKWARD,
            SliceMeaning.GRADIENT_REDUCE,
            SliceMeaning.DATA_LOADER,
            SliceMeaning.GARBAGE_COLLECTION,
            SliceMeaning.COMPILATION,
            SliceMeaning.SYNC,
            SliceMeaning.EVENT_WAIT,
            SliceMeaning.MAY_SYNC,
            SliceMeaning.EVENT_WAIT_CALL,
            SliceMeaning.ALLOCATOR_CALL);

    private final RecordSorter marks;

    MarkTableWriter(SpillSpace spillSpace) {
        marks = spillSpace.sorter(NAME + 1, DURATION);
    }

    static boolean holds(SliceClassifier.Tag tag) {
        return MARKED.contains(tag.meaning())
                || tag.kind() == SliceKind.COPY
                || tag.kind() == SliceKind.RANGE
                || tag.kind() == SliceKind.DEVICE_RANGE;
    }

    void add(PlacedSlice slice, SliceMeaning meaning) throws IOException {
        SliceClassifier.Tag tag = slice.tag;
        marks.add(
                0,
                slice.startNs,
                slice.endNs - slice.startNs,
                slice.handle,
                tag.kind().ordinal(),
                meaning.ordinal(),
                tag.label() == Missing.INDEX ? tag.name() : tag.label(),
                slice.bytes,
                tag.dataType().ordinal(),
                tag.name());
    }

    void write(Path folder, SliceTableWriter rows) throws IOException {
        try (TableWriter<Marks> table = CaptureTable.MARKS.createIn(folder)) {
            for (RecordCursor mark = marks.sorted(); mark.next(); ) {
                table.set(Marks.START_NS, mark.get(START))
                        .set(Marks.DURATION_NS, mark.get(DURATION))
                        .set(Marks.SLICE, rows.sliceOf(mark.get(HANDLE)))
                        .set(Marks.LANE, rows.laneOf(mark.get(HANDLE)))
                        .set(Marks.KIND, mark.get(KIND))
                        .set(Marks.MEANING, mark.get(MEANING))
                        .set(Marks.NAME, mark.get(NAME))
                        .set(Marks.LABEL, mark.get(LABEL))
                        .set(Marks.BYTES, mark.get(BYTES))
                        .set(Marks.DATA_TYPE, mark.get(DATA_TYPE))
                        .endRow();
            }
            table.finish();
        }
    }

    @Override
    public void close() throws IOException {
        marks.close();
    }
}
