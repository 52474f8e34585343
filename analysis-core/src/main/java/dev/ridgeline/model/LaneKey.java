package dev.ridgeline.model;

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
}
