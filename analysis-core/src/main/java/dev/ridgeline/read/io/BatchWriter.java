package dev.ridgeline.read.io;

import dev.ridgeline.batch.CaptureSink;
import dev.ridgeline.batch.EventBatch;
import dev.ridgeline.batch.MutableSlice;
import dev.ridgeline.dialect.TensorTypesAndShapes;
import dev.ridgeline.io.Progress;
import dev.ridgeline.model.LaneKey;
import dev.ridgeline.model.LaneNames;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.SliceKind;
import dev.ridgeline.model.SourceMetadata;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** For readers that go row by row: one batch, handed to the sink whenever it is full. */
public final class BatchWriter {
    private static final int REMEMBERED_TYPES = 1024;

    private final CaptureSink sink;
    private final Progress progress;
    /** Its ids are good until the next {@link #endRow()}. */
    public final EventBatch batch = new EventBatch();

    private final MutableSlice draft = new MutableSlice();
    public final ArgumentWriter arguments = new ArgumentWriter();
    private final Map<String, String> labelsOfTypes = new HashMap<>();

    /** A string keeps its hash, so this is quicker than encoding it again. */
    private final Object2IntOpenHashMap<String> ids = new Object2IntOpenHashMap<>();

    public BatchWriter(CaptureSink sink, Progress progress) {
        this.sink = sink;
        this.progress = progress;
    }

    public SourceMetadata facts() {
        return sink.facts();
    }

    public int string(@Nullable String text) {
        return text == null || text.isEmpty() || text.equals("N/A") ? Missing.INDEX : idOf(text);
    }

    /** Completes the detail that was added last. */
    public void setInputTypes(String types) {
        batch.setInputTypes(
                types.equals("N/A")
                        ? Missing.INDEX
                        : string(labelsOfTypes.computeIfAbsent(types, TensorTypesAndShapes::labelsOf)));
    }

    /** Starts a slice. One that ends before it starts becomes an instant. */
    public MutableSlice slice(LaneKey lane, long startNs, long endNs, String name, @Nullable SliceKind kind) {
        draft.reset(batch.lane(lane), startNs, Math.max(0, endNs - startNs), idOf(name));
        draft.statedKind = kind;
        return draft;
    }

    /** Adds the slice that was started, with the arguments put since the last one. */
    public void addSlice() {
        draft.arguments = arguments.addTo(batch);
        batch.addSlice(draft);
    }

    /** Names a process and gives it its place among the others. Its key is returned. */
    public String process(String name, long sortIndex, @Nullable Integer device) {
        String key = device == null ? name : name + " " + device;
        LaneNames.Entry process = batch.names.process(key);
        process.name = name;
        process.sortIndex = sortIndex;
        process.device = device;
        return key;
    }

    /** A lane of a process, keyed by its name. */
    public LaneKey thread(String process, String name, long sortIndex) {
        LaneNames.Entry thread = batch.names.thread(process, name);
        thread.name = name;
        thread.sortIndex = sortIndex;
        return LaneKey.thread(process, name);
    }

    public void endRow() throws IOException {
        if (batch.isFull()) {
            flush();
        }
    }

    public void flush() throws IOException {
        progress.advance(0);
        sink.add(batch);
        batch.clear();
        ids.clear();
        if (labelsOfTypes.size() > REMEMBERED_TYPES) {
            labelsOfTypes.clear();
        }
    }

    private int idOf(String text) {
        int id = ids.getOrDefault(text, Missing.INDEX);
        if (id == Missing.INDEX) {
            id = batch.strings.intern(text);
            ids.put(text, id);
        }
        return id;
    }
}
