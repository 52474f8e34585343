package dev.ridgeline.analysis.backward;

import dev.ridgeline.analysis.steps.GradientTransfer;
import dev.ridgeline.analysis.steps.StepMarks;
import dev.ridgeline.model.DataType;
import dev.ridgeline.model.Missing;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Which collective carries each gradient of an eager step. No profile records it, so it goes by order and type. */
final class BucketAssignment {
    /** With fewer, equal counts of gradients and collectives could be chance. */
    private static final int TOO_MANY_FOR_CHANCE = 8;

    private final List<StepMarks.GradientOp> ops;
    private final List<GradientTransfer> transfers;
    private final int[] byIssue;
    private final int[] passOf;
    private final int[] bucketOf;
    private boolean unfused;

    BucketAssignment(List<StepMarks.GradientOp> ops, List<GradientTransfer> transfers, PhaseSpanBuilder passes) {
        this.ops = ops;
        this.transfers = transfers;
        byIssue = IntStream.range(0, transfers.size()).toArray();
        IntArrays.mergeSort(
                byIssue,
                (left, right) -> Long.compare(
                        transfers.get(left).issueNs(), transfers.get(right).issueNs()));
        passOf = new int[ops.size()];
        bucketOf = new int[ops.size()];
        assignByOrder(passes);
        assignOneToOne();
    }

    int passOf(int gradient) {
        return passOf[gradient];
    }

    @Nullable
    Integer bucketOf(int gradient) {
        return bucketOf[gradient] == Missing.INDEX ? null : bucketOf[gradient];
    }

    /** Where every gradient has a collective of its own, the payload stands in for a shape that was not recorded. */
    long bytesOf(int gradient) {
        return ops.get(gradient).bytes() == Missing.VALUE && isAlone(gradient)
                ? transfers.get(bucketOf[gradient]).bytes()
                : ops.get(gradient).bytes();
    }

    DataType typeOf(int gradient) {
        return ops.get(gradient).dataType() == DataType.UNKNOWN && isAlone(gradient)
                ? transfers.get(bucketOf[gradient]).dataType()
                : ops.get(gradient).dataType();
    }

    private boolean isAlone(int gradient) {
        return unfused && bucketOf[gradient] != Missing.INDEX;
    }

    /** A gradient goes with the next collective; where each type has collectives of its own, with the next of those. */
    private void assignByOrder(PhaseSpanBuilder passes) {
        boolean byType = transfers.stream()
                .map(GradientTransfer::dataType)
                .collect(Collectors.toSet())
                .containsAll(ops.stream().map(StepMarks.GradientOp::dataType).toList());
        int[] nextOfType = new int[DataType.values().length];
        int pass = 0;
        for (int gradient = 0; gradient < ops.size(); gradient++) {
            StepMarks.GradientOp op = ops.get(gradient);
            pass = passes.backwardPassAt(op.endNs(), pass);
            int next = nextOfType[op.dataType().ordinal()];
            while (next < byIssue.length
                    && (issued(next).issueNs() < op.startNs()
                            || (byType && issued(next).dataType() != op.dataType()))) {
                next++;
            }
            nextOfType[op.dataType().ordinal()] = next;
            // Under accumulation, what an earlier pass produced is only added to, and is not sent itself.
            boolean sent =
                    next < byIssue.length && passes.backwardPassAt(issued(next).issueNs(), pass) == pass;
            passOf[gradient] = pass;
            bucketOf[gradient] = sent ? byIssue[next] : Missing.INDEX;
        }
    }

    private void assignOneToOne() {
        int[] sent = IntStream.range(0, ops.size())
                .filter(gradient -> bucketOf[gradient] != Missing.INDEX)
                .toArray();
        if (sent.length == 0 || sent.length != transfers.size()) {
            return;
        }
        unfused = Arrays.stream(sent)
                        .map(gradient -> bucketOf[gradient])
                        .distinct()
                        .count()
                == sent.length;
        if (unfused || sent.length < TOO_MANY_FOR_CHANCE) {
            return;
        }
        // A loop over the parameters after backward goes in the order of their definition, the reverse of ready order.
        boolean afterwards = issued(0).issueNs() >= ops.get(ops.size() - 1).startNs();
        for (boolean reversed : new boolean[] {afterwards, !afterwards}) {
            IntUnaryOperator bucketAt = place -> byIssue[reversed ? sent.length - 1 - place : place];
            if (!unfused
                    && IntStream.range(0, sent.length)
                            .allMatch(place -> fits(sent[place], bucketAt.applyAsInt(place)))) {
                IntStream.range(0, sent.length).forEach(place -> bucketOf[sent[place]] = bucketAt.applyAsInt(place));
                unfused = true;
            }
        }
    }

    private boolean fits(int gradient, int bucket) {
        return ops.get(gradient).bytes() == Missing.VALUE
                || ops.get(gradient).bytes() == transfers.get(bucket).bytes();
    }

    private GradientTransfer issued(int place) {
        return transfers.get(byIssue[place]);
    }
}
