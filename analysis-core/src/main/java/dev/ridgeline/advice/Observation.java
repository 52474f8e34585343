package dev.ridgeline.advice;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.analysis.BackwardFigures;
import dev.ridgeline.analysis.Bucket;
import dev.ridgeline.analysis.Gradient;
import dev.ridgeline.analysis.StepDetail;
import dev.ridgeline.model.DataType;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * What one rank did in one step, reduced to what advice needs.
 *
 * @param readyNs of the gradients that were sent, from the start of their backward pass
 */
record Observation(Layout layout, long[] readyNs, List<Bucket> buckets, long tailNs) {
    /**
     * What must be equal for two observations to be of one model under one split.
     *
     * @param gradientBytes empty unless every size is known
     * @param ends empty unless gradients were recorded
     * @param payloads empty unless every one is known
     */
    record Layout(LongList gradientBytes, List<DataType> types, List<Integer> ends, List<Long> payloads, int buckets) {}

    /** None for a step without gradient communication. */
    static Stream<Observation> of(StepDetail step) {
        BackwardFigures figures = step.summary().backward();
        Long tailNs = figures.tailNs();
        if (tailNs == null) {
            return Stream.empty();
        }
        List<Gradient> sent = sentGradients(step);
        long[] readyNs = new long[sent.size()];
        List<Integer> ends = new ArrayList<>();
        for (int index = 0; index < sent.size(); index++) {
            readyNs[index] = Math.max(
                    index == 0 ? 0 : readyNs[index - 1],
                    requireNonNullElse(sent.get(index).sinceBackwardNs(), 0L));
            if (index + 1 == sent.size()
                    || !Objects.equals(
                            sent.get(index).bucket(), sent.get(index + 1).bucket())) {
                ends.add(index);
            }
        }
        boolean sized = sent.stream().allMatch(gradient -> gradient.bytes() != null);
        LongList bytes = sized
                ? LongArrayList.toList(sent.stream().mapToLong(gradient -> requireNonNull(gradient.bytes())))
                : LongList.of();
        return Stream.of(new Observation(
                new Layout(
                        bytes,
                        sent.stream()
                                .map(gradient -> DataType.labelled(gradient.dataType()))
                                .toList(),
                        ends,
                        requireNonNullElse(figures.bucketBytes(), List.of()),
                        step.buckets().size()),
                readyNs,
                step.buckets(),
                tailNs));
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
}
