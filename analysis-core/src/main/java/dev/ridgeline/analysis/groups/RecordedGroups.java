package dev.ridgeline.analysis.groups;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.analysis.collectives.GroupKey;
import dev.ridgeline.model.CommunicationGroup;
import dev.ridgeline.model.LinkTraffic;
import dev.ridgeline.model.ParallelAxis;
import dev.ridgeline.store.Manifest;
import dev.ridgeline.store.RankCaptures;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the captures' metadata and tables of links say about the job, merged over its ranks. */
final class RecordedGroups {
    /** With the groups in which nothing was sent. */
    final Set<CommunicationGroup> all = new LinkedHashSet<>();

    final Map<ParallelAxis, Integer> sizes = new EnumMap<>(ParallelAxis.class);

    /** Where the job's size is not stated, its groups and links still show ranks that exist. */
    int leastJobSize;

    private final Map<GroupKey, CommunicationGroup> byId = new HashMap<>();
    private final Map<GroupKey, Integer> linkedRanks = new HashMap<>();

    void add(Manifest manifest) {
        leastJobSize = Math.max(leastJobSize, requireNonNullElse(manifest.worldSize(), 0));
        sizes.putAll(requireNonNullElse(manifest.parallelSizes(), Map.of()));
        for (CommunicationGroup group : manifest.groups()) {
            if (all.add(group)) {
                byId.putIfAbsent(new GroupKey(group.id(), manifest.replica()), group);
                group.ranks().forEach(rank -> leastJobSize = Math.max(leastJobSize, rank + 1));
            }
        }
        for (LinkTraffic link : manifest.links()) {
            int ranks = Math.max(link.from(), link.to()) + 1;
            linkedRanks.merge(new GroupKey(link.group(), manifest.replica()), ranks, Math::max);
            leastJobSize = Math.max(leastJobSize, ranks);
        }
    }

    /** A job numbers its ranks without a gap. */
    void noteGaps(List<Integer> ascending) {
        int spanned = ascending.isEmpty() ? 0 : ascending.get(ascending.size() - 1) - ascending.get(0) + 1;
        leastJobSize = Math.max(leastJobSize, spanned > ascending.size() ? spanned : 0);
    }

    /** @param described by the ranks that were seen in it. Another rank's metadata may say more */
    JobGroup groupOf(
            GroupKey key, @Nullable CommunicationGroup described, List<RankCaptures> captured, int capturedRanks) {
        GroupKey full = new GroupKey(described == null ? "" : described.id(), key.replica());
        return new JobGroup(
                described == null || !described.ranks().isEmpty() ? described : byId.getOrDefault(full, described),
                captured,
                linkedRanks.getOrDefault(full, 0),
                leastJobSize > 0 && leastJobSize <= capturedRanks);
    }
}
