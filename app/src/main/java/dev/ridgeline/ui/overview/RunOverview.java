package dev.ridgeline.ui.overview;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.analysis.pipeline.PipelineWaits;
import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.analysis.steps.StepFigures;
import dev.ridgeline.model.RowReport;
import dev.ridgeline.model.Statistics;
import dev.ridgeline.result.BackwardTimes;
import dev.ridgeline.result.Report;
import dev.ridgeline.result.RunCoverage;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.result.StepTimes;
import dev.ridgeline.result.Warning;
import dev.ridgeline.ui.format.TextFitting;
import dev.ridgeline.ui.format.WindowText;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the overview says about a run. It is made from saved results, so it opens no timeline. Medians are of the comparable steps.
 *
 * @param notes what was skipped, repaired or missing, also in the captures that are left out
 */
public record RunOverview(
        Report<StepRow<StepTimes>> steps,
        Report<StepRow<BackwardTimes>> backward,
        Report<StepRow<StepTimes>> comparableSteps,
        List<Warning> notes,
        RunCoverage coverage,
        boolean synthetic) {
    /** A headline figure: a median over all ranks and steps. */
    public record Figure(String key, @Nullable Long ns, String note) {}

    public static RunOverview of(RunAnalysis analysis) {
        return new RunOverview(
                PipelineWaits.stepsOf(analysis),
                analysis.comparable().backward(),
                analysis.comparable().steps(),
                analysis.backward().warnings(),
                analysis.coverage(),
                analysis.members().stream()
                        .limit(1)
                        .anyMatch(member -> member.open().manifest().synthetic()));
    }

    /** Of several roles, the one that takes longest: a median over all would describe none. */
    Optional<String> mainRole() {
        Map<String, Long> totalsNs = steps.rows().stream()
                .filter(row -> row.role() != null)
                .collect(Collectors.groupingBy(
                        row -> requireNonNull(row.role()),
                        Collectors.summingLong(row -> row.figures().stepNs())));
        return totalsNs.entrySet().stream()
                .filter(entry -> totalsNs.size() > 1)
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey);
    }

    RunOverview ofRole(String role) {
        return new RunOverview(
                only(steps, role), only(backward, role), only(comparableSteps, role), notes, coverage, synthetic);
    }

    private static <T> Report<StepRow<T>> only(Report<StepRow<T>> report, String role) {
        return new RowReport<>(
                report.rows().stream().filter(row -> role.equals(row.role())).toList(), report.warnings());
    }

    public List<Figure> figures() {
        Long stepNs = median(comparableSteps, StepTimes::stepNs);
        return List.of(
                new Figure("overview.step", stepNs, WindowText.get("overview.stepNote")),
                share("legend.compute", StepTimes::computingNs),
                share("legend.exposedCommunication", StepTimes::notOverlappedNs),
                share("legend.idle", StepFigures::idleNsOf),
                new Figure(
                        "overview.backward",
                        median(backward, BackwardTimes::backwardSpanNs),
                        WindowText.get("overview.backwardNote")),
                new Figure(
                        "overview.tail", median(backward, BackwardTimes::tailNs), WindowText.get("overview.tailNote")));
    }

    /** The share is of all steps together, so that the three add up. */
    private Figure share(String key, ToLongFunction<StepTimes> part) {
        ToLongFunction<ToLongFunction<StepTimes>> total = figure -> comparableSteps.rows().stream()
                .map(StepRow::figures)
                .mapToLong(figure)
                .sum();
        return new Figure(
                key,
                median(comparableSteps, part::applyAsLong),
                WindowText.get(
                        "overview.share",
                        TextFitting.percent(total.applyAsLong(part), total.applyAsLong(StepTimes::stepNs))));
    }

    private static <T> @Nullable Long median(Report<StepRow<T>> report, Function<T, @Nullable Long> figure) {
        long[] known = report.rows().stream()
                .flatMap(row -> Stream.ofNullable(figure.apply(row.figures())))
                .mapToLong(Long::longValue)
                .toArray();
        return known.length == 0 ? null : Statistics.median(Arrays.stream(known));
    }
}
