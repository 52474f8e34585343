package dev.ridgeline.store.build;

import dev.ridgeline.model.CommunicationGroup;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.SourceMetadata;
import dev.ridgeline.text.WarningCode;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.math.NumberUtils;

/**
 * The group of each thread that runs transfers on the host. No event names it, but each group starts its workers
 * when it is made, so the threads' ids are in the order of the groups.
 */
final class WorkerGroups {
    private final EventCollector collector;
    private final LaneOrder lanes;
    private final int workersPerGroup;
    private final Map<Integer, Integer> groupOfLane = new HashMap<>();

    WorkerGroups(EventCollector collector, LaneOrder lanes, int workersPerGroup) {
        this.collector = collector;
        this.lanes = lanes;
        this.workersPerGroup = workersPerGroup;
    }

    void assign(List<Integer> workerLanes) {
        SourceMetadata facts = collector.facts();
        List<CommunicationGroup> made = facts.processGroups;
        if (made.isEmpty() || workerLanes.isEmpty()) {
            return;
        }
        List<Integer> workers = workerLanes.stream()
                .sorted(Comparator.comparingLong(
                        lane -> NumberUtils.toLong(lanes.keyAt(lane).thread())))
                .toList();
        // A group that sent nothing has no lane. That is most often the default one, which is made first.
        int used = Math.min(made.size(), (workers.size() + workersPerGroup - 1) / workersPerGroup);
        List<CommunicationGroup> groups = made.subList(made.size() - used, made.size());
        for (int index = 0; index < workers.size(); index++) {
            groupOfLane.put(
                    workers.get(index),
                    collector.strings.intern(
                            groups.get(index * used / workers.size()).id()));
        }

        if (used < made.size()
                && made.stream().map(CommunicationGroup::ranks).distinct().count() > 1) {
            facts.note(WarningCode.GROUPS_ASSUMED, "store.groups_assumed");
        }
    }

    int of(int lane) {
        return groupOfLane.getOrDefault(lane, Missing.INDEX);
    }
}
