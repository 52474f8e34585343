package dev.ridgeline.ui.overview;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.analysis.capture.RoleSpan;
import dev.ridgeline.analysis.pipeline.PipelineWaits;
import dev.ridgeline.analysis.run.PhaseLatency;
import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.analysis.steps.InferredStep;
import dev.ridgeline.analysis.steps.StepFigures;
import dev.ridgeline.export.tables.RunSummaryTables;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.RowReport;
import dev.ridgeline.model.Statistics;
import dev.ridgeline.result.BackwardTimes;
import dev.ridgeline.result.Report;
import dev.ridgeline.result.RunCoverage;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.result.StepTimes;
import dev.ridgeline.result.Warning;
import dev.ridgeline.store.UserData;
import dev.ridgeline.text.Units;
import dev.ridgeline.ui.format.TextFitting;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.run.RunContents;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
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
 * @param isSummary whether saved tables stand in for ranks that are not here
 */
public record RunOverview(
        Report<StepRow<StepTimes>> steps,
        Report<StepRow<BackwardTimes>> backward,
        Report<StepRow<StepTimes>> comparableSteps,
        List<Warning> notes,
        RunCoverage coverage,
        RunContents contents,
        List<StepRow<RoleSpan>> roles,
        boolean isSummary) {
    /**
     * A headline figure: a median over all ranks and steps.
     *
     * @param view the name of the one that tells more
     */
    public record Figure(String title, @Nullable Long ns, String note, String view) {}

    public static RunOverview of(RunAnalysis analysis, UserData data) {
        RunCoverage coverage = analysis.coverage();
        return new RunOverview(
                PipelineWaits.stepsOf(analysis),
                analysis.comparable().backward(),
                analysis.comparable().steps(),
                analysis.backward().warnings(),
                coverage,
                RunContents.of(analysis, coverage),
                analysis.roles(false).rows(),
                RunSummaryTables.standsIn(analysis.run, data));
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
                only(steps, role),
                only(backward, role),
                only(comparableSteps, role),
                notes,
                coverage,
                contents,
                roles,
                isSummary);
    }

    /** The length of a call of each role, the longest first. */
    Map<String, Long> roleMediansNs() {
        Map<String, Long> medians = new LinkedHashMap<>();
        Lists.groupBy(
                        roles.stream()
                                .map(StepRow::figures)
                                .filter(call -> call.parent() == null)
                                .toList(),
                        RoleSpan::role)
                .entrySet()
                .stream()
                .map(role -> Map.entry(
                        role.getKey(),
                        Statistics.median(role.getValue().stream()
                                .mapToLong(call -> call.span().durationNs()))))
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .forEach(role -> medians.put(role.getKey(), role.getValue()));
        return medians;
    }

    private static <T> Report<StepRow<T>> only(Report<StepRow<T>> report, String role) {
        return new RowReport<>(
                report.rows().stream().filter(row -> role.equals(row.role())).toList(), report.warnings());
    }

    /** Those that this kind of run has, the most telling first. */
    public List<Figure> figures() {
        if (steps.rows().isEmpty()) {
            return roleMediansNs().entrySet().stream()
                    .map(role ->
                            new Figure(role.getKey(), role.getValue(), WindowText.get("overview.roleNote"), "ROLES"))
                    .toList();
        }
        List<Figure> figures = new ArrayList<>(PhaseLatency.ofRuns(steps.rows()).stream()
                .filter(phase -> phase.kind() != InferredStep.ITERATION)
                .map(phase -> new Figure(
                        WindowText.of(phase.kind()),
                        phase.medianNs(),
                        WindowText.get("overview.phaseNote", phase.count(), Units.roughDuration(phase.p99Ns())),
                        "TIMELINE"))
                .toList());
        if (figures.isEmpty()) {
            boolean isWhole = steps.rows().stream().allMatch(row -> row.step() == null && row.role() == null);
            figures.add(new Figure(
                    WindowText.get(isWhole ? "overview.whole" : "overview.step"),
                    median(comparableSteps, StepTimes::stepNs),
                    WindowText.get(isWhole ? "overview.wholeNote" : "overview.stepNote"),
                    "TIMELINE"));
        }
        figures.add(share("legend.compute", StepTimes::computingNs, "KERNELS"));
        if (contents.hasCollectives()) {
            figures.add(share("legend.exposedCommunication", StepTimes::notOverlappedNs, "COMMUNICATION"));
        }
        figures.add(share("legend.idle", StepFigures::idleNsOf, "IDLE"));
        Optional.ofNullable(median(backward, BackwardTimes::backwardSpanNs))
                .ifPresent(ns -> figures.add(new Figure(
                        WindowText.get("overview.backward"),
                        ns,
                        WindowText.get("overview.backwardNote"),
                        "GRADIENTS")));
        return figures;
    }

    /** The share is of all steps together, so that the three add up. */
    private Figure share(String key, ToLongFunction<StepTimes> part, String view) {
        ToLongFunction<ToLongFunction<StepTimes>> total = figure -> comparableSteps.rows().stream()
                .map(StepRow::figures)
                .mapToLong(figure)
                .sum();
        return new Figure(
                WindowText.get(key),
                median(comparableSteps, part::applyAsLong),
                WindowText.get(
                        "overview.share",
                        TextFitting.percent(total.applyAsLong(part), total.applyAsLong(StepTimes::stepNs))),
                view);
    }

    private static <T> @Nullable Long median(Report<StepRow<T>> report, Function<T, @Nullable Long> figure) {
        long[] known = report.rows().stream()
                .flatMap(row -> Stream.ofNullable(figure.apply(row.figures())))
                .mapToLong(Long::longValue)
                .toArray();
        return known.length == 0 ? null : Statistics.median(Arrays.stream(known));
    }
}
