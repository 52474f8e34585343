package dev.ridgeline.advice;

import dev.ridgeline.model.GradientList;
import dev.ridgeline.result.Warning;
import dev.ridgeline.text.Message;
import java.util.ArrayList;
import java.util.List;

/** Advice for gradients that come from a list or a bank, with no trace to fit a cost to or to measure against. */
public final class GradientListAdvisor {
    private GradientListAdvisor() {}

    public static FusionResult advise(GradientList list, FusionOptions options) {
        List<Warning> warnings = new ArrayList<>(list.notes());
        FusionInput input = FusionInput.of(list, List.of(list.readyNs()), options.current());
        PlanComparison comparison =
                new PlanComparison(input, options.costOver(null, warnings), null, options.limits(), warnings);
        if (options.current() == null) {
            return comparison.advice(
                    null,
                    Message.of(
                            "advice.best_only",
                            Message.count(comparison.best.ends().size(), "bucket"),
                            Message.duration(comparison.best.tailNs())));
        }
        GainVerdict gain = comparison.judge();
        return comparison.advice(gain.verdict(), gain.explain());
    }
}
