package dev.ridgeline.ui.roles;

import dev.ridgeline.model.TimeSpan;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** A time axis without the long pauses between captures, which would leave the spans as slivers. */
final class TimeAxisWithBreaks {
    /** A pause is cut out if it is this many times as long as the longest span. */
    private static final int LONG_PAUSE = 3;

    /** The share of the width that all breaks together may take. */
    private static final double BREAKS = 0.06;

    final List<TimeSpan> parts = new ArrayList<>();

    private final long shownNs;

    /** @param spans at least one */
    TimeAxisWithBreaks(List<TimeSpan> spans) {
        long longestNs = spans.stream().mapToLong(TimeSpan::durationNs).max().orElseThrow();
        for (TimeSpan span : spans.stream()
                .sorted(Comparator.comparingLong(TimeSpan::startNs))
                .toList()) {
            int last = parts.size() - 1;
            if (last >= 0 && span.startNs() - parts.get(last).endNs() <= LONG_PAUSE * longestNs) {
                parts.set(last, parts.get(last).spanning(span));
            } else {
                parts.add(span);
            }
        }
        shownNs = Math.max(1, parts.stream().mapToLong(TimeSpan::durationNs).sum());
    }

    /** From 0 to 1. */
    double placeOf(long timeNs) {
        long beforeNs = 0;
        int part = 0;
        while (part + 1 < parts.size() && parts.get(part + 1).startNs() <= timeNs) {
            beforeNs += parts.get(part++).durationNs();
        }
        double share = (double) (beforeNs + timeNs - parts.get(part).startNs()) / (double) shownNs;
        return parts.size() == 1 ? share : (1 - BREAKS) * share + BREAKS * part / (parts.size() - 1);
    }
}
