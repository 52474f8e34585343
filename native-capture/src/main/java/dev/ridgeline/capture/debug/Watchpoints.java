package dev.ridgeline.capture.debug;

import dev.ridgeline.capture.debug.graph.JobGraphs;
import dev.ridgeline.capture.debug.wire.Wire;
import dev.ridgeline.capture.machine.CaptureException;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The user's watchpoints, and which of them the job knows. */
final class Watchpoints {
    private final Map<Integer, Watchpoint> wanted = new TreeMap<>();
    private final Map<Integer, Wire.SetCMD> unsent = new HashMap<>();
    private final Set<Integer> sent = new HashSet<>();
    private int lastId;
    private boolean unchecked;

    int add(Watchpoint watch, DebuggedJob job, JobGraphs graphs) {
        unsent.put(lastId + 1, watch.commandFor(lastId + 1, job, graphs));
        wanted.put(++lastId, watch);
        unchecked = true;
        return lastId;
    }

    void remove(int id) {
        if (wanted.remove(id) == null) {
            throw new CaptureException("debug.no_watchpoint", id);
        }
        unsent.remove(id);
    }

    /** What the job must be told of it, which is then taken as told. */
    Optional<Wire.SetCMD> changeOf(int id) {
        Wire.SetCMD added = unsent.remove(id);
        if (added != null) {
            sent.add(id);
            return Optional.of(added);
        }
        return !wanted.containsKey(id) && sent.remove(id)
                ? Optional.of(Wire.SetCMD.newBuilder().setId(id).setDelete(true).build())
                : Optional.empty();
    }

    /** Whether one has been added since this was last asked. */
    boolean takeUnchecked() {
        boolean any = unchecked && !wanted.isEmpty();
        unchecked = false;
        return any;
    }

    /** Of all that the user or the job knows. */
    List<Integer> ids() {
        return Stream.concat(wanted.keySet().stream(), sent.stream()).distinct().toList();
    }

    Map<Integer, Watchpoint> all() {
        return Collections.unmodifiableMap(new TreeMap<>(wanted));
    }
}
