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
public record Focus(
        Spot spot,
        String capture,
        @Nullable SliceRef slice,
        Details details,
        List<Arrow> arrows,
        Map<Way, SliceRef> steps) {
    /** From the start of a cause to the start of its effect. */
    public record Arrow(Spot from, Spot to) {}

    /** The ways along links. */
    public enum Way {
        CAUSE,
        EFFECT,
        COUNTERPART
    }

    public static Focus of(Spot spot, String capture, Details details) {
        return new Focus(spot, capture, null, details, List.of(), Map.of());
    }
}
