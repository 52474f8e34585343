package dev.ridgeline.export;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.advice.Advice;
import dev.ridgeline.advice.Problem;
import dev.ridgeline.fusion.Baseline;
import dev.ridgeline.fusion.Cost;
import dev.ridgeline.fusion.Gradients;
import dev.ridgeline.fusion.Schedule;
import dev.ridgeline.fusion.targets.Setting;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes advice's gradients into a knowledge bank, and says what that can and cannot do. */
public final class BankExport {
    private BankExport() {}

    /** Returns the advice with the buckets that the compiler's own search would form from the entry. */
    public static Advice write(Advice advice, Path file, @Nullable String hash) {
        Problem problem = advice.solved();
        Gradients gradients = problem.typical();
        String key = hash != null ? hash : KnowledgeBank.guessHash(problem.types());
        Optional<Path> backup = KnowledgeBank.merge(
                file,
                key,
                gradients.sizes(),
                IntStream.range(0, gradients.count())
                        .mapToLong(gradients::readyNs)
                        .toArray());
        Cost cost = requireNonNull(advice.cost()).cost();
        List<Integer> searched = Baseline.VENDOR_SEARCH.ends(gradients, cost);
        List<String> caveats = new ArrayList<>(
                List.of("A bank carries timings, not this split: the compiler runs its own search, with its own "
                        + "cost, so the exported row is only a likeness. --target hccl-index sets the split itself."));
        if (hash == null) {
            caveats.add(("The hash %s is a guess from the gradients' count and types. "
                            + "If the compiler's log has no \"fusion library value\", take the fusionHash from that log "
                            + "and give it with --hash.")
                    .formatted(key));
        }
        return advice.with(new Setting(
                "Wrote the model %s to %s%s."
                        .formatted(
                                key,
                                file,
                                backup.map(old -> "; the file as it was is " + old)
                                        .orElse("")),
                Schedule.replay(
                        gradients, cost, searched.size() > 1 ? searched : Baseline.HCCL_DEFAULT.ends(gradients, cost)),
                null,
                caveats));
    }
}
