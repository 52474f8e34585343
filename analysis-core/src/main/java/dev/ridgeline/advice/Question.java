package dev.ridgeline.advice;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.fusion.Cost;
import dev.ridgeline.fusion.Limits;
import dev.ridgeline.fusion.cluster.Cluster;
import dev.ridgeline.fusion.cluster.Operation;
import dev.ridgeline.model.Note;
import dev.ridgeline.model.Units;
import dev.ridgeline.result.RidgelineException;
import dev.ridgeline.result.Warning;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What the user has laid down. What is null comes from the trace.
 *
 * @param cluster to ask what would be best on that one
 * @param current the split in use, for gradients whose source does not show it
 */
public record Question(
        Limits limits,
        @Nullable Long alphaNs,
        @Nullable Double nsPerByte,
        @Nullable Cluster cluster,
        Operation operation,
        @Nullable List<Integer> current) {
    public static final Question OPEN = new Question(Limits.NONE, null, null, null, Operation.ALLREDUCE, null);

    /** The cost to plan with: what was given, over the cluster's if one was described, over the trace's, over one server's. */
    CostFit costOver(@Nullable CostFit traced, List<Warning> warnings) {
        return choose(traced, warnings).beside(traced == null ? List.of() : traced.samples());
    }

    private CostFit choose(@Nullable CostFit traced, List<Warning> warnings) {
        if (alphaNs != null && nsPerByte != null) {
            return new CostFit(new Cost(alphaNs, nsPerByte), CostFit.Origin.GIVEN);
        }
        CostFit base = traced != null && cluster == null ? traced : modelled(warnings);
        if (alphaNs != null) {
            return new CostFit(
                    new Cost(alphaNs, base.nsPerByte()),
                    base.source() == CostFit.Origin.MODELLED ? base.source() : CostFit.Origin.GIVEN);
        }
        if (base.source() == CostFit.Origin.ASSUMED) {
            warnings.add(Note.of(
                    "cost_assumed",
                    "The start-up cost of %s is assumed, because the collectives do not show it. "
                            + "Record at profiler_level Level1, with buckets of very different sizes.",
                    Units.duration(base.alphaNs())));
        }
        return nsPerByte == null
                ? base
                : new CostFit(
                        new Cost(base.alphaNs(), nsPerByte), base.assumed() ? base.source() : CostFit.Origin.GIVEN);
    }

    private CostFit modelled(List<Warning> warnings) {
        Cluster shape = requireNonNullElse(cluster, Cluster.ONE_SERVER);
        warnings.add(Note.of(
                "cost_modelled",
                "The cost is a model's, not a measurement: %s among %s. "
                        + "--servers, --devices and --topology describe another cluster; --alpha-ns and "
                        + "--ns-per-byte give the cost outright.",
                operation.name().toLowerCase(Locale.ROOT),
                shape.describe()));
        try {
            return new CostFit(shape.costOf(operation, 1), CostFit.Origin.MODELLED);
        } catch (IllegalArgumentException noFormula) {
            throw new RidgelineException(
                    "In the cluster model %s. Choose another algorithm.".formatted(noFormula.getMessage()), noFormula);
        }
    }
}
