package dev.ridgeline.advice;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.analysis.backward.BackwardFigures;
import dev.ridgeline.analysis.backward.Bucket;
import dev.ridgeline.analysis.backward.BucketOrigin;
import dev.ridgeline.analysis.backward.BucketOverheads;
import dev.ridgeline.analysis.backward.Gradient;
import dev.ridgeline.analysis.backward.PhaseSpan;
import dev.ridgeline.analysis.capture.StepDetail;
import dev.ridgeline.analysis.steps.StepFigures;
import dev.ridgeline.model.DataType;
import dev.ridgeline.model.TimeSpan;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one rank did in one step, reduced to what advice needs.
 *
 * @param backward the pass that made the gradients that were sent, on the run's clock; null if it is not known
 * @param readyNs from the start of that pass, and without the time for which collectives held it up
 * @param blockedNs that time
 * @param lengthNs from the start of forward to the end of communication, by which warm-up is told
 * @param stepNs from the start of the step to that of the next
 * @param onDeviceNs the same, but the last step ends with its last task
 */
record ObservedStep(
        Layout layout,
        @Nullable TimeSpan backward,
        long[] readyNs,
        List<Bucket> buckets,
        long tailNs,
        long hiddenNs,
        long blockedNs,
        long lengthNs,
        long stepNs,
        long onDeviceNs,
        BucketOverheads overheads,
        BucketOrigin origin) {
    /** A collective blocks if no more than this fraction of it lies beside backward kernels. */
    private static final int BLOCKING_OVERLAP_DIVISOR = 20;

    /**
     * What must be equal for two observations to be of one model under one split.
     *
     * @param gradientBytes empty unless every size is known
     * @param bucketOf for each gradient; empty unless gradients were recorded
     * @param payloads empty unless every one is known
     */
    record Layout(
            LongList gradientBytes, List<DataType> types, List<Integer> bucketOf, List<Long> payloads, int buckets) {}

    /** None for a step without gradient communication. */
    static Stream<ObservedStep> of(StepDetail step) {
        BackwardFigures figures = step.summary().backward();
        Long tailNs = figures.tailNs();
        if (tailNs == null) {
            return Stream.empty();
        }
        List<Gradient> sent = sentGradients(step);
        List<PhaseSpan> passes = step.passes().stream()
                .filter(pass -> pass.phase() == PhaseSpan.Phase.BACKWARD)
                .toList();
        PhaseSpan pass = passes.isEmpty()
                ? null
                : passes.get(
                        sent.isEmpty()
                                ? passes.size() - 1
                                : Math.min(passes.size() - 1, sent.get(0).microBatch()));
        List<Bucket> blocking = pass == null ? List.of() : blocking(pass, step.buckets());
        long[] readyNs = new long[sent.size()];
        long blockedNs = 0;
        for (int index = 0, passed = 0; index < sent.size(); index++) {
            Gradient gradient = sent.get(index);
            for (;
                    passed < blocking.size()
                            && blocking.get(passed).endNs() <= requireNonNullElse(gradient.readyNs(), Long.MIN_VALUE);
                    passed++) {
                blockedNs += requireNonNull(blocking.get(passed).exposedNs());
            }
            readyNs[index] = Math.max(
                    index == 0 ? 0 : readyNs[index - 1],
                    requireNonNullElse(gradient.sinceBackwardNs(), 0L) - blockedNs);
        }
        boolean sized = sent.stream().allMatch(gradient -> gradient.bytes() != null);
        Layout layout = new Layout(
                sized
                        ? LongArrayList.toList(sent.stream().mapToLong(gradient -> requireNonNull(gradient.bytes())))
                        : LongList.of(),
                sent.stream()
                        .map(gradient -> DataType.labelled(gradient.dataType()))
                        .toList(),
                sent.stream().map(gradient -> requireNonNull(gradient.bucket())).toList(),
                requireNonNullElse(figures.bucketBytes(), List.of()),
                step.buckets().size());
        long stepNs = stepNs(step);
        StepFigures times = step.summary().times();
        return Stream.of(new ObservedStep(
                layout,
                pass == null ? null : pass.span(),
                readyNs,
                step.buckets(),
                tailNs,
                requireNonNullElse(figures.hiddenNs(), 0L),
                blockedNs,
                requireNonNullElse(figures.fpBpNs(), 0L) + tailNs,
                stepNs,
                times == null ? stepNs : Math.min(stepNs, times.stepNs()),
                step.overheads(),
                step.origin()));
    }

    /** Whether nothing was sent until the last gradient was ready. */
    boolean isDeferred() {
        return backward != null
                && readyNs.length > 0
                && blockedNs == 0
                && buckets.get(0).startNs() >= backward.startNs() + readyNs[readyNs.length - 1];
    }

    /** The last step has no gap to a next one, so its marker stands in. */
    private static long stepNs(StepDetail step) {
        StepFigures times = step.summary().times();
        long tasksNs = times == null ? 0 : times.stageNs() + times.bubbleNs();
        long gapNs = times == null ? 0 : requireNonNullElse(times.gapNs(), 0L);
        long lengthNs = gapNs > 0
                ? tasksNs + gapNs
                : Math.max(tasksNs, step.span() == null ? 0 : step.span().durationNs());
        // A capture without markers is one step, however often it exchanged its gradients.
        long exchanges = step.gradients().stream()
                .filter(gradient -> gradient.bucket() != null)
                .map(Gradient::microBatch)
                .distinct()
                .count();
        return (step.summary().marker() == null && step.summary().label() == null)
                ? lengthNs / Math.max(1, exchanges)
                : lengthNs;
    }

    /** Those of the last pass that sent any: under accumulation, only that one can overlap with communication. */
    private static List<Gradient> sentGradients(StepDetail step) {
        List<Gradient> sent = step.gradients().stream()
                .filter(gradient -> gradient.bucket() != null)
                .toList();
        return sent.stream()
                .filter(gradient ->
                        gradient.microBatch() == sent.get(sent.size() - 1).microBatch())
                .toList();
    }

    /** A host-bound device is idle beside short collectives too, so these must also account for most of its idle time. */
    private static List<Bucket> blocking(PhaseSpan pass, List<Bucket> buckets) {
        List<Bucket> within = buckets.stream()
                .filter(bucket -> bucket.hiddenNs() != null
                        && bucket.startNs() >= pass.span().startNs()
                        && bucket.endNs() < pass.span().endNs())
                .toList();
        long durationNs = within.stream().mapToLong(Bucket::durationNs).sum();
        long hiddenNs = within.stream()
                .mapToLong(bucket -> requireNonNull(bucket.hiddenNs()))
                .sum();
        long idleNs = pass.span().durationNs() - requireNonNullElse(pass.busyNs(), 0L);
        return hiddenNs <= durationNs / BLOCKING_OVERLAP_DIVISOR && 2 * durationNs >= idleNs ? within : List.of();
    }
}
