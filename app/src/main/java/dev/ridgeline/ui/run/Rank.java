package dev.ridgeline.ui.run;

import dev.ridgeline.store.StoredRun;
import dev.ridgeline.ui.support.Messages;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/**
 * One row of the run: a rank's captures in order of time, or a capture that has no rank.
 *
 * @param key is the same when the rank is imported again, and in every language
 */
public record Rank(String key, String title, List<StoredRun.Member> members) {
    public static List<Rank> of(StoredRun run) {
        Map<String, List<StoredRun.Member>> byKey = run.members().stream()
                .collect(Collectors.groupingBy(Rank::keyOf, LinkedHashMap::new, Collectors.toList()));
        return byKey.entrySet().stream()
                .map(entry -> new Rank(entry.getKey(), titleOf(entry.getValue().get(0)), entry.getValue()))
                .toList();
    }

    public static String keyOf(StoredRun.Member member) {
        return member.rank() == null && member.device() == null ? member.id() : member.rank() + "@" + member.device();
    }

    public static String titleOf(StoredRun.Member member) {
        if (member.rank() != null) {
            return Messages.get("rank.title", member.rank());
        }
        return member.device() != null
                ? Messages.get("rank.device", member.device())
                : Messages.get("rank.unknown", member.id().substring(0, 6));
    }

    public List<String> roles() {
        return members.stream()
                .map(StoredRun.Member::role)
                .filter(Objects::nonNull)
                .distinct()
                .toList();
    }

    public boolean partial() {
        return members.stream().anyMatch(StoredRun.Member::partial);
    }
}
