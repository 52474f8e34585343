package dev.ridgeline.ui.run;

import java.util.List;

/** A lane that the user has made from a query's result. It lasts while the run is open. */
public record ResultLane(String title, List<DerivedSpan> items) {}
