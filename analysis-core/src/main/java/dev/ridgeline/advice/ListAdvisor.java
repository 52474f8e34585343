package dev.ridgeline.advice;

import dev.ridgeline.fusion.Gradients;
import dev.ridgeline.fusion.Schedule;
import dev.ridgeline.model.GradientList;
import dev.ridgeline.model.Note;
import dev.ridgeline.model.Units;
import dev.ridgeline.result.RidgelineException;
import dev.ridgeline.result.Warning;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Advice for gradients that come from a list or a bank, with no trace to fit a cost to or to measure against. */
public final class ListAdvisor {
    private ListAdvisor() {}

    /** @param current the ends of the split in use; null if it is not known */
    public static Advice advise(GradientList list, @Nullable List<Integer> current, Question question) {
        int count = list.bytes().length;
        if (current != null
                && (current.get(0) < 0
                        || current.get(current.size() - 1) != count - 1
                        || !current.stream().distinct().sorted().toList().equals(current))) {
            throw new RidgelineException(
                    "--current must be the ascending indices of each bucket's last gradient, from 0 and ending with %d, but is %s."
                            .formatted(count - 1, current));
        }
        List<Warning> warnings = new ArrayList<>(list.notes());
        List<String> kinds = IntStream.range(0, count)
                .mapToObj(index -> list.types().get(index) + " " + list.groups().get(index))
                .toList();
        Gradients gradients = new Gradients(list.bytes(), list.readyNs()).ofKinds(kinds);
        if (Gradients.alternate(kinds)) {
            warnings.add(Note.of(
                    "interleaved_types",
                    "Data types or groups alternate, and this plan cuts at every change. "
                            + "Frameworks keep one bucket open for each, so plan each from a list of its own."));
        }
        Problem problem = new Problem(
                gradients,
                List.of(gradients),
                current,
                list.types(),
                list.groups().stream()
                        .filter(group -> !group.isEmpty())
                        .findFirst()
                        .orElse(Problem.WORLD_GROUP));
        Comparison comparison = new Comparison(problem, question.costOver(null, warnings), question.limits(), warnings);
        if (current == null) {
            return comparison.advice(
                    null,
                    "The best split has %s and a tail of %s. Give --current to see what it gains."
                            .formatted(
                                    Units.count(comparison.best.ends().size(), "bucket"),
                                    Units.duration(comparison.best.tailNs())),
                    null,
                    warnings);
        }
        Schedule replayed = comparison.replay(current);
        return comparison.advice(comparison.judge(replayed), comparison.explain(replayed), null, warnings);
    }
}
