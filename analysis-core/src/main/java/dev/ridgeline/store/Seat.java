package dev.ridgeline.store;

import dev.ridgeline.model.TimeSpan;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One rank's place in a run: all its captures, which share a row and a clock.
 *
 * @param key is the same when the rank is imported again
 */
public record Seat(String key, List<StoredRun.Member> members) {
    /** Captures of one rank or device get seats of their own only if they plainly ran side by side. */
    public static List<Seat> allOf(StoredRun run) {
        List<Seat> seats = new ArrayList<>();
        Map<String, List<Seat>> namesakes = new HashMap<>();
        for (StoredRun.Member member : run.members()) {
            String name = member.rank() != null
                    ? member.rank().toString()
                    : member.device() != null ? "@" + member.device() : member.id();
            List<Seat> known = namesakes.computeIfAbsent(name, unseen -> new ArrayList<>());
            Seat seat = known.stream()
                    .filter(taken -> taken.members.stream().noneMatch(other -> ranBeside(member, other)))
                    .findFirst()
                    .orElse(null);
            if (seat == null) {
                seat = new Seat(known.isEmpty() ? name : name + "#" + known.size(), new ArrayList<>());
                known.add(seat);
                seats.add(seat);
            }
            seat.members.add(member);
        }
        seats.forEach(seat -> seat.members.sort(Comparator.comparingLong(member ->
                member.dense() == null ? Long.MAX_VALUE : member.dense().startNs())));
        return seats;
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

    public Clock clock() {
        return members.get(0).clock();
    }

    /** How messages refer to it. */
    public String title() {
        return rank() != null
                ? "rank " + rank()
                : device() != null
                        ? "device " + device()
                        : "capture " + members.get(0).id();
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
