package dev.ridgeline.analysis.pipeline;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.analysis.collectives.Match;
import dev.ridgeline.analysis.groups.RankCall;
import dev.ridgeline.model.CollectiveKind;
import dev.ridgeline.model.Missing;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The messages between one stage and the next in one step, and which way each went. */
final class StageLink {
    /** Smaller messages only announce the shape of the next one. */
    private static final long SMALLEST_ACTIVATION_BYTES = 1_000;

    /** The calls of the earlier stage, in order. */
    final List<RankCall> calls;

    private final List<RankCall> answers;

    /** Both are empty where the ways cannot be told. A batch can go both ways. */
    final BitSet forward = new BitSet();

    final BitSet backward = new BitSet();

    StageLink(List<RankCall> earlier, List<RankCall> later) {
        Map<Match, RankCall> answerOf = later.stream().collect(Collectors.toMap(RankCall::match, call -> call));
        calls = earlier.stream()
                .filter(call -> answerOf.containsKey(call.match()) && carriesTensor(call))
                .toList();
        answers = calls.stream()
                .map(call -> requireNonNull(answerOf.get(call.match())))
                .toList();
        if (calls.stream().noneMatch(call -> call.call().key().kind() == CollectiveKind.SEND_RECEIVE)) {
            IntStream.range(0, calls.size())
                    .forEach(index -> (calls.get(index).call().key().kind() == CollectiveKind.SEND ? forward : backward)
                            .set(index));
        } else if (Stream.concat(calls.stream(), answers.stream())
                        .allMatch(call -> call.call().transitNs() != Missing.VALUE)
                && moved(calls.get(0)) != moved(answers.get(0))) {
            // The vendor books a message on one of its ends, and the first message goes forward.
            boolean onSender = moved(calls.get(0));
            for (int index = 0; index < calls.size(); index++) {
                forward.set(index, moved((onSender ? calls : answers).get(index)));
                backward.set(index, moved((onSender ? answers : calls).get(index)));
            }
        }
    }

    boolean hasDirections() {
        return !forward.isEmpty();
    }

    /** For batches that show no direction: after the warm-up, each sends an activation and receives a gradient. */
    void assumeOneForwardOneBackward(int microBatches) {
        forward.set(0, microBatches);
        backward.set(calls.size() - microBatches, calls.size());
    }

    long lastForwardStartNs() {
        return startOf(forward.length() - 1);
    }

    /** The last forward message still brings a gradient of the steady phase, in its batch or just after it. */
    long lastSteadyStartNs() {
        return startOf(Math.max(forward.length() - 1, backward.nextSetBit(forward.length() - 1)));
    }

    /** When the later stage sent its first gradient; {@link Long#MIN_VALUE} if it sent none. */
    long firstBackwardStartNs() {
        return backward.isEmpty() ? Long.MIN_VALUE : startOf(backward.nextSetBit(0));
    }

    /** When both ranks had come. */
    private long startOf(int index) {
        return calls.get(index).match().lastStartNs;
    }

    private static boolean carriesTensor(RankCall call) {
        Long bytes = call.messageBytes();
        return bytes == null || bytes >= SMALLEST_ACTIVATION_BYTES;
    }

    private static boolean moved(RankCall call) {
        return call.call().volume().wireBytes() > 0;
    }
}
