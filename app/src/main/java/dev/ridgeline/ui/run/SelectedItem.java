package dev.ridgeline.ui.run;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The one thing that is selected, with all that is shown about it.
 *
 * @param slice null for what Ridgeline has derived
 * @param steps where each way of following it leads
 */
public record SelectedItem(
        TimelinePosition position,
        String capture,
        @Nullable SliceRef slice,
        SelectionDetails details,
        List<Arrow> arrows,
        Map<LinkDirection, SliceRef> steps) {
    /** From the start of a cause to the start of its effect. */
    public record Arrow(TimelinePosition from, TimelinePosition to) {}

    /** The ways along links. */
    public enum LinkDirection {
        CAUSE,
        EFFECT,
        COUNTERPART
    }

    public static SelectedItem of(TimelinePosition position, String capture, SelectionDetails details) {
        return new SelectedItem(position, capture, null, details, List.of(), Map.of());
    }
}
