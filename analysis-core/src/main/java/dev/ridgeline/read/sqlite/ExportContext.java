package dev.ridgeline.read.sqlite;

import dev.ridgeline.model.Missing;
import dev.ridgeline.read.io.AscendLanes;
import dev.ridgeline.read.io.BatchWriter;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import java.sql.SQLException;

/** What one thread needs to read some of an export's tables. */
final class ExportContext {
    final SourceDatabase database;
    final BatchWriter feed;
    final AscendLanes lanes;

    private final Long2ObjectMap<String> strings;
    private long rowsWithoutTime;

    ExportContext(SourceDatabase database, Long2ObjectMap<String> strings, BatchWriter feed) {
        this.database = database;
        this.feed = feed;
        this.lanes = new AscendLanes(feed);
        this.strings = strings;
    }

    /** The string that the row's next column points at; empty if there is none. */
    String string(DatabaseRow row) throws SQLException {
        return strings.get(row.number());
    }

    String string(long id) {
        return strings.get(id);
    }

    /** Whether a row can be placed on the timeline; one that cannot is counted. */
    boolean isTimed(long startNs, long endNs) {
        boolean timed = startNs != Missing.VALUE && endNs != Missing.VALUE;
        rowsWithoutTime += timed ? 0 : 1;
        return timed;
    }

    long rowsWithoutTime() {
        return rowsWithoutTime;
    }

    /** A global thread id holds the process in its high half. */
    static long threadOf(long globalThread) {
        return globalThread & 0xFFFF_FFFFL;
    }
}
