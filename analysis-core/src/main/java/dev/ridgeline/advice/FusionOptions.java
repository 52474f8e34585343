package dev.ridgeline.advice;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.fusion.BucketLimits;
import dev.ridgeline.fusion.CollectiveCost;
import dev.ridgeline.fusion.cluster.ClusterModel;
import dev.ridgeline.fusion.cluster.CollectiveOperation;
import dev.ridgeline.model.Note;
import dev.ridgeline.model.UserException;
import dev.ridgeline.result.Warning;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.WarningCode;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The user's options. What is null comes from the trace.
 *
 * @param cluster to ask what would be best on that one
 * @param current the split in use, for gradients whose source does not show it
 */
public record FusionOptions(
        BucketLimits limits,
        @Nullable Long alphaNs,
        @Nullable Double nsPerByte,
        @Nullable ClusterModel cluster,
        CollectiveOperation operation,
        @Nullable List<Integer> current) {
    public static final FusionOptions DEFAULT =
            new FusionOptions(BucketLimits.NONE, null, null, null, CollectiveOperation.ALLREDUCE, null);

    /** The cost to plan with: what was given, over the cluster's if one was described, over the trace's, over one server's. */
    CostFit costOver(@Nullable CostFit traced, List<Warning> warnings) {
        return choose(traced, warnings).beside(traced == null ? List.of() : traced.samples());
    }

    private CostFit choose(@Nullable CostFit traced, List<Warning> warnings) {
        if (alphaNs != null && nsPerByte != null) {
            return new CostFit(new CollectiveCost(alphaNs, nsPerByte), CostFit.Origin.GIVEN);
        }
        CostFit base = traced != null && cluster == null ? traced : modelled(warnings);
        if (alphaNs != null) {
            return new CostFit(
                    new CollectiveCost(alphaNs, base.nsPerByte()),
                    base.source() == CostFit.Origin.MODELLED ? base.source() : CostFit.Origin.GIVEN);
        }
        if (base.source() == CostFit.Origin.ASSUMED) {
            warnings.add(Note.of(WarningCode.COST_ASSUMED, "advice.cost_assumed", Message.duration(base.alphaNs())));
        }
        return nsPerByte == null
                ? base
                : new CostFit(
                        new CollectiveCost(base.alphaNs(), nsPerByte),
                        base.assumed() ? base.source() : CostFit.Origin.GIVEN);
    }

    private CostFit modelled(List<Warning> warnings) {
        ClusterModel shape = requireNonNullElse(cluster, ClusterModel.ONE_SERVER);
        warnings.add(Note.of(
                WarningCode.COST_MODELLED,
                "advice.cost_modelled",
                operation.name().toLowerCase(Locale.ROOT),
                shape.describe()));
        try {
            return new CostFit(shape.costOf(operation, 1), CostFit.Origin.MODELLED);
        } catch (IllegalArgumentException noFormula) {
            throw new UserException("advice.model_lacks", noFormula);
        }
    }
}
