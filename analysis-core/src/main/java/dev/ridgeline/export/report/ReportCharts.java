package dev.ridgeline.export.report;

import dev.ridgeline.advice.FusionResult;
import dev.ridgeline.advice.NamedPlan;
import dev.ridgeline.analysis.capture.RoleSpan;
import dev.ridgeline.analysis.run.CaptureStep;
import dev.ridgeline.analysis.steps.StepFigures;
import dev.ridgeline.export.report.BarChart.Paint;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.result.StepTimes;
import dev.ridgeline.text.Language;
import dev.ridgeline.text.Message;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The charts of a report. A large run shows its first lines. */
final class ReportCharts {
    private static final int MOST_LINES = 32;

    private final Language language;

    ReportCharts(Language language) {
        this.language = language;
    }

    /** A line for each rank and role, with its mean step. */
    BarChart steps(List<StepRow<StepTimes>> rows) {
        return new BarChart(rows.stream()
                .collect(Collectors.groupingBy(
                        row -> CaptureStep.of(row).member().rankTitle().in(language)
                                + (row.role() == null ? "" : " " + row.role()),
                        LinkedHashMap::new,
                        Collectors.mapping(StepRow::figures, Collectors.toList())))
                .entrySet()
                .stream()
                .limit(MOST_LINES)
                .map(entry -> {
                    List<StepTimes> steps = entry.getValue();
                    long computedNs =
                            steps.stream().mapToLong(StepTimes::computingNs).sum() / steps.size();
                    long exposedNs = computedNs
                            + steps.stream()
                                            .mapToLong(StepTimes::notOverlappedNs)
                                            .sum()
                                    / steps.size();
                    long endNs = exposedNs
                            + steps.stream().mapToLong(StepFigures::idleNsOf).sum() / steps.size();
                    return new BarChart.Line(
                            entry.getKey(),
                            List.of(
                                    new BarChart.Segment(word("computing"), Paint.COMPUTE, 0, computedNs),
                                    new BarChart.Segment(
                                            word("exposed_communication"), Paint.EXPOSED, computedNs, exposedNs),
                                    new BarChart.Segment(word("idle"), Paint.IDLE, exposedNs, endNs)));
                })
                .toList());
    }

    BarChart roles(List<StepRow<RoleSpan>> rows) {
        List<String> names =
                rows.stream().map(row -> row.figures().role()).distinct().toList();
        List<Paint> paints = List.copyOf(EnumSet.range(Paint.SKY, Paint.LILAC));
        return new BarChart(rows.stream()
                .filter(row -> row.figures().parent() == null)
                .collect(Collectors.groupingBy(
                        row -> CaptureStep.of(row).member().rankTitle().in(language),
                        LinkedHashMap::new,
                        Collectors.mapping(StepRow::figures, Collectors.toList())))
                .entrySet()
                .stream()
                .limit(MOST_LINES)
                .map(entry -> new BarChart.Line(
                        entry.getKey(),
                        entry.getValue().stream()
                                .map(span -> new BarChart.Segment(
                                        span.role(),
                                        paints.get(names.indexOf(span.role()) % paints.size()),
                                        span.span().startNs(),
                                        span.span().endNs()))
                                .toList()))
                .toList());
    }

    BarChart splits(FusionResult advice) {
        long backwardNs = advice.solved().typical().lastReadyNs();
        List<BarChart.Line> lines = new ArrayList<>(List.of(new BarChart.Line(
                word("backward"), List.of(new BarChart.Segment(word("backward"), Paint.COMPUTE, 0, backwardNs)))));
        Stream.of(NamedPlan.CURRENT, NamedPlan.RECOMMENDED)
                .flatMap(name -> advice.plan(name).stream())
                .forEach(plan -> lines.add(new BarChart.Line(
                        word(plan.name()),
                        plan.schedule().slots().stream()
                                .flatMap(slot -> Stream.of(
                                        new BarChart.Segment(
                                                word("hidden_communication"),
                                                Paint.HIDDEN,
                                                slot.startNs(),
                                                Math.min(slot.endNs(), backwardNs)),
                                        new BarChart.Segment(
                                                word("exposed_communication"),
                                                Paint.EXPOSED,
                                                Math.max(slot.startNs(), backwardNs),
                                                slot.endNs())))
                                .filter(segment -> segment.startNs() < segment.endNs())
                                .toList())));
        return new BarChart(lines);
    }

    private String word(String code) {
        return Message.word(code).in(language);
    }
}
