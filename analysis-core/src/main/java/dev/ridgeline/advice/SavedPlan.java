package dev.ridgeline.advice;

import dev.ridgeline.store.JsonFiles;
import dev.ridgeline.store.UserData;
import dev.ridgeline.text.Message;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A plan with what was predicted for it, kept so that a later run can be compared with it.
 *
 * @param measuredTailNs what the run had before the change
 * @param savedAt in ISO 8601
 */
public record SavedPlan(
        String name,
        List<Integer> ends,
        List<Long> bucketBytes,
        long finishNs,
        long tailNs,
        @Nullable Long gainNs,
        @Nullable Long measuredTailNs,
        @Nullable String setting,
        String savedAt,
        @Nullable Long stepNs,
        @Nullable Long stepLowNs,
        @Nullable Long stepHighNs,
        @Nullable Long measuredStepNs) {
    /** Of what was exported, or else of the user's own split, or else of the recommended one. */
    public static SavedPlan of(String name, FusionResult advice) {
        advice.solved();
        NamedPlan plan = Stream.of(NamedPlan.EXPORTED, NamedPlan.CUSTOM, NamedPlan.RECOMMENDED)
                .flatMap(row -> advice.plan(row).stream())
                .findFirst()
                .orElseThrow();
        StepPredictor.Step step = plan.step();
        return new SavedPlan(
                name,
                plan.ends(),
                plan.bucketBytes(),
                plan.finishNs(),
                plan.tailNs(),
                plan.gainNs(),
                advice.measuredTailNs(),
                advice.setting() == null ? null : advice.setting().english(),
                Instant.now().truncatedTo(ChronoUnit.SECONDS).toString(),
                plan.stepNs(),
                step == null ? null : step.lowNs(),
                step == null ? null : step.highNs(),
                advice.measuredStepNs());
    }

    /** The oldest first. */
    public static List<SavedPlan> allOf(UserData store, String run) {
        return store.documents(run, UserData.Kind.FUSION_PLAN).entrySet().stream()
                .map(document -> JsonFiles.fromText(
                        document.getValue(), SavedPlan.class, Message.of("advice.the_plan", document.getKey())))
                .toList();
    }

    /** It replaces an earlier one of its name. */
    public void save(UserData store, String run) {
        store.putDocument(run, UserData.Kind.FUSION_PLAN, name, JsonFiles.toText(this));
    }
}
