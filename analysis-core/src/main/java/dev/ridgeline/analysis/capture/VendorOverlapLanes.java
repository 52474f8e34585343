package dev.ridgeline.analysis.capture;

import dev.ridgeline.model.SliceMeaning;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.store.StoredCapture;
import dev.ridgeline.store.arrow.AccessMode;
import dev.ridgeline.store.arrow.ArrowColumn;
import dev.ridgeline.store.arrow.ArrowTable;
import dev.ridgeline.store.tables.CaptureTable;
import dev.ridgeline.store.tables.Slices;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** For a capture without tasks: the span and its parts as the vendor's own lanes have them. */
final class VendorOverlapLanes {
    private VendorOverlapLanes() {}

    /** Failing those lanes, the span is that of the host's events; a capture with no times at all has none. */
    static Optional<RoleSpan> complete(RoleSpan span, StoredCapture capture, long shiftNs) {
        Map<SliceMeaning, Long> totalsNs = new EnumMap<>(SliceMeaning.class);
        TimeSpan extent = null;
        try (ArrowTable<Slices> slices = capture.open(CaptureTable.SLICES, AccessMode.STREAMED)) {
            ArrowColumn meanings = slices.column(Slices.MEANING);
            ArrowColumn starts = slices.column(Slices.START_NS);
            ArrowColumn durations = slices.column(Slices.DURATION_NS);
            for (int row = 0; row < slices.rows(); row++) {
                SliceMeaning meaning = SliceMeaning.of(meanings.getInt(row));
                if (meaning.isVendorsOverlap()) {
                    totalsNs.merge(meaning, durations.get(row), Long::sum);
                    TimeSpan piece = new TimeSpan(starts.get(row), starts.get(row) + durations.get(row));
                    extent = extent == null ? piece : extent.spanning(piece);
                }
            }
        }
        TimeSpan host = extent == null ? capture.manifest().dense() : null;
        if (extent == null && host == null) {
            return Optional.empty();
        }
        RoleSpan.Work work = extent == null
                ? null
                : new RoleSpan.Work(
                        totalsNs.getOrDefault(SliceMeaning.VENDOR_COMPUTING, 0L),
                        totalsNs.getOrDefault(SliceMeaning.VENDOR_NOT_OVERLAPPED, 0L),
                        totalsNs.getOrDefault(SliceMeaning.VENDOR_FREE, 0L));
        return Optional.of(new RoleSpan(
                        span.role(),
                        span.name(),
                        true,
                        null,
                        span.step(),
                        null,
                        host,
                        extent,
                        work,
                        span.backward(),
                        List.of())
                .shifted(shiftNs));
    }
}
