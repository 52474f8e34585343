package dev.ridgeline.fusion.targets;

import dev.ridgeline.fusion.BucketLimits;
import dev.ridgeline.fusion.BucketSchedule;
import dev.ridgeline.fusion.CollectiveCost;
import dev.ridgeline.fusion.ConstrainedFusionSolver;
import dev.ridgeline.fusion.GradientGroups;
import dev.ridgeline.fusion.Gradients;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The frameworks that a plan can be written for. */
public enum Framework {
    DDP,
    HCCL_INDEX,
    HCCL_SIZE,
    MINDSPORE,
    MEGATRON,
    DEEPSPEED,
    HOROVOD;

    /**
     * What a setting is made from.
     *
     * @param wanted the user's own ends, to follow where the framework can
     * @param elementBytes the width of the type that is communicated
     */
    public record SettingRequest(
            GradientGroups lists,
            CollectiveCost cost,
            BucketLimits limits,
            @Nullable List<Integer> wanted,
            int elementBytes,
            String group) {
        /** One setting serves every list, so it is chosen for the largest. */
        Gradients gradients() {
            return lists.largest();
        }

        /** The wanted split if the framework can take it, and else the best that it can. */
        Optional<BucketSchedule> plan(int mostBuckets) {
            return wanted != null && wanted.size() <= mostBuckets && !lists.areSeveral()
                    ? Optional.of(lists.replay(cost, wanted))
                    : ConstrainedFusionSolver.optimal(gradients(), cost, limits.withAtMost(mostBuckets));
        }

        BucketSchedule formed(Function<Gradients, List<Integer>> rule) {
            return lists.replay(cost, lists.cutEach(rule));
        }

        SettingRequest asOneList() {
            return lists.areSeveral()
                    ? new SettingRequest(
                            GradientGroups.of(lists.all, Collections.nCopies(lists.all.count(), 0)),
                            cost,
                            limits,
                            wanted,
                            elementBytes,
                            group)
                    : this;
        }
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** Empty if the framework can form no plan within the limits. */
    public Optional<FrameworkSetting> settingFor(SettingRequest job) {
        return switch (this) {
            case DDP -> CapSettings.ddp(job);
            case HCCL_INDEX -> IndexSettings.hcclByIndex(job);
            case HCCL_SIZE -> IndexSettings.hcclBySize(job);
            case MINDSPORE -> IndexSettings.mindSpore(job);
            case MEGATRON -> CapSettings.megatron(job);
            case DEEPSPEED -> CapSettings.deepSpeed(job);
            case HOROVOD -> HorovodSettings.setting(job.asOneList());
        };
    }
}
