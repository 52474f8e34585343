package dev.ridgeline.ui.run;

import dev.ridgeline.io.Progress;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.timeline.RangeTotals;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * A selected stretch of time across some tracks.
 *
 * @param lanes finds the lanes that those tracks stand for; it reads the store
 */
public record SelectedRange(TimeSpan span, Set<String> tracks, Function<Progress, List<RangeTotals.Lanes>> lanes) {}
