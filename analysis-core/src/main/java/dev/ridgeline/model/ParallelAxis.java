package dev.ridgeline.model;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A way in which a job is divided among its ranks. The names are stored. */
public enum ParallelAxis {
    TENSOR("tp", "tensor", "sp", "sequence"),
    CONTEXT("cp", "context"),
    PIPELINE("pp", "pipeline"),
    DATA("dp", "edp", "ddp", "data", "fsdp", "zero", "replicate", "shard"),
    EXPERT("ep", "exp", "expert", "experts");

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<String> words;

    ParallelAxis(String... words) {
        this.words = List.of(words);
    }

    /** The axis that a framework's word for a group starts with, such as {@code dp_cp} or {@code mesh_tp}. */
    public static @Nullable ParallelAxis namedIn(String purpose) {
        List<ParallelAxis> named = Arrays.stream(
                        purpose.toLowerCase(Locale.ROOT).split("[^a-z]+", -1))
                .flatMap(word -> Arrays.stream(values()).filter(axis -> axis.words.contains(word)))
                .toList();
        if (named.contains(EXPERT)) {
            // Megatron's tp_exp sends tokens to the experts, and its expert data-parallel group reduces their
            // gradients.
            return named.contains(DATA) ? DATA : EXPERT;
        }
        // Its tp_dp group only carries statistics.
        return named.isEmpty() || (named.get(0) != DATA && named.contains(DATA)) ? null : named.get(0);
    }

    /** Such as TP. */
    public String abbreviation() {
        return words.get(0).toUpperCase(Locale.ROOT);
    }
}
