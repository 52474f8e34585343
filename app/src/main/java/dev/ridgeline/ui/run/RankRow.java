package dev.ridgeline.ui.run;

import dev.ridgeline.store.RankCaptures;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.ui.format.WindowText;
import java.util.List;
import java.util.Objects;

/**
 * One row of the run: a rank's captures in order of time, or a capture that has no rank.
 *
 * @param key is the same when the rank is imported again, and in every language
 */
public record RankRow(String key, String title, List<StoredRun.Member> members) {
    public static List<RankRow> of(StoredRun run) {
        return RankCaptures.allOf(run).stream()
                .map(rankCaptures -> new RankRow(rankCaptures.key(), titleOf(rankCaptures), rankCaptures.members()))
                .toList();
    }

    private static String titleOf(RankCaptures rankCaptures) {
        Integer rank = rankCaptures.rank();
        Integer device = rankCaptures.device();
        if (rank != null) {
            return WindowText.get("rank.title", rank);
        }
        return device != null
                ? WindowText.get("rank.device", device)
                : WindowText.get(
                        "rank.unknown", rankCaptures.members().get(0).id().substring(0, 6));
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
