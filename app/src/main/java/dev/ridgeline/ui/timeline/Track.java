package dev.ridgeline.ui.timeline;

import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.ui.details.Details;
import java.util.Optional;
import java.util.function.Supplier;

/** One entry of the timeline's list: a heading or a lane. */
abstract class Track {
    static final int ROW_HEIGHT = 18;

    /**
     * Something that can be selected.
     *
     * @param span counted from the run's origin
     * @param details reads the store, so it is for a background thread
     */
    record Hit(Track track, int row, TimeSpan span, Supplier<Details> details) {}

    final String title;
    /** 0 for a rank, and one more for each level below. */
    final int level;

    Track(String title, int level) {
        this.title = title;
        this.level = level;
    }

    abstract int height();

    /** Draws the track with its top at that height. Called on a background thread. */
    abstract void draw(Frame frame, int top);

    /** What lies at that time, counted from the run's origin, and that far below the track's top. */
    Optional<Hit> hit(long timeNs, long toleranceNs, int y) {
        return Optional.empty();
    }
}
