package dev.ridgeline.analysis.collectives;

import dev.ridgeline.model.CommunicationGroup;
import dev.ridgeline.store.Manifest;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Gives a group one key, however each rank's export spells it. */
final class GroupKeys {
    /** By abbreviation, the full id that it stands for. */
    private final Map<String, String> owners = new HashMap<>();

    private final Map<GroupKey, CommunicationGroup> described = new HashMap<>();

    synchronized GroupKey keyOf(@Nullable String id, Manifest manifest) {
        if (id == null) {
            return new GroupKey("", manifest.replica());
        }
        CommunicationGroup group = CommunicationGroup.find(id, manifest.groups())
                .or(() -> CommunicationGroup.describedBy(id))
                .orElse(new CommunicationGroup(id, id, "", List.of()));
        String abbreviation = CommunicationGroup.abbreviated(group.id());
        boolean ownsIt = group.id().equals(abbreviation)
                || owners.computeIfAbsent(abbreviation, unseen -> group.id()).equals(group.id());
        GroupKey key = new GroupKey(ownsIt ? abbreviation : group.id(), manifest.replica());
        CommunicationGroup known = described.getOrDefault(key, group);
        if (!known.ranks().isEmpty()
                && !group.ranks().isEmpty()
                && !known.ranks().equals(group.ranks())) {
            // The groups that PyTorch splits off in one call share their name.
            key = new GroupKey(key.id() + "/" + group.ranks().get(0), key.replica());
        }
        described.merge(
                key,
                group,
                (first, later) -> first.ranks().isEmpty()
                                && later.id().length() >= first.id().length()
                        ? later
                        : first);
        return key;
    }

    /** The most that any rank has said of it. Its ranks are empty unless they were recorded. */
    synchronized Optional<CommunicationGroup> describe(GroupKey key) {
        return Optional.ofNullable(described.get(key));
    }
}
