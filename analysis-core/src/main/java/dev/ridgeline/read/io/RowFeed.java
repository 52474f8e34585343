package dev.ridgeline.read.io;

import dev.ridgeline.dialect.Tensors;
import dev.ridgeline.model.CaptureSink;
import dev.ridgeline.model.EventBatch;
import dev.ridgeline.model.LaneKey;
import dev.ridgeline.model.LaneNames;
import dev.ridgeline.model.Progress;
import dev.ridgeline.model.SliceDraft;
import dev.ridgeline.model.SliceKind;
import dev.ridgeline.model.SourceFacts;
import dev.ridgeline.model.Unknown;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** For readers that go row by row: one batch, handed to the sink whenever it is full. */
public final class RowFeed {
    private final CaptureSink sink;
    private final Progress progress;
    private final EventBatch batch = new EventBatch();
    private final SliceDraft draft = new SliceDraft();
    private final ArgumentWriter arguments = new ArgumentWriter();
    private final Map<String, String> labelsOfTypes = new HashMap<>();

    public RowFeed(CaptureSink sink, Progress progress) {
        this.sink = sink;
        this.progress = progress;
    }

    /** Its ids are good until the next {@link #endRow()}. */
    public EventBatch batch() {
        return batch;
    }

    public SourceFacts facts() {
        return sink.facts();
    }

    public ArgumentWriter arguments() {
        return arguments;
    }

    public int string(@Nullable String text) {
        return text == null || text.isEmpty() || text.equals("N/A")
                ? Unknown.INDEX
                : batch.strings().intern(text);
    }

    /** Completes the detail that was added last. */
    public void setInputTypes(String types) {
        batch.setInputTypes(
                types.equals("N/A") ? Unknown.INDEX : string(labelsOfTypes.computeIfAbsent(types, Tensors::labelsOf)));
    }

    /** Starts a slice. One that ends before it starts becomes an instant. */
    public SliceDraft slice(LaneKey lane, long startNs, long endNs, String name, @Nullable SliceKind kind) {
        draft.reset(
                batch.lane(lane),
                startNs,
                Math.max(0, endNs - startNs),
                batch.strings().intern(name));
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
        LaneNames.Entry process = batch.names().process(key);
        process.name = name;
        process.sortIndex = sortIndex;
        process.device = device;
        return key;
    }

    /** A lane of a process, keyed by its name. */
    public LaneKey thread(String process, String name, long sortIndex) {
        LaneNames.Entry thread = batch.names().thread(process, name);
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
        labelsOfTypes.clear();
    }
}
