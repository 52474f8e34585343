package dev.ridgeline.ui.run;

import dev.ridgeline.store.Seat;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.ui.support.Messages;
import java.util.List;
import java.util.Objects;

/**
 * One row of the run: a rank's captures in order of time, or a capture that has no rank.
 *
 * @param key is the same when the rank is imported again, and in every language
 */
public record Rank(String key, String title, List<StoredRun.Member> members) {
    public static List<Rank> of(StoredRun run) {
        return Seat.allOf(run).stream()
                .map(seat -> new Rank(seat.key(), titleOf(seat), seat.members()))
                .toList();
    }

    private static String titleOf(Seat seat) {
        Integer rank = seat.rank();
        Integer device = seat.device();
        if (rank != null) {
            return Messages.get("rank.title", rank);
        }
        return device != null
                ? Messages.get("rank.device", device)
                : Messages.get("rank.unknown", seat.members().get(0).id().substring(0, 6));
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
