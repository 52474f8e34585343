package dev.ridgeline.capture.drivers;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.text.Message;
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
public record ExpectedCoverage(List<Integer> ranks, Map<String, List<String>> roles) {
    public static final ExpectedCoverage NOTHING = new ExpectedCoverage(List.of(), Map.of());

    /**
     * A sentence for each thing that has not arrived.
     *
     * @param jobSize 0 if it is not known
     */
    public List<Message> missingFrom(Map<Integer, Set<String>> rolesOfRank, int jobSize) {
        Set<Integer> expected = new TreeSet<>(
                ranks.isEmpty() && !roles.isEmpty()
                        ? IntStream.range(0, jobSize).boxed().toList()
                        : ranks);
        List<Message> missing = new ArrayList<>();
        List<Integer> absent =
                expected.stream().filter(rank -> !rolesOfRank.containsKey(rank)).toList();
        if (!absent.isEmpty()) {
            missing.add(Message.of("capture.ranks_not_arrived", absent.toString()));
        }
        new TreeMap<>(roles).forEach((worker, roleNames) -> {
            List<Integer> without = rolesOfRank.keySet().stream()
                    .filter(rank -> (ranks.isEmpty() || ranks.contains(rank))
                            && Collections.disjoint(requireNonNull(rolesOfRank.get(rank)), roleNames))
                    .sorted()
                    .toList();
            boolean nowhere = rolesOfRank.values().stream().allMatch(seen -> Collections.disjoint(seen, roleNames));
            // A rollout's numbers are those of its replicas.
            if (nowhere || (!without.isEmpty() && !worker.equals("rollout"))) {
                missing.add(Message.of(
                        "capture.worker_not_arrived",
                        worker,
                        nowhere ? "" : Message.of("capture.from_ranks", without.toString()),
                        Message.alternatives(roleNames),
                        worker.equals("rollout") ? Message.of("capture.rollout_discrete") : ""));
            }
        });
        return missing;
    }
}
