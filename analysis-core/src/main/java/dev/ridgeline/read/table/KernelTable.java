package dev.ridgeline.read.table;

import dev.ridgeline.model.CaptureSink;
import dev.ridgeline.model.EventBatch;
import dev.ridgeline.model.Progress;
import dev.ridgeline.model.Unknown;
import dev.ridgeline.read.io.Decimals;
import dev.ridgeline.read.io.RowFeed;
import java.io.IOException;
import java.nio.file.Path;

/** Reads {@code kernel_details.csv} or {@code op_summary}: one row for each kernel and each communication op. */
public final class KernelTable {
    private static final String[] START = {"Start Time(us)", "Task Start Time(us)", "Task Start Time"};

    private final CsvTable table;
    private final RowFeed feed;
    private final int name;
    private final int start;
    private final int duration;
    private final int type;
    private final int shapes;
    private final int step;

    private KernelTable(CsvTable table, RowFeed feed) {
        this.table = table;
        this.feed = feed;
        name = table.requiredColumn("Name", "Op Name");
        start = table.requiredColumn(START);
        duration = table.requiredColumn("Duration(us)", "Task Duration(us)");
        type = table.column("Type", "OP Type");
        shapes = table.column("Input Shapes");
        step = table.column("Step Id");
    }

    /** Adds each row's operator type, shapes and metrics to the timeline's task of that name and start. */
    public static void readAsDetails(Path file, CaptureSink sink, Progress progress) throws IOException {
        try (CsvTable table = new CsvTable(file, progress, START)) {
            RowFeed feed = new RowFeed(sink, progress);
            KernelTable kernels = new KernelTable(table, feed);
            while (table.next()) {
                long startNs = table.timestamp(kernels.start, Decimals.MICROS);
                if (startNs != Unknown.VALUE) {
                    kernels.addDetail(startNs);
                }
                feed.endRow();
            }
            feed.flush();
        }
    }

    private void addDetail(long startNs) throws IOException {
        for (int column = 0; column < table.headers().size(); column++) {
            if (column != name && column != start && column != duration) {
                feed.arguments().put(table.headers().get(column), unquoted(column));
            }
        }
        EventBatch batch = feed.batch();
        batch.addDetail(
                startNs,
                batch.strings().intern(table.text(name)),
                feed.string(table.text(type)),
                feed.string(unquoted(shapes)),
                feed.string(table.label(step)),
                feed.arguments().addTo(batch));
    }

    /** Shapes are quoted twice. */
    private String unquoted(int column) {
        String cell = table.text(column);
        return cell.length() > 1 && cell.startsWith("\"") && cell.endsWith("\"")
                ? cell.substring(1, cell.length() - 1)
                : cell;
    }
}
