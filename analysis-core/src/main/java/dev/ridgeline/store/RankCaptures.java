package dev.ridgeline.store;

import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.text.Message;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * All captures of one rank in a run. They share a row in the views, and a clock.
 *
 * @param key is the same when the rank is imported again
 */
public record RankCaptures(String key, List<StoredRun.Member> members) {
    /** Captures of one rank or device are kept apart only if they clearly ran at the same time. */
    public static List<RankCaptures> allOf(StoredRun run) {
        List<RankCaptures> allRanks = new ArrayList<>();
        Map<String, List<RankCaptures>> byName = new HashMap<>();
        for (StoredRun.Member member : run.members()) {
            String name = member.rank() != null
                    ? member.rank().toString()
                    : member.device() != null ? "@" + member.device() : member.id();
            List<RankCaptures> known = byName.computeIfAbsent(name, unseen -> new ArrayList<>());
            RankCaptures rankCaptures = known.stream()
                    .filter(group -> group.members.stream().noneMatch(other -> ranBeside(member, other)))
                    .findFirst()
                    .orElse(null);
            if (rankCaptures == null) {
                rankCaptures = new RankCaptures(known.isEmpty() ? name : name + "#" + known.size(), new ArrayList<>());
                known.add(rankCaptures);
                allRanks.add(rankCaptures);
            }
            rankCaptures.members.add(member);
        }
        allRanks.forEach(rankCaptures -> rankCaptures.members.sort(Comparator.comparingLong(member ->
                member.dense() == null ? Long.MAX_VALUE : member.dense().startNs())));
        return allRanks;
    }

    public @Nullable Integer rank() {
        return members.get(0).rank();
    }

    public @Nullable Integer device() {
        return members.stream()
                .map(StoredRun.Member::device)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    public ClockOffset clock() {
        return members.get(0).clock();
    }

    /** How messages refer to it. */
    public Message title() {
        return StoredRun.Member.titleOf(rank(), device(), members.get(0).id());
    }

    private static boolean ranBeside(StoredRun.Member one, StoredRun.Member other) {
        TimeSpan span = one.dense();
        TimeSpan otherSpan = other.dense();
        boolean apart = one.rank() == null
                || (one.device() != null
                        && other.device() != null
                        && !one.device().equals(other.device()));
        return apart
                && span != null
                && otherSpan != null
                && span.startNs() < otherSpan.endNs()
                && otherSpan.startNs() < span.endNs();
    }
}
