package dev.ridgeline.advice;

import dev.ridgeline.fusion.BucketSchedule;
import dev.ridgeline.result.FusionPlan;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** See {@link FusionPlan}. */
public record NamedPlan(
        String name, BucketSchedule schedule, @Nullable Long gainNs, StepPredictor.@Nullable Step step)
        implements FusionPlan {
    public static final String CURRENT = "current";
    public static final String RECOMMENDED = "recommended";
    public static final String CUSTOM = "custom";
    public static final String EXPORTED = "exported";

    @Override
    public List<Integer> ends() {
        return schedule.ends();
    }

    @Override
    public List<Long> bucketBytes() {
        return schedule.slots().stream().map(BucketSchedule.Slot::bytes).toList();
    }

    @Override
    public long finishNs() {
        return schedule.finishNs();
    }

    @Override
    public long tailNs() {
        return schedule.tailNs();
    }

    @Override
    public @Nullable Long stepNs() {
        return step == null ? null : step.ns();
    }
}
