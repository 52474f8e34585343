package dev.ridgeline.advice;

import dev.ridgeline.model.GradientList;
import dev.ridgeline.model.Units;
import dev.ridgeline.result.Warning;
import java.util.ArrayList;
import java.util.List;

/** Advice for gradients that come from a list or a bank, with no trace to fit a cost to or to measure against. */
public final class ListAdvisor {
    private ListAdvisor() {}

    public static Advice advise(GradientList list, Question question) {
        List<Warning> warnings = new ArrayList<>(list.notes());
        Problem problem = Problem.of(list, List.of(list.readyNs()), question.current());
        Comparison comparison = new Comparison(problem, question.costOver(null, warnings), question.limits(), warnings);
        if (question.current() == null) {
            return comparison.advice(
                    null,
                    "The best split has %s and a tail of %s. Give --current to see what it gains."
                            .formatted(
                                    Units.count(comparison.best.ends().size(), "bucket"),
                                    Units.duration(comparison.best.tailNs())),
                    null);
        }
        return comparison.advice(comparison.judge(), comparison.explain(), null);
    }
}
