package dev.ridgeline.analysis;

import dev.ridgeline.model.Meaning;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.store.StoredCapture;
import dev.ridgeline.store.arrow.Access;
import dev.ridgeline.store.arrow.Column;
import dev.ridgeline.store.arrow.Table;
import dev.ridgeline.store.tables.Slices;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** For a capture without tasks: the span and its parts as the vendor's own lanes have them. */
final class VendorOverlap {
    private VendorOverlap() {}

    /** Failing those lanes, the span is that of the host's events; a capture with no times at all has none. */
    static Optional<RoleSpan> complete(RoleSpan span, StoredCapture capture, long shiftNs) {
        Map<Meaning, Long> totalsNs = new EnumMap<>(Meaning.class);
        TimeSpan extent = null;
        try (Table<Slices> slices = capture.slices(Access.STREAMED)) {
            Column meanings = slices.column(Slices.MEANING);
            Column starts = slices.column(Slices.START_NS);
            Column durations = slices.column(Slices.DURATION_NS);
            for (int row = 0; row < slices.rows(); row++) {
                Meaning meaning = Meaning.of(meanings.getInt(row));
                if (meaning.isVendorsOverlap()) {
                    totalsNs.merge(meaning, durations.get(row), Long::sum);
                    TimeSpan piece = new TimeSpan(starts.get(row), starts.get(row) + durations.get(row));
                    extent = extent == null ? piece : extent.hull(piece);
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
                        totalsNs.getOrDefault(Meaning.VENDOR_COMPUTING, 0L),
                        totalsNs.getOrDefault(Meaning.VENDOR_NOT_OVERLAPPED, 0L),
                        totalsNs.getOrDefault(Meaning.VENDOR_FREE, 0L));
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
