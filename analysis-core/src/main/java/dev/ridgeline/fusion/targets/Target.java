package dev.ridgeline.fusion.targets;

import dev.ridgeline.fusion.Cost;
import dev.ridgeline.fusion.Gradients;
import dev.ridgeline.fusion.Limits;
import java.util.Locale;
import java.util.Optional;

/** The frameworks that a plan can be written for. */
public enum Target {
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
     * @param elementBytes the width of the type that is communicated
     */
    public record Job(Gradients gradients, Cost cost, Limits limits, int elementBytes, String group) {}

    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** Empty if the framework can form no plan within the limits. */
    public Optional<Setting> settingFor(Job job) {
        return switch (this) {
            case DDP -> CapSettings.ddp(job);
            case HCCL_INDEX -> IndexSettings.hcclByIndex(job);
            case HCCL_SIZE -> IndexSettings.hcclBySize(job);
            case MINDSPORE -> IndexSettings.mindSpore(job);
            case MEGATRON -> CapSettings.megatron(job);
            case DEEPSPEED -> CapSettings.deepSpeed(job);
            case HOROVOD -> Horovod.setting(job);
        };
    }
}
