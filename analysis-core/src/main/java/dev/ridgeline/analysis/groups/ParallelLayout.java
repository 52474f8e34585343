package dev.ridgeline.analysis.groups;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.model.CommunicationGroup;
import dev.ridgeline.model.ParallelAxis;
import dev.ridgeline.text.Message;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a job is divided among its ranks.
 *
 * @param sizes of the axes that divide it
 * @param inferred whether any of them comes from what was sent, and not from the metadata
 * @param mayBeLarger whether an inferred group may have ranks that were not captured
 * @param places by axis, each rank's place in its group
 */
public record ParallelLayout(
        int ranks,
        Map<ParallelAxis, Integer> sizes,
        boolean inferred,
        boolean mayBeLarger,
        Map<ParallelAxis, Map<Integer, Integer>> places) {

    static ParallelLayout of(JobCollectives job, List<GroupTraffic> groups) {
        Map<ParallelAxis, Integer> sizes = new EnumMap<>(job.recorded.sizes);
        Map<ParallelAxis, Map<Integer, Integer>> places = new EnumMap<>(ParallelAxis.class);
        boolean inferred = false;
        for (ParallelAxis axis : ParallelAxis.values()) {
            List<List<Integer>> recorded = job.recorded.all.stream()
                    .filter(group -> group.axis() == axis)
                    .map(CommunicationGroup::ranks)
                    .toList();
            List<GroupTraffic> used =
                    groups.stream().filter(group -> group.axis() == axis).toList();
            List<List<Integer>> members = axis == ParallelAxis.PIPELINE
                    ? job.stages.pipelines
                    : !recorded.isEmpty()
                            ? recorded
                            : used.stream()
                                    .flatMap(group -> Stream.ofNullable(group.group.ranks))
                                    .toList();
            // Of an axis's groups, the largest are its own: the experts' gradients have smaller data groups.
            int size = Stream.concat(
                            members.stream().map(List::size),
                            used.stream()
                                    .map(group -> requireNonNullElse(group.group.size, group.group.captured.size())))
                    .reduce(0, Math::max);
            inferred |= size > 1 && recorded.isEmpty() && !sizes.containsKey(axis);
            sizes.putIfAbsent(axis, size);
            Map<Integer, Integer> placeOfRank = new HashMap<>();
            members.stream()
                    .filter(ranks -> size > 1 && ranks.size() == size)
                    .forEach(ranks -> IntStream.range(0, size)
                            .forEach(place -> placeOfRank.putIfAbsent(ranks.get(place), place)));
            places.put(axis, placeOfRank);
        }
        sizes.values().removeIf(size -> size < 2);
        return new ParallelLayout(
                job.jobSize(),
                sizes,
                inferred,
                inferred && groups.stream().anyMatch(group -> group.axis() != null && group.group.ranks == null),
                places);
    }

    public @Nullable Integer placeOf(@Nullable Integer rank, ParallelAxis axis) {
        return requireNonNull(places.get(axis)).get(rank);
    }

    /** Such as TP 2 × PP 2 × DP 2. Experts divide the same ranks once more. */
    public Message text() {
        if (sizes.isEmpty()) {
            return Message.of("groups.layout_unknown");
        }
        String product = sizes.entrySet().stream()
                .map(axis -> (axis.getKey() == ParallelAxis.EXPERT ? ", " : " × ")
                        + axis.getKey().abbreviation() + " " + axis.getValue())
                .collect(Collectors.joining())
                .replaceFirst("^[, ×]+", "");
        return mayBeLarger
                ? Message.of("groups.layout_at_least", product)
                : inferred ? Message.of("groups.layout_inferred", product) : Message.of("groups.layout", product);
    }
}
