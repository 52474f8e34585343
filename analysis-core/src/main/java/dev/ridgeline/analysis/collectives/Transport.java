package dev.ridgeline.analysis.collectives;

import dev.ridgeline.store.StoredCapture;
import dev.ridgeline.store.arrow.AccessMode;
import dev.ridgeline.store.arrow.ArrowColumn;
import dev.ridgeline.store.arrow.ArrowTable;
import dev.ridgeline.store.tables.CaptureTable;
import dev.ridgeline.store.tables.Transports;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What one collective moved within its machine (SDMA) and between machines (RDMA). The times add up parallel links. */
public record Transport(long sdmaBytes, long sdmaNs, long rdmaBytes, long rdmaNs) {
    /** A packet that is lost is sent again after about this long. */
    private static final long RETRANSMISSION_NS = 4_000_000_000L;

    /** By the collective's slice. */
    public static Map<Integer, Transport> allOf(StoredCapture capture) {
        Map<Integer, Transport> all = new HashMap<>();
        if (capture.has(CaptureTable.TRANSPORTS)) {
            try (ArrowTable<Transports> table = capture.open(CaptureTable.TRANSPORTS, AccessMode.STREAMED)) {
                List<ArrowColumn> columns =
                        Arrays.stream(Transports.values()).map(table::column).toList();
                for (int row = 0; row < table.rows(); row++) {
                    all.put(
                            columns.get(0).getInt(row),
                            new Transport(
                                    columns.get(1).get(row),
                                    columns.get(2).get(row),
                                    columns.get(3).get(row),
                                    columns.get(4).get(row)));
                }
            }
        }
        return all;
    }

    public boolean isRetransmitted() {
        return rdmaNs > RETRANSMISSION_NS;
    }
}
