package dev.ridgeline.analysis.collectives;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.io.Progress;
import dev.ridgeline.model.CollectiveKind;
import dev.ridgeline.model.CommunicationGroup;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.ParallelAxis;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.store.RankCaptures;
import dev.ridgeline.store.StoredRun;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Every collective, send and receive of some ranks, paired. The calls themselves are read again when they are asked for. */
public final class PairedCollectives {
    /** Another rank's part in a collective. */
    public record Partner(RankCaptures rank, StoredRun.Member member, int slice, int place, Match match) {
        public boolean cameLast() {
            return match.lastRank == place;
        }

        public boolean cameFirst() {
            return match.firstRank == place;
        }
    }

    /** One rank's calls, in order of end. */
    private record Columns(Match[] matches, int[] slices, StoredRun.Member[] members) {}

    /** The places of the ranks that were seen in each group. */
    public final Map<GroupKey, IntList> ranksOfGroup = new LinkedHashMap<>();

    /** Those that occur. */
    public final Set<CollectiveKind> kinds = EnumSet.noneOf(CollectiveKind.class);

    private final List<RankCaptures> ranks;
    private final Predicate<StoredRun.Member> isRead;
    private final CollectiveReader reader = new CollectiveReader();
    private final List<Columns> columns = new ArrayList<>();
    private final Set<GroupKey> groupsWithCollectives = new HashSet<>();
    private final Map<GroupKey, List<Match>> sendsOfGroup = new LinkedHashMap<>();

    public PairedCollectives(List<RankCaptures> ranks, Predicate<StoredRun.Member> isRead, Progress progress) {
        this.ranks = ranks;
        this.isRead = isRead;
        CollectiveMatcher matcher = new CollectiveMatcher();
        Map<GroupKey, List<SendMatcher.Call>> sends = new LinkedHashMap<>();
        List<long[]> timesOfRank = new ArrayList<>();
        for (int rankIndex = 0; rankIndex < ranks.size(); rankIndex++) {
            progress.advance(0);
            List<CollectiveCall> calls = callsOf(rankIndex);
            columns.add(new Columns(
                    matcher.join(rankIndex, calls),
                    calls.stream().mapToInt(CollectiveCall::slice).toArray(),
                    calls.stream().map(CollectiveCall::member).toArray(StoredRun.Member[]::new)));
            timesOfRank.add(calls.stream()
                    .map(CollectiveCall::aligned)
                    .flatMapToLong(span -> LongStream.of(span.startNs(), span.endNs()))
                    .toArray());
            sortIntoGroups(rankIndex, calls, sends);
        }
        sends.forEach(this::pairSends);
        for (int rankIndex = 0; rankIndex < ranks.size(); rankIndex++) {
            long[] timesNs = timesOfRank.get(rankIndex);
            for (int call = 0; 2 * call < timesNs.length; call++) {
                Match match = matchOf(rankIndex, call);
                match.causedNs += match.waitingNs(new TimeSpan(timesNs[2 * call], timesNs[2 * call + 1]));
            }
        }
    }

    /** In order of end. */
    public List<CollectiveCall> callsOf(int rankIndex) {
        RankCaptures rank = ranks.get(rankIndex);
        return reader.read(new RankCaptures(
                rank.key(), rank.members().stream().filter(isRead).toList()));
    }

    /** @param call its place in {@link #callsOf} */
    public Match matchOf(int rankIndex, int call) {
        return columns.get(rankIndex).matches[call];
    }

    /** The most that any capture says of it; empty for the collectives of no known group. */
    public Optional<CommunicationGroup> describe(GroupKey group) {
        return reader.groups.describe(group);
    }

    /** The sends and receives, paired or not: those of the lowest rank first, and then by end. */
    public Map<GroupKey, List<Match>> sendsOfGroup() {
        return sendsOfGroup;
    }

    /** The one that came last is first. None for a slice that is no paired collective. */
    public List<Partner> partnersOf(String capture, int slice) {
        Optional<Match> own = columns.stream()
                .flatMap(rank -> IntStream.range(0, rank.slices.length)
                        .filter(call -> rank.slices[call] == slice
                                && rank.members[call].id().equals(capture))
                        .mapToObj(call -> rank.matches[call]))
                .findFirst();
        List<Partner> partners = new ArrayList<>();
        for (int rankIndex = 0; own.isPresent() && rankIndex < ranks.size(); rankIndex++) {
            Columns rank = columns.get(rankIndex);
            int call = Arrays.asList(rank.matches).indexOf(own.get());
            if (call >= 0 && !rank.members[call].id().equals(capture)) {
                boolean cameLast = own.get().lastRank == rankIndex;
                partners.add(
                        cameLast ? 0 : partners.size(),
                        new Partner(ranks.get(rankIndex), rank.members[call], rank.slices[call], rankIndex, own.get()));
            }
        }
        return partners;
    }

    private void sortIntoGroups(
            int rankIndex, List<CollectiveCall> calls, Map<GroupKey, List<SendMatcher.Call>> sends) {
        calls.stream()
                .map(call -> call.key().group())
                .distinct()
                .forEach(group -> ranksOfGroup
                        .computeIfAbsent(group, unseen -> new IntArrayList())
                        .add(rankIndex));
        for (int place = 0; place < calls.size(); place++) {
            CollectiveKey key = calls.get(place).key();
            kinds.add(key.kind());
            if (key.isPointToPoint()) {
                sends.computeIfAbsent(key.group(), unseen -> new ArrayList<>())
                        .add(new SendMatcher.Call(rankIndex, place, calls.get(place)));
            } else {
                groupsWithCollectives.add(key.group());
            }
        }
    }

    private void pairSends(GroupKey key, List<SendMatcher.Call> calls) {
        CommunicationGroup group = describe(key).orElse(null);
        Map<Integer, List<SendMatcher.Call>> ofRank = Lists.groupBy(
                calls, call -> requireNonNullElse(ranks.get(call.rankIndex).rank(), -1 - call.rankIndex));
        List<Integer> order = group == null || group.ranks().isEmpty() ? List.copyOf(ofRank.keySet()) : group.ranks();
        if (calls.stream().allMatch(call -> call.call.peer() != Missing.INDEX)) {
            SendMatcher.pairAsStated(ofRank);
        } else if (order.size() == 2
                || (group != null
                        && (group.axis() == ParallelAxis.PIPELINE
                                || (group.ranks().isEmpty() && !groupsWithCollectives.contains(key))))) {
            SendMatcher.pairAlong(order.stream()
                    .map(rank -> ofRank.getOrDefault(rank, List.of()))
                    .toList());
        } else {
            SendMatcher.pairWhereUnambiguous(calls);
        }
        List<Match> matches = sendsOfGroup.computeIfAbsent(key, unseen -> new ArrayList<>());
        for (SendMatcher.Call call : calls) {
            if (call.partner == null || call.rankIndex < call.partner.rankIndex) {
                Match match = new Match();
                Stream.concat(Stream.of(call), Stream.ofNullable(call.partner)).forEach(end -> {
                    match.add(end.rankIndex, end.call);
                    columns.get(end.rankIndex).matches[end.place] = match;
                });
                matches.add(match);
            }
        }
    }
}
