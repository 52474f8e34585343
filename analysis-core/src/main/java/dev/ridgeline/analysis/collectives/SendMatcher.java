package dev.ridgeline.analysis.collectives;

import dev.ridgeline.model.CollectiveKind;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.TimeSpan;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Pairs the sends and receives of one group. Most profiles do not name the other rank, but the two end together. */
final class SendMatcher {
    /** So many calls before and after one are looked at, where any two ranks may be talking. */
    private static final int NEIGHBOURS = 16;

    /** The nearest end must be this many times nearer than the next. */
    private static final int CLEARLY_NEARER = 3;

    /** A send, a receive or a batch of them. */
    static final class Call {
        final int rankIndex;
        final int place;
        final CollectiveCall call;
        final TimeSpan span;

        @Nullable
        Call partner;

        /** @param place among the rank's calls */
        Call(int rankIndex, int place, CollectiveCall call) {
            this.rankIndex = rankIndex;
            this.place = place;
            this.call = call;
            this.span = call.aligned();
        }

        CollectiveKind kind() {
            return call.key().kind();
        }
    }

    private SendMatcher() {}

    /**
     * Each rank talks to its neighbours, and the last to the first.
     * The first rank has one neighbour, and what it leaves of the second's calls goes to the third.
     *
     * @param chain each rank's calls in order of end; none for a rank that was not captured
     */
    static void pairAlong(List<List<Call>> chain) {
        for (int link = 0; link < (chain.size() > 2 ? chain.size() : chain.size() - 1); link++) {
            for (CollectiveKind kind :
                    List.of(CollectiveKind.SEND, CollectiveKind.RECEIVE, CollectiveKind.SEND_RECEIVE)) {
                pair(
                        unpaired(chain.get(link), kind),
                        unpaired(chain.get((link + 1) % chain.size()), answerTo(kind)),
                        SendMatcher::couldMeet);
            }
        }
    }

    /** Where each call names the other rank, the messages from one rank to another keep their order. */
    static void pairAsStated(Map<Integer, List<Call>> ofRank) {
        Map<List<Integer>, List<Call>> ofLink = new LinkedHashMap<>();
        ofRank.forEach((rank, own) -> own.stream()
                .sorted(Comparator.comparingLong(call -> call.span.startNs()))
                .forEach(call -> ofLink.computeIfAbsent(List.of(rank, call.call.peer()), unseen -> new ArrayList<>())
                        .add(call)));
        ofLink.forEach((ends, own) -> pair(
                unpaired(own, CollectiveKind.SEND),
                unpaired(ofLink.getOrDefault(List.of(ends.get(1), ends.get(0)), List.of()), CollectiveKind.RECEIVE),
                SendMatcher::wasCalledInTime));
    }

    /** For a group that is no chain. Replicas that run in step can end at the same time, and then nothing is paired. */
    static void pairWhereUnambiguous(List<Call> calls) {
        List<Call> byEnd = calls.stream()
                .sorted(Comparator.comparingLong(call -> call.span.endNs()))
                .toList();
        int[] nearest = IntStream.range(0, byEnd.size())
                .map(index -> clearlyNearest(byEnd, index))
                .toArray();
        IntStream.range(0, nearest.length)
                .filter(index -> nearest[index] > index && nearest[nearest[index]] == index)
                .forEach(index -> join(byEnd.get(index), byEnd.get(nearest[index])));
    }

    private static int clearlyNearest(List<Call> byEnd, int index) {
        Call call = byEnd.get(index);
        List<Integer> fitting = IntStream.range(
                        Math.max(0, index - NEIGHBOURS), Math.min(byEnd.size(), index + NEIGHBOURS + 1))
                .filter(other -> byEnd.get(other).rankIndex != call.rankIndex
                        && byEnd.get(other).kind() == answerTo(call.kind())
                        && endTogether(call, byEnd.get(other)))
                .boxed()
                .sorted(Comparator.comparingLong(other -> distance(call, byEnd.get(other))))
                .toList();
        boolean isClear = fitting.size() == 1
                || (fitting.size() > 1
                        && CLEARLY_NEARER * distance(call, byEnd.get(fitting.get(0)))
                                < distance(call, byEnd.get(fitting.get(1))));
        return isClear ? fitting.get(0) : Missing.INDEX;
    }

    /** The k-th goes with the k-th where nothing is missing, and otherwise each with the one that ends nearest. */
    private static void pair(List<Call> one, List<Call> other, BiPredicate<Call, Call> fit) {
        if (one.size() == other.size()
                && IntStream.range(0, one.size()).allMatch(index -> fit.test(one.get(index), other.get(index)))) {
            IntStream.range(0, one.size()).forEach(index -> join(one.get(index), other.get(index)));
            return;
        }
        int next = 0;
        for (int index = 0; index < one.size() && next < other.size(); index++) {
            Call call = one.get(index);
            while (next + 1 < other.size() && distance(call, other.get(next + 1)) <= distance(call, other.get(next))) {
                next++;
            }
            Call nearest = other.get(next);
            if (endTogether(call, nearest)
                    && (index + 1 == one.size() || distance(call, nearest) <= distance(one.get(index + 1), nearest))) {
                join(call, nearest);
                next++;
            }
        }
    }

    private static List<Call> unpaired(List<Call> calls, CollectiveKind kind) {
        return calls.stream()
                .filter(call -> call.partner == null && call.kind() == kind)
                .toList();
    }

    private static CollectiveKind answerTo(CollectiveKind kind) {
        return switch (kind) {
            case SEND -> CollectiveKind.RECEIVE;
            case RECEIVE -> CollectiveKind.SEND;
            default -> kind;
        };
    }

    /** The event of a send can begin after its message has arrived, so the call counts. */
    private static boolean wasCalledInTime(Call send, Call receive) {
        return send.call.hostNs() + send.call.member().clockOffsetNs() <= receive.span.endNs() + Match.SLACK_NS;
    }

    /** A sender that only fills a buffer is done long before its receiver, but not before that has come. */
    private static boolean couldMeet(Call one, Call other) {
        return endTogether(one, other)
                || Math.max(one.span.startNs(), other.span.startNs()) <= Math.min(one.span.endNs(), other.span.endNs());
    }

    /** A sender can be done while the end of its message is still on the way. */
    private static boolean endTogether(Call one, Call other) {
        return distance(one, other) <= Match.SLACK_NS + Math.min(one.span.durationNs(), other.span.durationNs()) / 2;
    }

    private static long distance(Call one, Call other) {
        return Math.abs(one.span.endNs() - other.span.endNs());
    }

    private static void join(Call one, Call other) {
        one.partner = other;
        other.partner = one;
    }
}
