package dev.ridgeline.timeline;

import dev.ridgeline.model.LaneRole;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One lane of a capture.
 *
 * @param rows its rows from the top; none for a counter
 */
public record Lane(
        int index,
        String process,
        String name,
        LaneRole role,
        List<SliceRow> rows,
        @Nullable CounterSeries counter) {}
