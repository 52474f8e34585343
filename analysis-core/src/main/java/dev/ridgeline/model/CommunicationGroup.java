package dev.ridgeline.model;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A set of ranks that communicate.
 *
 * @param id what the tasks' group column holds
 * @param purpose the framework's word for it, such as {@code dp} or {@code tp}
 */
public record CommunicationGroup(String id, String name, String purpose, List<Integer> ranks) {
    /** What a group is for, as far as gradients go. */
    public enum Use {
        DATA_PARALLEL,
        MODEL_PARALLEL,
        UNKNOWN
    }

    private static final int ABBREVIATED_DIGITS = 3;
    private static final Set<String> DATA_WORDS =
            Set.of("dp", "edp", "ddp", "data", "fsdp", "zero", "replicate", "shard");
    private static final Set<String> MODEL_WORDS =
            Set.of("tp", "tensor", "pp", "pipeline", "mp", "model", "embd", "embedding", "sp", "sequence");

    /** The id of a group that is known from its collectives alone, and so has to carry its purpose. */
    public static String idOf(String name, String purpose) {
        return name + ":" + purpose;
    }

    /** What {@link #idOf} was given, with no ranks; empty for any other id. */
    public static Optional<CommunicationGroup> describedBy(String id) {
        int at = id.indexOf(':');
        return at < 0
                ? Optional.empty()
                : Optional.of(new CommunicationGroup(id, id.substring(0, at), id.substring(at + 1), List.of()));
    }

    public @Nullable ParallelAxis axis() {
        return ParallelAxis.namedIn(purpose);
    }

    /** Where only a collective's name tells its group, the id is just its last digits. */
    public static String abbreviated(String id) {
        return id.contains(":") ? id : id.substring(Math.max(0, id.length() - ABBREVIATED_DIGITS));
    }

    public static Optional<CommunicationGroup> find(String id, List<CommunicationGroup> known) {
        List<CommunicationGroup> fitting = known.stream()
                .filter(group -> group.id.equals(id) || abbreviated(group.id).equals(id))
                .toList();
        return fitting.size() == 1 ? Optional.of(fitting.get(0)) : Optional.empty();
    }

    /** The rank's place in its pipeline; 0 if it has none. */
    public static int stageOf(@Nullable Integer rank, List<CommunicationGroup> known) {
        return known.stream()
                .filter(group -> rank != null && group.axis() == ParallelAxis.PIPELINE)
                .mapToInt(group -> Math.max(0, group.ranks.indexOf(rank)))
                .findFirst()
                .orElse(0);
    }

    public static Use useOf(String id, List<CommunicationGroup> known) {
        String purpose = find(id, known).map(CommunicationGroup::purpose).orElse(id.substring(id.indexOf(':') + 1));
        List<String> words = List.of(purpose.toLowerCase(Locale.ROOT).split("[^a-z]+", -1));
        // Megatron's tp_dp group carries statistics and no gradients, so the first known word decides.
        return words.stream()
                .filter(word -> DATA_WORDS.contains(word) || MODEL_WORDS.contains(word))
                .findFirst()
                .map(word -> DATA_WORDS.contains(word) ? Use.DATA_PARALLEL : Use.MODEL_PARALLEL)
                .orElse(Use.UNKNOWN);
    }
}
