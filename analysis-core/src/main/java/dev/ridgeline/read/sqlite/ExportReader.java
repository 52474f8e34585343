package dev.ridgeline.read.sqlite;

import dev.ridgeline.batch.CaptureSink;
import dev.ridgeline.dialect.JobMetadata;
import dev.ridgeline.io.Progress;
import dev.ridgeline.model.SourceMetadata;
import dev.ridgeline.model.UserException;
import dev.ridgeline.read.io.BatchWriter;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.WarningCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a profiler's database export into a sink. */
public final class ExportReader {
    private static final List<String> TIMELINE_TABLES =
            List.of("TASK", "PYTORCH_API", "CANN_API", "COMMUNICATION_OP", "MSTX_EVENTS");

    private ExportReader() {}

    /** @param scratch where a database that cannot be read in place is copied */
    public static void read(Path file, Path scratch, CaptureSink sink, Progress progress) throws IOException {
        SourceDatabase.read(file, scratch, database -> {
            if (TIMELINE_TABLES.stream().noneMatch(database::has)) {
                throw new UserException("read.no_tables", file, TIMELINE_TABLES);
            }
            readContext(database, sink.facts());
            long rowsWithoutTime = new ParallelTables(database, sink, progress).read(Files.size(file));
            if (rowsWithoutTime > 0) {
                sink.facts()
                        .note(
                                WarningCode.EVENTS_SKIPPED,
                                "read.rows_without_time",
                                file.getFileName(),
                                Message.count(rowsWithoutTime, "row"));
            }
        });
    }

    /** Starts at once, on the host's slices, without what needs a whole table read first: links and call stacks. */
    public static void readForPreview(Path file, Path scratch, CaptureSink sink) throws IOException {
        SourceDatabase.read(file, scratch, database -> {
            readContext(database, sink.facts());
            ExportContext context = new ExportContext(
                    database, database.dictionary("STRING_IDS", "value"), new BatchWriter(sink, Progress.NONE));
            new FrameworkTables(context, new CallStacks(), new OpConnectionIds()).read(IdRange.ALL);
            new HostTables(context).read();
            new TaskTables(context).read();
            context.feed.flush();
        });
    }

    private static void readContext(SourceDatabase database, SourceMetadata facts) throws SQLException, IOException {
        database.scan("HOST_INFO", List.of("hostName"), row -> facts.host = row.text());
        List<@Nullable Integer> ranks = new ArrayList<>();
        database.scan("RANK_DEVICE_MAP", List.of("rankId", "deviceId"), row -> {
            Integer rank = row.index();
            Integer device = row.index();
            ranks.add(rank);
            if (rank != null && device != null) {
                facts.rankOfDevice.put(device, rank);
            }
        });
        if (facts.rank == null && ranks.size() == 1) {
            facts.rank = ranks.get(0);
        }
        database.scan(
                "META_DATA", List.of("name", "value"), row -> JobMetadata.addMember(row.text(), row.text(), facts));
    }
}
