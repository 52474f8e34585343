package dev.ridgeline.samples.job;

import java.util.List;
import java.util.stream.IntStream;

/**
 * A communication group.
 *
 * @param kind the framework's word for it
 */
public record Group(String name, String kind, List<Integer> ranks) {
    public static Group world(int ranks) {
        return new Group(
                "group_name_0",
                "default_group",
                IntStream.range(0, ranks).boxed().toList());
    }

    /** The next rank of the ring. */
    public int after(int rank) {
        return ranks.get((ranks.indexOf(rank) + 1) % ranks.size());
    }
}
