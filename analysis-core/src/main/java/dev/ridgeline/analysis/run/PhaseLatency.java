package dev.ridgeline.analysis.run;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.analysis.steps.InferredStep;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.Statistics;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.result.StepTimes;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The lengths of one rank's inferred steps of one kind. */
public record PhaseLatency(StepRow<?> example, InferredStep kind, int count, long medianNs, long p99Ns, long totalNs) {
    /** By rank, role and kind. */
    public static List<PhaseLatency> allOf(List<StepRow<StepTimes>> steps) {
        return groupedBy(
                steps, row -> List.of(row.run(), CaptureStep.of(row).member().rankTitle(), String.valueOf(row.role())));
    }

    /** Over all ranks. */
    public static List<PhaseLatency> ofRuns(List<StepRow<StepTimes>> steps) {
        return groupedBy(steps, StepRow::run);
    }

    private static List<PhaseLatency> groupedBy(
            List<StepRow<StepTimes>> steps, Function<StepRow<StepTimes>, Object> key) {
        Set<StepRow<StepTimes>> lastOfRequest = Collections.newSetFromMap(new IdentityHashMap<>());
        IntStream.range(1, steps.size())
                .filter(next -> CaptureStep.of(steps.get(next)).id().inferred() == InferredStep.PREFILL)
                .forEach(next -> lastOfRequest.add(steps.get(next - 1)));
        return Lists.groupBy(
                        steps.stream()
                                .filter(row -> CaptureStep.of(row).id().inferred() != null)
                                .toList(),
                        row -> List.of(key.apply(row), kindOf(row)))
                .values()
                .stream()
                .map(rows -> {
                    // The pause before a prefill is the wait for a request, and no part of the token before it.
                    long[] lengthsNs = rows.stream()
                            .mapToLong(row -> row.figures().stepNs()
                                    - (lastOfRequest.contains(row)
                                            ? requireNonNullElse(row.figures().gapNs(), 0L)
                                            : 0))
                            .sorted()
                            .toArray();
                    // By nearest rank, so that it is a length that occurred.
                    return new PhaseLatency(
                            rows.get(0),
                            kindOf(rows.get(0)),
                            rows.size(),
                            Statistics.median(LongStream.of(lengthsNs)),
                            lengthsNs[(int) ((99L * lengthsNs.length + 99) / 100) - 1],
                            LongStream.of(lengthsNs).sum());
                })
                .toList();
    }

    private static InferredStep kindOf(StepRow<?> row) {
        return requireNonNull(CaptureStep.of(row).id().inferred());
    }
}
