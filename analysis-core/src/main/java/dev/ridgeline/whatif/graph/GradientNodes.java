package dev.ridgeline.whatif.graph;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.analysis.backward.Gradient;
import dev.ridgeline.analysis.capture.StepDetail;
import dev.ridgeline.model.DataType;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/**
 * One rank's gradients and buckets in one step, for another split to take their place.
 *
 * @param readyNodes after which each gradient is ready
 * @param copyNodes that copy each gradient back; none unless every gradient has one
 * @param lastLeftNode at which the rank leaves its last bucket
 */
public record GradientNodes(
        long[] bytes,
        List<DataType> types,
        int[] readyNodes,
        int[] copyNodes,
        List<Meeting> buckets,
        int lastLeftNode) {

    /** Empty unless every gradient that was sent has its size and its time. */
    static Optional<GradientNodes> of(StepDetail step, List<Task> tasks, Map<Task, Meeting> meetings, long shiftNs) {
        List<Gradient> sent = step.gradients().stream()
                .filter(gradient -> gradient.bucket() != null)
                .toList();
        List<Task> buckets =
                tasks.stream().filter(task -> task.carriesGradients).toList();
        NavigableMap<Long, Integer> kernelByEnd = new TreeMap<>();
        tasks.stream()
                .filter(task -> task.kind == Task.Kind.KERNEL)
                .forEach(task -> kernelByEnd.put(task.endNs + shiftNs, task.endNode));
        if (sent.isEmpty()
                || buckets.isEmpty()
                || sent.stream()
                        .anyMatch(gradient -> gradient.bytes() == null
                                || gradient.readyNs() == null
                                || kernelByEnd.floorKey(gradient.readyNs()) == null)) {
            return Optional.empty();
        }
        int[] copies = tasks.stream()
                .filter(task -> task.copiesBack)
                .mapToInt(task -> task.startNode)
                .toArray();
        return Optional.of(new GradientNodes(
                sent.stream()
                        .mapToLong(gradient -> requireNonNull(gradient.bytes()))
                        .toArray(),
                sent.stream()
                        .map(gradient -> DataType.labelled(gradient.dataType()))
                        .toList(),
                sent.stream()
                        .mapToInt(gradient -> requireNonNull(kernelByEnd.floorEntry(gradient.readyNs()))
                                .getValue())
                        .toArray(),
                copies.length == sent.size() ? copies : new int[0],
                buckets.stream().map(task -> requireNonNull(meetings.get(task))).toList(),
                buckets.get(buckets.size() - 1).endNode));
    }

    public boolean sharesLink() {
        return buckets.get(0).sharesLink;
    }
}
