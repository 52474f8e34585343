package dev.ridgeline.model;

import org.jspecify.annotations.Nullable;

/**
 * A lane's identity in its source.
 *
 * @param layer separates a thread's events that do not nest with each other, such as Python frames and ops; empty for the
 *     thread's main events. For a counter it is the series' name.
 */
public record LaneKey(String process, String thread, String layer, boolean counter) {
    public static LaneKey thread(String process, String thread) {
        return new LaneKey(process, thread, "", false);
    }

    public static LaneKey series(String process, String name) {
        return new LaneKey(process, "", name, true);
    }

    public LaneKey withLayer(String name) {
        return new LaneKey(process, thread, name, counter);
    }

    /** Written out, since the generated ones are slow until the optimizing compiler has run. */
    @Override
    public int hashCode() {
        return 31 * (31 * process.hashCode() + thread.hashCode()) + layer.hashCode();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof LaneKey lane
                && layer.equals(lane.layer)
                && thread.equals(lane.thread)
                && process.equals(lane.process)
                && counter == lane.counter;
    }
}
