package dev.ridgeline.capture.drivers;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;

/**
 * What a capture was asked to hold.
 *
 * @param ranks none for all
 * @param roles for each worker, the roles of which any shows that it was recorded
 */
public record Wanted(List<Integer> ranks, Map<String, List<String>> roles) {
    public static final Wanted NOTHING = new Wanted(List.of(), Map.of());

    /**
     * A sentence for each thing that has not arrived.
     *
     * @param jobSize 0 if it is not known
     */
    public List<String> missingFrom(Map<Integer, Set<String>> rolesOfRank, int jobSize) {
        Set<Integer> expected = new TreeSet<>(
                ranks.isEmpty() && !roles.isEmpty()
                        ? IntStream.range(0, jobSize).boxed().toList()
                        : ranks);
        List<String> missing = new ArrayList<>();
        List<Integer> absent =
                expected.stream().filter(rank -> !rolesOfRank.containsKey(rank)).toList();
        if (!absent.isEmpty()) {
            missing.add(
                    "No capture of the ranks %s has arrived. Each node writes to its own disk, so give --ssh for every one."
                            .formatted(absent));
        }
        new TreeMap<>(roles).forEach((worker, signs) -> {
            List<Integer> without = rolesOfRank.keySet().stream()
                    .filter(rank -> (ranks.isEmpty() || ranks.contains(rank))
                            && Collections.disjoint(requireNonNull(rolesOfRank.get(rank)), signs))
                    .sorted()
                    .toList();
            boolean nowhere = rolesOfRank.values().stream().allMatch(seen -> Collections.disjoint(seen, signs));
            // A rollout's numbers are those of its replicas.
            if (nowhere || (!without.isEmpty() && !worker.equals("rollout"))) {
                missing.add(
                        "The worker %s has not arrived%s: there is no %s. Check that the job has it and reached the steps%s."
                                .formatted(
                                        worker,
                                        nowhere ? "" : " from the ranks " + without,
                                        String.join(" or ", signs),
                                        worker.equals("rollout")
                                                ? "; a rollout server is recorded only with --discrete"
                                                : ""));
            }
        });
        return missing;
    }
}
