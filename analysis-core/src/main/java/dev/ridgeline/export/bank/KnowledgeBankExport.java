package dev.ridgeline.export.bank;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.advice.FusionInput;
import dev.ridgeline.advice.FusionResult;
import dev.ridgeline.fusion.BaselineSplit;
import dev.ridgeline.fusion.BucketSchedule;
import dev.ridgeline.fusion.CollectiveCost;
import dev.ridgeline.fusion.Gradients;
import dev.ridgeline.fusion.targets.FrameworkSetting;
import dev.ridgeline.text.Message;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes advice's gradients into a knowledge bank, and says what that can and cannot do. */
public final class KnowledgeBankExport {
    private KnowledgeBankExport() {}

    /** Returns the advice with the buckets that the compiler's own search would form from the entry. */
    public static FusionResult write(FusionResult advice, Path file, @Nullable String hash) {
        FusionInput input = advice.solved();
        Gradients gradients = input.typical();
        String key = hash != null ? hash : KnowledgeBank.guessHash(input.types());
        Optional<Path> backup = KnowledgeBank.merge(
                file,
                key,
                gradients.sizes(),
                IntStream.range(0, gradients.count())
                        .mapToLong(gradients::readyNs)
                        .toArray());
        CollectiveCost cost = requireNonNull(advice.cost()).cost();
        List<Integer> searched = BaselineSplit.VENDOR_SEARCH.ends(gradients, cost);
        List<Message> caveats = new ArrayList<>(List.of(Message.of("advice.bank_caveat")));
        if (hash == null) {
            caveats.add(Message.of("advice.bank_hash", key));
        }
        return advice.with(new FrameworkSetting(
                backup.map(old -> Message.of("advice.bank_replaced", key, file, old))
                        .orElse(Message.of("advice.bank_written", key, file)),
                BucketSchedule.replay(
                        gradients,
                        cost,
                        searched.size() > 1 ? searched : BaselineSplit.HCCL_DEFAULT.ends(gradients, cost)),
                null,
                caveats));
    }
}
