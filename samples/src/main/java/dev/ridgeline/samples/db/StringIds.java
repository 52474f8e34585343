package dev.ridgeline.samples.db;

import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;

/** One range of ids in the string table. CANN and the framework each have their own, so a string can have two ids. */
final class StringIds {
    private final Table table;
    private final long firstId;
    private final Map<String, Long> ids = new HashMap<>();

    StringIds(Table table, long firstId) {
        this.table = table;
        this.firstId = firstId;
    }

    long of(String value) throws SQLException {
        Long known = ids.get(value);
        if (known != null) {
            return known;
        }
        long id = firstId + ids.size();
        ids.put(value, id);
        table.add(id, value);
        return id;
    }
}
