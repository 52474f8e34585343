package dev.ridgeline.analysis.run;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.analysis.steps.InferredStep;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.Statistics;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.result.StepTimes;
import java.util.List;
import java.util.function.Function;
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
        return Lists.groupBy(
                        steps.stream()
                                .filter(row -> CaptureStep.of(row).id().inferred() != null)
                                .toList(),
                        row -> List.of(key.apply(row), kindOf(row)))
                .values()
                .stream()
                .map(rows -> {
                    long[] lengthsNs = rows.stream()
                            .mapToLong(row -> row.figures().stepNs())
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
