package dev.ridgeline.read.io;

import dev.ridgeline.dialect.AscendNames;
import dev.ridgeline.model.LaneKey;
import dev.ridgeline.model.LaneNames;
import dev.ridgeline.model.Missing;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Lays out what comes from tables on the lanes, and in the order, that the vendor's own timeline has. */
public final class AscendLanes {
    private static final int FRAMEWORK = 0;
    private static final int RANGES = 5;
    private static final int RUNTIME = 7;
    private static final int HARDWARE = 13;
    private static final int COMMUNICATION = 15;
    private static final int COUNTERS = 17;
    private static final int OVERLAP = 30;

    /** Room in the sort order for one group's planes. */
    private static final long LANES_PER_GROUP = 1 << 16;

    private record Key(int process, @Nullable Integer device, long number, String name) {
        /** Written out, since the generated ones are slow until the optimizing compiler has run. */
        @Override
        public int hashCode() {
            return 31 * (31 * (31 * process + Objects.hashCode(device)) + Long.hashCode(number)) + name.hashCode();
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Key key
                    && number == key.number
                    && process == key.process
                    && Objects.equals(device, key.device)
                    && name.equals(key.name);
        }
    }

    private final BatchWriter feed;
    private final Map<Key, LaneKey> known = new HashMap<>();
    private final Map<String, Integer> groupOrder = new HashMap<>();

    public AscendLanes(BatchWriter feed) {
        this.feed = feed;
    }

    public LaneKey frameworkThread(long thread) {
        return hostThread(AscendNames.FRAMEWORK_PROCESS, FRAMEWORK, thread);
    }

    public LaneKey rangeThread(long thread) {
        return hostThread("MSTX", RANGES, thread);
    }

    public LaneKey runtimeThread(long thread) {
        return hostThread(AscendNames.RUNTIME_PROCESS, RUNTIME, thread);
    }

    public LaneKey frameworkLane(String name) {
        return feed.thread(feed.process(AscendNames.FRAMEWORK_PROCESS, FRAMEWORK, null), name, -1);
    }

    /** @param stream {@link Missing#VALUE} if the source does not say */
    public LaneKey stream(@Nullable Integer device, long stream) {
        return known.computeIfAbsent(
                new Key(HARDWARE, device, stream, ""),
                key -> feed.thread(
                        feed.process(AscendNames.HARDWARE_PROCESS, HARDWARE, device),
                        stream == Missing.VALUE ? "Kernels" : "Stream " + stream,
                        stream));
    }

    /** @param group the group's full name, or empty */
    public LaneKey collectives(@Nullable Integer device, String group) {
        return known.computeIfAbsent(
                new Key(COMMUNICATION, device, -1, group),
                key -> communicationLane(
                        device, group, group.isEmpty() ? "Communication" : "Group " + group + " Communication", 0));
    }

    /** For a source that knows a collective's stream but not its group. */
    public LaneKey collectivesOnStream(String stream) {
        return known.computeIfAbsent(
                new Key(COMMUNICATION, null, -2, stream),
                key -> communicationLane(null, "", ("Communication on stream " + stream).strip(), 0));
    }

    public LaneKey deviceRanges(@Nullable Integer device) {
        return feed.thread(feed.process("MSTX on the device", HARDWARE - 2, device), "Ranges", 0);
    }

    public LaneKey plane(@Nullable Integer device, String group, long plane) {
        return known.computeIfAbsent(
                new Key(COMMUNICATION, device, plane, group),
                key -> communicationLane(device, group, "Plane " + plane, plane + 1));
    }

    public LaneKey overlap(@Nullable Integer device, String name, int order) {
        return feed.thread(feed.process(AscendNames.OVERLAP_PROCESS, OVERLAP, device), name, order);
    }

    public LaneKey stepTrace(@Nullable Integer device, String name) {
        return feed.thread(feed.process("Step Trace", HARDWARE - 1, device), name, 0);
    }

    public LaneKey counter(String process, @Nullable Integer device, String series) {
        return LaneKey.series(feed.process(process, COUNTERS, device), series);
    }

    private LaneKey hostThread(String process, int order, long thread) {
        return known.computeIfAbsent(
                new Key(order, null, thread, ""),
                key -> feed.thread(feed.process(process, order, null), "Thread " + thread, thread));
    }

    private LaneKey communicationLane(@Nullable Integer device, String group, String name, long place) {
        int order = groupOrder.computeIfAbsent(group, unseen -> groupOrder.size());
        // Every group has planes of the same names.
        LaneKey lane = LaneKey.thread(
                feed.process(AscendNames.COMMUNICATION_PROCESS, COMMUNICATION, device), group + "/" + name);
        LaneNames.Entry thread = feed.batch.names.thread(lane.process(), lane.thread());
        thread.name = name;
        thread.sortIndex = order * LANES_PER_GROUP + place;
        thread.group = group.isEmpty() ? null : AscendNames.groupId(group);
        return lane;
    }
}
