package dev.ridgeline.store.tables;

import dev.ridgeline.store.arrow.ColumnSpec;
import dev.ridgeline.store.arrow.TableWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * One table of a stored capture. All are declared here; the writer, the reader, the copy and the manual follow this.
 *
 * @param since the reader version that first wrote it. A column that came later says so itself
 * @param optional whether it is left out when the source has nothing for it
 */
public record CaptureTable<F extends Enum<F> & ColumnSpec>(String name, Class<F> columns, int since, boolean optional) {
    public static final CaptureTable<Slices> SLICES = new CaptureTable<>("slices", Slices.class, 1, false);
    public static final CaptureTable<SliceGroups> SLICE_GROUPS =
            new CaptureTable<>("slice_groups", SliceGroups.class, 1, false);
    public static final CaptureTable<LaneRows> ROWS = new CaptureTable<>("rows", LaneRows.class, 1, false);
    public static final CaptureTable<Lanes> LANES = new CaptureTable<>("lanes", Lanes.class, 1, false);
    public static final CaptureTable<Tasks> TASKS = new CaptureTable<>("tasks", Tasks.class, 1, false);
    public static final CaptureTable<Marks> MARKS = new CaptureTable<>("marks", Marks.class, 1, false);
    public static final CaptureTable<Links> LINKS = new CaptureTable<>("links", Links.class, 1, false);
    public static final CaptureTable<Samples> SAMPLES = new CaptureTable<>("samples", Samples.class, 1, false);
    public static final CaptureTable<SampleGroups> SAMPLE_GROUPS =
            new CaptureTable<>("sample_groups", SampleGroups.class, 1, false);
    public static final CaptureTable<Strings> STRINGS = new CaptureTable<>("strings", Strings.class, 1, false);
    public static final CaptureTable<Arguments> ARGUMENTS = new CaptureTable<>("arguments", Arguments.class, 1, false);

    public static final CaptureTable<EndArguments> END_ARGUMENTS =
            new CaptureTable<>("end_arguments", EndArguments.class, 2, true);

    public static final CaptureTable<MemoryCurve> MEMORY_CURVE =
            new CaptureTable<>("memory_curve", MemoryCurve.class, 4, true);
    public static final CaptureTable<MemoryBlocks> MEMORY_BLOCKS =
            new CaptureTable<>("memory_blocks", MemoryBlocks.class, 4, true);
    public static final CaptureTable<MemoryReservations> MEMORY_RESERVATIONS =
            new CaptureTable<>("memory_reservations", MemoryReservations.class, 4, true);

    public static final CaptureTable<Transports> TRANSPORTS =
            new CaptureTable<>("transports", Transports.class, 4, true);

    public static final List<CaptureTable<?>> ALL = List.of(
            SLICES,
            SLICE_GROUPS,
            ROWS,
            LANES,
            TASKS,
            MARKS,
            LINKS,
            SAMPLES,
            SAMPLE_GROUPS,
            STRINGS,
            ARGUMENTS,
            END_ARGUMENTS,
            MEMORY_CURVE,
            MEMORY_BLOCKS,
            MEMORY_RESERVATIONS,
            TRANSPORTS);

    public String fileName() {
        return name + ".arrow";
    }

    /** Whether every capture that this reader version wrote must have it. */
    public boolean isRequiredOf(int readerVersion) {
        return !optional && since <= Math.max(1, readerVersion);
    }

    public TableWriter<F> createIn(Path folder) throws IOException {
        return new TableWriter<>(folder.resolve(fileName()), columns);
    }
}
