package dev.ridgeline.read.sqlite;

import dev.ridgeline.model.BinarySearch;
import dev.ridgeline.model.Missing;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What each framework op is connected to, at some 20 bytes a connection. The exports have no index for this, and SQLite's
 * own join takes longer than all the rest of the reading.
 */
final class OpConnectionIds {
    private static final int LAUNCH_CALL_TYPE = 10000;
    private static final int MOST_RESERVED = 1 << 26;

    /** Ascending, with the connection at the same index. */
    private final LongArrayList ids = new LongArrayList();

    private final LongArrayList connections = new LongArrayList();

    /** Saves the search where the ids are dense, as they usually are. */
    private int[] endOfId = new int[0];

    private boolean isAscending = true;

    /** Null if the export has no runtime calls, so that any connection may be a launch. */
    private @Nullable IdSet launches;

    /** The connections that a forward op shares with its backward node. Old files let them collide with launches'. */
    private final LongSet forwardBackwardPairs = new LongOpenHashSet();

    void read(SourceDatabase database) throws SQLException, IOException {
        if (!database.has("CONNECTION_IDS") || !database.has(FrameworkTables.OPS, "connectionId")) {
            return;
        }
        // Lists that grew would leave twice their size behind as garbage.
        database.query("SELECT count(*) FROM CONNECTION_IDS", row -> {
            int rows = (int) Math.min(row.number(), MOST_RESERVED);
            ids.ensureCapacity(rows);
            connections.ensureCapacity(rows);
        });
        database.scan("CONNECTION_IDS", List.of("id", "connectionId"), this::add);
        if (!isAscending) {
            LongArrays.radixSort(ids.elements(), connections.elements(), 0, ids.size());
        }
        if (!ids.isEmpty() && ids.getLong(0) >= 0 && ids.topLong() < 2L * ids.size()) {
            endOfId = new int[(int) ids.topLong() + 1];
            for (int index = 0; index < ids.size(); index++) {
                endOfId[(int) ids.getLong(index)] = index + 1;
            }
        }
        if (database.has("CANN_API")) {
            IdSet found = new IdSet();
            database.scan("CANN_API", List.of("type", "connectionId"), row -> {
                if (row.number() == LAUNCH_CALL_TYPE) {
                    found.add(row.number());
                }
            });
            launches = found;
        }
        if (database.has(FrameworkTables.OPS, "sequenceNumber")) {
            findPairs(database);
        }
    }

    /** The index past the id's last connection. Walk down from there while {@link #belongsTo} holds. */
    int endOf(long id) {
        if (id == Missing.VALUE) {
            return 0;
        }
        return id >= 0 && id < endOfId.length
                ? endOfId[(int) id]
                : BinarySearch.firstAbove(ids.elements(), ids.size(), id);
    }

    boolean belongsTo(int index, long id) {
        return index >= 0 && ids.getLong(index) == id;
    }

    long get(int index) {
        return connections.getLong(index);
    }

    boolean isLaunch(long connection) {
        return launches == null || launches.contains(connection);
    }

    boolean pairsForwardWithBackward(long connection, long sequence) {
        return sequence >= 0 && forwardBackwardPairs.contains(pairKey(connection, sequence));
    }

    private void add(DatabaseRow row) throws SQLException {
        long id = row.number();
        long connection = row.id();
        if (id != Missing.VALUE && connection != Missing.VALUE) {
            isAscending &= ids.isEmpty() || ids.topLong() <= id;
            ids.add(id);
            connections.add(connection);
        }
    }

    private void findPairs(SourceDatabase database) throws SQLException, IOException {
        LongArrayList keys = new LongArrayList();
        database.scan(FrameworkTables.OPS, List.of("sequenceNumber", "connectionId"), row -> {
            long sequence = row.number();
            long id = sequence < 0 ? Missing.VALUE : row.number();
            for (int index = endOf(id) - 1; belongsTo(index, id); index--) {
                keys.add(pairKey(get(index), sequence));
            }
        });
        LongArrays.radixSort(keys.elements(), 0, keys.size());
        for (int index = 1; index < keys.size(); index++) {
            if (keys.getLong(index) == keys.getLong(index - 1)) {
                forwardBackwardPairs.add(keys.getLong(index));
            }
        }
    }

    private static long pairKey(long connection, long sequence) {
        return connection ^ sequence << 32;
    }
}
