package dev.ridgeline.advice;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.fusion.BucketSchedule;
import dev.ridgeline.fusion.CollectiveCost;
import dev.ridgeline.fusion.GradientGroups;
import dev.ridgeline.fusion.Gradients;
import dev.ridgeline.model.DataType;
import dev.ridgeline.model.GradientList;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.model.UserException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Gradients to be split.
 *
 * @param lists with each gradient at its typical time
 * @param byStep the ready times in each step
 * @param current the ends of the split in use; null if it is not known
 * @param deferred whether that split's buckets leave only when backward has ended
 * @param groups the name that a setting gives each gradient's group
 * @param roundOfBackward the step that each rank's backward pass belongs to
 * @param laterStage whether they are of a pipeline stage after the first
 */
public record FusionInput(
        GradientGroups lists,
        List<long[]> byStep,
        @Nullable List<Integer> current,
        boolean deferred,
        List<DataType> types,
        List<String> groups,
        Map<TimeSpan, Round> roundOfBackward,
        boolean laterStage) {
    /** One step of all ranks: each gradient as late as it is anywhere, counted from the origin on the run's clock. */
    public record Round(long originNs, long[] readyNs) {}

    public static final String WORLD_GROUP = "hccl_world_group";

    /** For gradients that a file declares. */
    static FusionInput of(GradientList list, List<long[]> byStep, @Nullable List<Integer> current) {
        int count = list.bytes().length;
        if (current != null) {
            checkEnds("--current", current, count);
        }
        Map<Object, Object> distinct = new HashMap<>();
        List<Object> kinds = IntStream.range(0, count)
                .mapToObj(index -> distinct.computeIfAbsent(
                        List.of(list.types().get(index), list.groups().get(index)), Function.identity()))
                .toList();
        List<String> groups = list.groups().stream()
                .map(name -> name.isEmpty() ? WORLD_GROUP : name)
                .toList();
        return new FusionInput(
                GradientGroups.of(new Gradients(list.bytes(), list.readyNs()), kinds),
                byStep,
                current,
                false,
                list.types(),
                groups,
                Map.of(),
                false);
    }

    static void checkEnds(String option, List<Integer> ends, int count) {
        if (ends.isEmpty()
                || ends.get(0) < 0
                || ends.get(ends.size() - 1) != count - 1
                || !ends.stream().distinct().sorted().toList().equals(ends)) {
            throw new UserException("advice.bad_ends", option, count - 1, ends.toString());
        }
    }

    public Gradients typical() {
        return lists.all;
    }

    /** The split in use as it runs with these ready times. Its tail still counts from the last gradient. */
    BucketSchedule replayCurrent(long[] readyNs, CollectiveCost cost) {
        long[] sentNs = deferred
                ? LongStream.generate(() -> readyNs[readyNs.length - 1])
                        .limit(readyNs.length)
                        .toArray()
                : readyNs;
        return lists.replay(sentNs, cost, requireNonNull(current));
    }
}
