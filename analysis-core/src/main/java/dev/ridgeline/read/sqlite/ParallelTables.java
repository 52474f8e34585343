package dev.ridgeline.read.sqlite;

import dev.ridgeline.batch.CaptureSink;
import dev.ridgeline.io.Progress;
import dev.ridgeline.read.io.BackgroundReaders;
import dev.ridgeline.read.io.BatchWriter;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.LongAdder;

/** Reads an export's tables on several connections at once. The framework's ops, the most by far, are read in pieces. */
final class ParallelTables {
    private interface TableReader {
        void read(ExportContext context) throws SQLException, IOException;
    }

    static final int ROWS_PER_PIECE = 20_000;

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
        try (BackgroundReaders others =
                new BackgroundReaders(PIECES_AT_ONCE > 2 ? 2 * PIECES_AT_ONCE : PIECES_AT_ONCE)) {
            List<TableReader> readers = List.of(
                    context -> new HostTables(context).read(),
                    context -> new TaskTables(context).read(),
                    context -> new CommunicationTables(context).read(),
                    context -> new CounterTables(context).read(),
                    context -> new AllocatorTables(context).read());
            readers.forEach(reader -> others.add(onOwnConnection(reader, fileBytes / 2 / readers.size())));
            if (database.has(FrameworkTables.OPS)) {
                readOps(others.takingTurnsAt(sink, 1), fileBytes / 2);
            }
            if (!sawStep.get()) {
                read(FrameworkTables::readSteps, database, sink);
            }
            others.drainAllTo(sink);
        }
        return rowsWithoutTime.sum();
    }

    private void readOps(CaptureSink into, long progressBytes) throws SQLException, IOException {
        CallStacks stacks = new CallStacks();
        stacks.read(database, strings);
        OpConnectionIds connections = new OpConnectionIds();
        connections.read(database);
        List<IdRange> ranges = database.piecesOf(FrameworkTables.OPS, "rowid", ROWS_PER_PIECE);
        try (BackgroundReaders pieces = new BackgroundReaders(PIECES_AT_ONCE)) {
            for (IdRange range : ranges) {
                TableReader ops = context ->
                        sawStep.compareAndSet(false, new FrameworkTables(context, stacks, connections).read(range));
                pieces.add(onOwnConnection(ops, progressBytes / ranges.size()));
            }
            pieces.drainAllTo(into);
        }
    }

    private BackgroundReaders.Reader onOwnConnection(TableReader reader, long progressBytes) {
        return deferred -> {
            database.readAlongside(own -> read(reader, own, deferred));
            progress.advance(progressBytes);
        };
    }

    private void read(TableReader reader, SourceDatabase from, CaptureSink into) throws SQLException, IOException {
        ExportContext context = new ExportContext(from, strings, new BatchWriter(into, progress));
        reader.read(context);
        context.feed.flush();
        rowsWithoutTime.add(context.rowsWithoutTime());
    }
}
