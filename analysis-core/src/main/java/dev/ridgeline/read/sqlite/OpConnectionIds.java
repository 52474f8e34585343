package dev.ridgeline.read.sqlite;

import dev.ridgeline.model.BinarySearch;
import dev.ridgeline.model.Missing;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.io.IOException;
import java.sql.SQLException;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What each framework op is connected to, at some 20 bytes a connection. The exports have no index for this, and SQLite's
 * own join takes longer than all the rest of the reading.
 */
final class OpConnectionIds {
    private static final int LAUNCH_CALL_TYPE = 10000;

    /** Ascending, with the connection at the same index. */
    private final LongArrayList ids = new LongArrayList();

    private final LongArrayList connections = new LongArrayList();

    /** Null if the export has no runtime calls, so that any connection may be a launch. */
    private @Nullable LongSet launches;

    /** The connections that a forward op shares with its backward node. Old files let them collide with launches'. */
    private final LongSet forwardBackwardPairs = new LongOpenHashSet();

    OpConnectionIds(SourceDatabase database) throws SQLException, IOException {
        if (!database.has("CONNECTION_IDS") || !database.has(FrameworkTables.OPS, "connectionId")) {
            return;
        }
        database.query("SELECT id, connectionId FROM CONNECTION_IDS", this::add);
        if (IntStream.range(1, ids.size()).anyMatch(index -> ids.getLong(index - 1) > ids.getLong(index))) {
            LongArrays.radixSort(ids.elements(), connections.elements(), 0, ids.size());
        }
        if (database.has("CANN_API")) {
            LongSet found = new LongOpenHashSet();
            database.query(
                    "SELECT connectionId FROM CANN_API WHERE type = " + LAUNCH_CALL_TYPE,
                    row -> found.add(row.number()));
            launches = found;
        }
        if (database.has(FrameworkTables.OPS, "sequenceNumber")) {
            findPairs(database);
        }
    }

    /** The index past the id's last connection. Walk down from there while {@link #belongsTo} holds. */
    int endOf(long id) {
        return id == Missing.VALUE ? 0 : BinarySearch.firstAbove(ids.elements(), ids.size(), id);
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
            ids.add(id);
            connections.add(connection);
        }
    }

    private void findPairs(SourceDatabase database) throws SQLException, IOException {
        LongSet seen = new LongOpenHashSet();
        database.query(
                "SELECT connectionId, sequenceNumber FROM PYTORCH_API WHERE sequenceNumber >= 0 AND connectionId IS NOT NULL",
                row -> {
                    long id = row.number();
                    long sequence = row.number();
                    for (int index = endOf(id) - 1; belongsTo(index, id); index--) {
                        if (!seen.add(pairKey(get(index), sequence))) {
                            forwardBackwardPairs.add(pairKey(get(index), sequence));
                        }
                    }
                });
    }

    private static long pairKey(long connection, long sequence) {
        return connection ^ sequence << 32;
    }
}
