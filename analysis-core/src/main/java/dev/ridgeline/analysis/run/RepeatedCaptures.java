package dev.ridgeline.analysis.run;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.analysis.capture.CachedStepResults;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.Note;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.text.WarningCode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds captures that hold the same recording as another, such as a folder that was copied under a new name, or no part of the job.
 *
 * @param copies those to leave out; of each recording, the capture with the most tasks is kept
 */
public record RepeatedCaptures(Set<StoredRun.Member> copies, List<Note> notes) {
    /** The two exports of one recording round their times differently. */
    private static final long SAME_START_NS = 1_000;

    public static RepeatedCaptures among(String run, List<StoredRun.Member> members) {
        RepeatedCaptures found = new RepeatedCaptures(new HashSet<>(), new ArrayList<>());
        for (List<StoredRun.Member> alike : Lists.groupBy(
                        members, member -> Arrays.<@Nullable Object>asList(member.rank(), member.role()))
                .values()) {
            List<StoredRun.Member> open = new ArrayList<>();
            for (StoredRun.Member member : alike.stream()
                    .filter(each -> each.dense() != null && each.rank() != null)
                    .sorted(Comparator.comparingLong(each -> denseOf(each).startNs()))
                    .toList()) {
                open.removeIf(
                        earlier -> denseOf(earlier).endNs() <= denseOf(member).startNs());
                Optional<StoredRun.Member> same = open.stream()
                        .filter(earlier -> areOneRecording(earlier, member))
                        .findFirst();
                open.add(member);
                same.ifPresent(earlier -> open.remove(found.leaveOneOut(run, earlier, member)));
            }
        }
        found.addCopiesWithoutRank(run, members);
        found.addFrontEnds(run, members);
        return found;
    }

    /** A copy that lacks its side files has no rank, and is known by its exact times. */
    private void addCopiesWithoutRank(String run, List<StoredRun.Member> members) {
        for (List<StoredRun.Member> alike : Lists.groupBy(members, member -> Optional.ofNullable(member.dense()))
                .values()) {
            alike.stream()
                    .filter(member -> member.rank() != null && member.dense() != null && !copies.contains(member))
                    .findFirst()
                    .ifPresent(known -> alike.stream()
                            .filter(member -> member.rank() == null && slicesOf(member) == slicesOf(known))
                            .forEach(copy -> leaveOneOut(run, known, copy)));
        }
    }

    /** A server's front end records only its host, beside the ranks that have the devices. */
    private void addFrontEnds(String run, List<StoredRun.Member> members) {
        if (members.stream().anyMatch(member -> member.rank() != null && member.device() != null)) {
            for (StoredRun.Member member : members) {
                if (member.rank() == null
                        && member.device() == null
                        && member.role() == null
                        && !member.partial()
                        && Objects.equals(member.open().manifest().counts().collectives(), 0L)
                        && copies.add(member)) {
                    notes.add(Note.of(
                            WarningCode.NOT_A_RANK,
                            "analysis.not_a_rank",
                            run,
                            member.open().manifest().source().path()));
                }
            }
        }
    }

    private static long slicesOf(StoredRun.Member member) {
        return member.open().manifest().counts().slices();
    }

    private StoredRun.Member leaveOneOut(String run, StoredRun.Member earlier, StoredRun.Member later) {
        Comparator<StoredRun.Member> completeness = Comparator.comparing((StoredRun.Member member) -> !member.partial())
                .thenComparingLong(RepeatedCaptures::slicesOf)
                .thenComparing(member -> member.open().manifest().worldSize() != null);
        StoredRun.Member copy = completeness.compare(later, earlier) > 0 ? earlier : later;
        copies.add(copy);
        notes.add(Note.of(
                WarningCode.CAPTURE_REPEATED,
                "analysis.capture_repeated",
                run,
                earlier.title(),
                (copy.equals(later) ? earlier : later)
                        .open()
                        .manifest()
                        .source()
                        .path(),
                copy.open().manifest().source().path()));
        return copy;
    }

    /** Two processes of one rank can record at once, but never start at the same microsecond. */
    private static boolean areOneRecording(StoredRun.Member one, StoredRun.Member other) {
        if (one.device() != null && other.device() != null && !one.device().equals(other.device())) {
            return false;
        }
        Set<Long> starts = startsOf(one).collect(Collectors.toSet());
        return startsOf(other)
                .anyMatch(start -> starts.contains(start) || starts.contains(start - 1) || starts.contains(start + 1));
    }

    private static Stream<Long> startsOf(StoredRun.Member member) {
        return Stream.concat(
                        Stream.of(denseOf(member)),
                        CachedStepResults.of(member.open()).steps().stream()
                                .limit(2)
                                .flatMap(step -> Stream.ofNullable(step.marker())))
                .map(span -> span.startNs() / SAME_START_NS);
    }

    private static TimeSpan denseOf(StoredRun.Member member) {
        return requireNonNull(member.dense());
    }
}
