package dev.ridgeline.read.sqlite;

import dev.ridgeline.model.Missing;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The call stack of each op. A program has few distinct stacks, and each is held once. */
final class CallStacks {
    private final Long2ObjectMap<String> byId = new Long2ObjectOpenHashMap<>();
    private final Map<List<String>, String> distinct = new HashMap<>();
    private final List<String> frames = new ArrayList<>();
    private long currentId = Missing.VALUE;

    CallStacks(SourceDatabase database, Long2ObjectMap<String> strings) throws SQLException, IOException {
        if (database.has("PYTORCH_CALLCHAINS")) {
            database.query("SELECT id, stack FROM PYTORCH_CALLCHAINS ORDER BY id, stackDepth", row -> {
                long id = row.number();
                if (id != currentId) {
                    endStack();
                    currentId = id;
                }
                frames.add(strings.get(row.number()));
            });
            endStack();
        }
    }

    @Nullable
    String get(long id) {
        return id == Missing.VALUE ? null : byId.get(id);
    }

    private void endStack() {
        if (!frames.isEmpty()) {
            byId.put(currentId, distinct.computeIfAbsent(List.copyOf(frames), stack -> String.join(";\r\n", stack)));
            frames.clear();
        }
    }
}
