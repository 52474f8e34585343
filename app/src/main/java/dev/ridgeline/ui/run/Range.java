package dev.ridgeline.ui.run;

import java.util.function.Function;

import java.util.List;
import dev.ridgeline.model.Progress;
import dev.ridgeline.timeline.RangeTotals;
import java.util.Set;
import dev.ridgeline.model.TimeSpan;

/**
 * A selected stretch of time across some tracks.
 *
 * @param lanes finds the lanes that those tracks stand for; it reads the store
 */
public record Range(TimeSpan span, Set<String> tracks, Function<Progress, List<RangeTotals.Lanes>> lanes) {}
