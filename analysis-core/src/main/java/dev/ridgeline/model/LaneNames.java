package dev.ridgeline.model;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a source says about its processes and threads. It can say so at any point, so this is read last. */
public final class LaneNames {
    /** The facts about one process or thread; a later statement replaces an earlier one. */
    public static final class Entry {
        public @Nullable String name;
        public @Nullable String label;
        public @Nullable Long sortIndex;

        /** Set where the format states the device outright. */
        public @Nullable Integer device;

        /** Set where the format states a communication lane's group outright. */
        public @Nullable String group;

        private void update(Entry later) {
            name = later.name == null ? name : later.name;
            label = later.label == null ? label : later.label;
            sortIndex = later.sortIndex == null ? sortIndex : later.sortIndex;
            device = later.device == null ? device : later.device;
            group = later.group == null ? group : later.group;
        }
    }

    /** The groups whose ranks an event has listed, by id. */
    public final Map<String, CommunicationGroup> groups = new LinkedHashMap<>();

    private final Map<String, Entry> processes = new HashMap<>();
    private final Map<LaneKey, Entry> threads = new HashMap<>();

    public Entry process(String process) {
        return processes.computeIfAbsent(process, key -> new Entry());
    }

    public Entry thread(String process, String thread) {
        return threads.computeIfAbsent(LaneKey.thread(process, thread), key -> new Entry());
    }

    public int size() {
        return processes.size() + threads.size() + groups.size();
    }

    public void addAll(LaneNames later) {
        groups.putAll(later.groups);
        later.processes.forEach((key, entry) -> process(key).update(entry));
        later.threads.forEach(
                (key, entry) -> thread(key.process(), key.thread()).update(entry));
    }

    public void clear() {
        groups.clear();
        processes.clear();
        threads.clear();
    }
}
