package dev.ridgeline.query.tables;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.ridgeline.analysis.memory.CaptureMemory;
import dev.ridgeline.analysis.memory.MemoryAnalysis;
import dev.ridgeline.analysis.scan.TaskCursor;
import dev.ridgeline.attribution.KernelReader;
import dev.ridgeline.attribution.PythonCode;
import dev.ridgeline.model.Lazy;
import dev.ridgeline.model.Missing;
import dev.ridgeline.store.StringTable;
import dev.ridgeline.store.arrow.AccessMode;
import dev.ridgeline.store.arrow.ArrowTable;
import dev.ridgeline.store.arrow.ColumnSpec;
import dev.ridgeline.store.tables.CaptureTable;
import dev.ridgeline.store.tables.Tasks;
import dev.ridgeline.timeline.SliceLookup;
import it.unimi.dsi.fastutil.ints.Int2ObjectLinkedOpenHashMap;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What one thread has opened of a capture. Tables are streamed, so only the columns that are asked for are read. */
final class CaptureReader implements AutoCloseable {
    private static final JsonFactory JSON = new JsonFactory();
    private static final int KEPT_TEXTS = 1 << 14;

    /** As many as DuckDB asks for at once, column after column. */
    private static final int KEPT_ROWS = 2048;

    final QueriedCapture capture;
    final Supplier<SliceLookup> lookup;
    final Supplier<KernelReader> kernels;
    final Supplier<PythonCode> code;
    final Supplier<TaskCursor> tasks = new Lazy<>(this::openTasks);
    final Supplier<CaptureMemory> memory = new Lazy<>(this::openMemory);

    private final List<Runnable> closers = new ArrayList<>();
    private final Map<CaptureTable<?>, ArrowTable<?>> tables = new HashMap<>();
    private final Supplier<StringTable> strings = new Lazy<>(this::openStrings);
    private final int[] textIds = new int[KEPT_TEXTS];
    private final byte[] @Nullable [] texts = new byte[KEPT_TEXTS][];
    private final Int2ObjectLinkedOpenHashMap<Map<String, String>> vendorRows = new Int2ObjectLinkedOpenHashMap<>();
    private final Map<String, String> columnOfHeader = new HashMap<>();

    CaptureReader(QueriedCapture capture) {
        this.capture = capture;
        lookup = new Lazy<>(() -> new SliceLookup(capture.timeline.get()));
        Supplier<KernelReader> reader = new Lazy<>(() -> new KernelReader(capture.stored));
        kernels = reader;
        code = new Lazy<>(() -> new PythonCode(reader.get().ops));
    }

    @SuppressWarnings("unchecked") // Each table is kept under its own declaration.
    <F extends Enum<F> & ColumnSpec> ArrowTable<F> table(CaptureTable<F> table) {
        return (ArrowTable<F>) tables.computeIfAbsent(table, unseen -> capture.stored.open(table, AccessMode.STREAMED));
    }

    /** The name with that id, in UTF-8. */
    byte @Nullable [] text(int id) {
        int place = id & (KEPT_TEXTS - 1);
        if (id != Missing.INDEX && (texts[place] == null || textIds[place] != id)) {
            textIds[place] = id;
            texts[place] = strings.get().get(id).getBytes(StandardCharsets.UTF_8);
        }
        return id == Missing.INDEX ? null : texts[place];
    }

    TaskCursor task(int row) {
        return tasks.get().moveTo(row);
    }

    /** A task's arguments, with its row of the vendor's kernel table, by the columns' names in SQL. */
    Map<String, String> vendorRow(int task) {
        if (vendorRows.size() > KEPT_ROWS) {
            vendorRows.removeFirst();
        }
        return vendorRows.computeIfAbsent(task, (int unseen) -> {
            Map<String, String> cells = new HashMap<>();
            lookup.get()
                    .argumentsOf(task(task).getInt(Tasks.SLICE))
                    .forEach((header, cell) ->
                            cells.put(columnOfHeader.computeIfAbsent(header, VendorColumns::nameOf), cell));
            return cells;
        });
    }

    /** As one JSON object. */
    String argumentsOf(int slice) {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = JSON.createGenerator(text)) {
            lookup.get().writeArguments(slice, json);
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return text.toString();
    }

    @Override
    public void close() {
        tables.values().forEach(ArrowTable::close);
        closers.forEach(Runnable::run);
    }

    private TaskCursor openTasks() {
        return new TaskCursor(table(CaptureTable.TASKS), capture.stored);
    }

    private StringTable openStrings() {
        StringTable opened = capture.stored.strings(AccessMode.STREAMED);
        closers.add(opened::close);
        return opened;
    }

    private CaptureMemory openMemory() {
        CaptureMemory opened = new MemoryAnalysis(
                        capture.run.narrowed(Set.of(capture.member.id()), Set.of(), Set.of(), Set.of()))
                .open(capture.member, AccessMode.STREAMED);
        closers.add(opened::close);
        return opened;
    }
}
