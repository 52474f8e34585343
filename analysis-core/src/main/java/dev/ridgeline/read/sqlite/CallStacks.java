package dev.ridgeline.read.sqlite;

import dev.ridgeline.model.Missing;
import dev.ridgeline.read.io.ArgumentWriter;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.IOException;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The call stack of each op, as a JSON string. A program has few distinct stacks, and each is held once. */
final class CallStacks {
    private static final String TABLE = "PYTORCH_CALLCHAINS";

    private final Long2ObjectMap<byte[]> byId = new Long2ObjectOpenHashMap<>();
    private final Map<LongArrayList, byte[]> distinct = new HashMap<>();
    private final LongArrayList frames = new LongArrayList();
    private long currentId = Missing.VALUE;
    private long currentDepth;
    private boolean isInOrder = true;

    void read(SourceDatabase database, Long2ObjectMap<String> strings) throws SQLException, IOException {
        // The profiler writes each stack's rows together and by depth. SQLite would take longer to sort them than to
        // read all ops.
        database.scan(TABLE, List.of("id", "stackDepth", "stack"), row -> addFrame(row, strings));
        endStack(strings);
        if (!isInOrder) {
            database.query(
                    "SELECT id, stackDepth, stack FROM " + TABLE + " ORDER BY 1, 2", row -> addFrame(row, strings));
            endStack(strings);
        }
    }

    byte @Nullable [] get(long id) {
        return id == Missing.VALUE ? null : byId.get(id);
    }

    private void addFrame(DatabaseRow row, Long2ObjectMap<String> strings) throws SQLException {
        long id = row.number();
        long depth = row.number();
        if (id != currentId) {
            endStack(strings);
            currentId = id;
        } else if (depth < currentDepth) {
            isInOrder = false;
        }
        currentDepth = depth;
        frames.add(row.number());
    }

    private void endStack(Long2ObjectMap<String> strings) {
        byte[] stack = distinct.get(frames);
        if (stack == null
                && frames.longStream().anyMatch(frame -> !strings.get(frame).isEmpty())) {
            stack = ArgumentWriter.quoted(
                    frames.longStream().mapToObj(strings::get).collect(Collectors.joining(";\r\n")));
            distinct.put(frames.clone(), stack);
        }
        if (stack != null) {
            isInOrder &= byId.put(currentId, stack) == null;
        }
        frames.clear();
    }
}
