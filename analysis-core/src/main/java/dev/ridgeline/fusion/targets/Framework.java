package dev.ridgeline.fusion.targets;

import dev.ridgeline.fusion.BucketLimits;
import dev.ridgeline.fusion.BucketSchedule;
import dev.ridgeline.fusion.CollectiveCost;
import dev.ridgeline.fusion.ConstrainedFusionSolver;
import dev.ridgeline.fusion.GradientGroups;
import dev.ridgeline.fusion.Gradients;
import dev.ridgeline.model.DataType;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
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
     * @param types of each gradient
     * @param laterStage whether the gradients are of a pipeline stage after the first
     * @param groups the name of each gradient's group
     */
    public record SettingRequest(
            GradientGroups lists,
            CollectiveCost cost,
            BucketLimits limits,
            @Nullable List<Integer> wanted,
            List<DataType> types,
            List<String> groups,
            boolean laterStage) {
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

        /** For some of the gradients, which keep their part of those ends. */
        SettingRequest only(List<Integer> members, @Nullable List<Integer> ends) {
            Set<Integer> closing = ends == null ? Set.of() : Set.copyOf(ends);
            List<Integer> own = IntStream.range(0, members.size())
                    .filter(place -> closing.contains(members.get(place)) || place == members.size() - 1)
                    .boxed()
                    .toList();
            return new SettingRequest(
                    lists.only(members),
                    cost,
                    limits,
                    ends == null ? null : own,
                    members.stream().map(types::get).toList(),
                    members.stream().map(groups::get).toList(),
                    laterStage);
        }

        SettingRequest asOneList() {
            return lists.areSeveral()
                    ? new SettingRequest(
                            GradientGroups.of(lists.all, Collections.nCopies(lists.all.count(), 0)),
                            cost,
                            limits,
                            wanted,
                            types,
                            groups,
                            laterStage)
                    : this;
        }
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** Empty if the framework can form no plan within the limits. */
    public Optional<FrameworkSetting> settingFor(SettingRequest job) {
        return switch (this) {
            case DDP -> DdpSettings.ddp(job);
            case HCCL_INDEX -> IndexSettings.hcclByIndex(job);
            case HCCL_SIZE -> IndexSettings.hcclBySize(job);
            case MINDSPORE -> IndexSettings.mindSpore(job);
            case MEGATRON -> ElementSettings.megatron(job);
            case DEEPSPEED -> ElementSettings.deepSpeed(job);
            case HOROVOD -> HorovodSettings.setting(job.asOneList());
        };
    }
}
