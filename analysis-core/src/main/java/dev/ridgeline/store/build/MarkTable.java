package dev.ridgeline.store.build;

import dev.ridgeline.model.Meaning;
import dev.ridgeline.model.SliceKind;
import dev.ridgeline.model.Unknown;
import dev.ridgeline.store.arrow.TableWriter;
import dev.ridgeline.store.spill.RecordCursor;
import dev.ridgeline.store.spill.RecordSorter;
import dev.ridgeline.store.tables.Marks;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.Set;

/** Writes the marks table. */
final class MarkTable implements Closeable {
    private static final int START = 1;
    private static final int DURATION = 2;
    private static final int HANDLE = 3;
    private static final int KIND = 4;
    private static final int MEANING = 5;
    private static final int LABEL = 6;
    private static final int BYTES = 7;
    private static final int DATA_TYPE = 8;
    private static final int NAME = 9;

    private static final Set<Meaning> MARKED = EnumSet.of(
            Meaning.STEP,
            Meaning.BACKWARD_NODE,
            Meaning.GRADIENT,
            Meaning.OPTIMIZER,
            Meaning.FORWARD_CALL,
            Meaning.ITERATION,
            Meaning.FORWARD_AND_BACKWARD,
            Meaning.GRADIENT_REDUCE);

    private final RecordSorter marks;

    MarkTable(Scratch scratch) {
        marks = scratch.sorter(NAME + 1, DURATION);
    }

    static boolean holds(Classification.Tag tag) {
        return MARKED.contains(tag.meaning()) || tag.kind() == SliceKind.RANGE || tag.kind() == SliceKind.DEVICE_RANGE;
    }

    void add(PlacedSlice slice, Meaning meaning) throws IOException {
        Classification.Tag tag = slice.tag;
        marks.add(
                0,
                slice.startNs,
                slice.endNs - slice.startNs,
                slice.handle,
                tag.kind().ordinal(),
                meaning.ordinal(),
                tag.label() == Unknown.INDEX ? tag.name() : tag.label(),
                slice.bytes,
                tag.dataType().ordinal(),
                tag.name());
    }

    void write(Path folder, RowTables rows) throws IOException {
        try (TableWriter<Marks> table = new TableWriter<>(folder.resolve(Marks.FILE), Marks.class)) {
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
