package dev.ridgeline.read.sqlite;

import dev.ridgeline.model.CaptureSink;
import dev.ridgeline.model.Progress;
import dev.ridgeline.read.io.ReadAheads;
import dev.ridgeline.read.io.RowFeed;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.LongAdder;

/** Reads an export's tables on several connections at once. The framework's ops, the most by far, are read in pieces. */
final class ParallelTables {
    private interface Part {
        void read(Export export) throws SQLException, IOException;
    }

    static final int ROWS_PER_PIECE = 50_000;

    private static final int PIECES_AT_ONCE = (int) Math.max(
            1,
            Math.min(
                    Runtime.getRuntime().availableProcessors() + 1,
                    Runtime.getRuntime().maxMemory() >> 27));

    private final SourceDatabase database;
    private final CaptureSink sink;
    private final Progress progress;
    private final Long2ObjectMap<String> strings;
    private final LongAdder rowsWithoutTime = new LongAdder();
    private final AtomicBoolean sawStep = new AtomicBoolean();

    ParallelTables(SourceDatabase database, CaptureSink sink, Progress progress) throws SQLException, IOException {
        this.database = database;
        this.sink = sink;
        this.progress = progress;
        this.strings = database.dictionary("STRING_IDS", "value");
    }

    /** Returns how many rows were skipped for want of a time. */
    long read(long fileBytes) throws SQLException, IOException {
        try (ReadAheads others = new ReadAheads(PIECES_AT_ONCE)) {
            List<Part> parts = List.of(
                    export -> new HostTables(export).read(),
                    export -> new TaskTables(export).read(),
                    export -> new CommunicationTables(export).read(),
                    export -> new CounterTables(export).read());
            parts.forEach(part -> others.add(onOwnConnection(part, fileBytes / 2 / parts.size())));
            if (database.has(FrameworkTables.OPS)) {
                readOps(fileBytes / 2);
            }
            if (!sawStep.get()) {
                read(FrameworkTables::readSteps, database, sink);
            }
            others.drainAllTo(sink);
        }
        return rowsWithoutTime.sum();
    }

    private void readOps(long progressBytes) throws SQLException, IOException {
        CallStacks stacks = new CallStacks(database, strings);
        Connections connections = new Connections(database);
        LongList firstRows = firstRowsOfPieces();
        try (ReadAheads pieces = new ReadAheads(PIECES_AT_ONCE)) {
            for (int piece = 0; piece < firstRows.size(); piece++) {
                long first = firstRows.getLong(piece);
                long last = piece + 1 < firstRows.size() ? firstRows.getLong(piece + 1) - 1 : Long.MAX_VALUE;

                Part ops = export -> sawStep.compareAndSet(
                        false, new FrameworkTables(export, stacks, connections).read(first, last));
                pieces.add(onOwnConnection(ops, progressBytes / firstRows.size()));
            }
            pieces.drainAllTo(sink);
        }
    }

    private LongList firstRowsOfPieces() throws SQLException, IOException {
        LongList firstRows = LongArrayList.of(Long.MIN_VALUE);
        for (int known = 0; known < firstRows.size(); known++) {
            long from = firstRows.getLong(known);
            database.query(
                    "SELECT rowid FROM PYTORCH_API WHERE rowid >= " + from + " ORDER BY rowid LIMIT 1 OFFSET "
                            + ROWS_PER_PIECE,
                    row -> {
                        long next = row.number();
                        // The ids of a corrupt table need not ascend.
                        if (next > from) {
                            firstRows.add(next);
                        }
                    });
        }
        return firstRows;
    }

    private ReadAheads.Reader onOwnConnection(Part part, long progressBytes) {
        return deferred -> {
            database.readAlongside(own -> read(part, own, deferred));
            progress.advance(progressBytes);
        };
    }

    private void read(Part part, SourceDatabase from, CaptureSink into) throws SQLException, IOException {
        Export export = new Export(from, strings, new RowFeed(into, progress));
        part.read(export);
        export.feed.flush();
        rowsWithoutTime.add(export.rowsWithoutTime());
    }
}
