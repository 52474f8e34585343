package dev.ridgeline.ui.run;

import dev.ridgeline.model.TimeSpan;

/** A place on the timeline: a track by its key, a row of it, and a time. An empty key means no track. */
public record TimelinePosition(String track, int row, TimeSpan span) {}
