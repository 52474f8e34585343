package dev.ridgeline.whatif;

import dev.ridgeline.analysis.capture.StepSummary;
import dev.ridgeline.analysis.run.CaptureStep;
import dev.ridgeline.model.Lists;
import dev.ridgeline.result.StepRow;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Finds the rows of different ranks that are one step: the first of a role on each rank, then the second. Labels can be missing. */
final class SameSteps {
    private SameSteps() {}

    /** The places of each step's rows. */
    static List<List<Integer>> of(List<StepRow<StepSummary>> steps, Predicate<StepRow<StepSummary>> counts) {
        Map<List<Object>, Integer> repeats = new HashMap<>();
        return List.copyOf(Lists.groupBy(
                        IntStream.range(0, steps.size())
                                .filter(place -> counts.test(steps.get(place)))
                                .boxed()
                                .toList(),
                        place -> {
                            String role = String.valueOf(steps.get(place).role());
                            return List.of(
                                    role,
                                    repeats.merge(
                                            List.of(
                                                    CaptureStep.of(steps.get(place))
                                                            .member()
                                                            .rankTitle(),
                                                    role),
                                            1,
                                            Integer::sum));
                        })
                .values());
    }
}
