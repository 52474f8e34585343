package dev.ridgeline.export.report;

import dev.ridgeline.advice.Advice;
import dev.ridgeline.advice.NamedPlan;
import dev.ridgeline.analysis.CaptureStep;
import dev.ridgeline.analysis.RoleSpan;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.result.StepTimes;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The charts of a report. A large run shows its first lines. */
final class ReportCharts {
    private static final int MOST_LINES = 32;

    private ReportCharts() {}

    /** A line for each rank and role, with its mean step. */
    static Bars steps(List<StepRow<StepTimes>> rows) {
        return new Bars(rows.stream()
                .collect(Collectors.groupingBy(
                        row -> CaptureStep.of(row).member().who() + (row.role() == null ? "" : " " + row.role()),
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
                            + steps.stream().mapToLong(StepTimes::freeNs).sum() / steps.size();
                    return new Bars.Line(
                            entry.getKey(),
                            List.of(
                                    new Bars.Segment("computing", Bars.Paint.COMPUTE, 0, computedNs),
                                    new Bars.Segment(
                                            "exposed communication", Bars.Paint.EXPOSED, computedNs, exposedNs),
                                    new Bars.Segment("idle", Bars.Paint.IDLE, exposedNs, endNs)));
                })
                .toList());
    }

    static Bars roles(List<StepRow<RoleSpan>> rows) {
        List<String> names =
                rows.stream().map(row -> row.figures().role()).distinct().toList();
        List<Bars.Paint> paints = List.copyOf(EnumSet.range(Bars.Paint.SKY, Bars.Paint.LILAC));
        return new Bars(rows.stream()
                .filter(row -> row.figures().parent() == null)
                .collect(Collectors.groupingBy(
                        row -> CaptureStep.of(row).member().who(),
                        LinkedHashMap::new,
                        Collectors.mapping(StepRow::figures, Collectors.toList())))
                .entrySet()
                .stream()
                .limit(MOST_LINES)
                .map(entry -> new Bars.Line(
                        entry.getKey(),
                        entry.getValue().stream()
                                .map(span -> new Bars.Segment(
                                        span.role(),
                                        paints.get(names.indexOf(span.role()) % paints.size()),
                                        span.span().startNs(),
                                        span.span().endNs()))
                                .toList()))
                .toList());
    }

    static Bars splits(Advice advice) {
        long backwardNs = advice.solved().typical().lastReadyNs();
        List<Bars.Line> lines = new ArrayList<>(List.of(
                new Bars.Line("backward", List.of(new Bars.Segment("backward", Bars.Paint.COMPUTE, 0, backwardNs)))));
        Stream.of(NamedPlan.CURRENT, NamedPlan.RECOMMENDED)
                .flatMap(name -> advice.plan(name).stream())
                .forEach(plan -> lines.add(new Bars.Line(
                        plan.name(),
                        plan.schedule().slots().stream()
                                .flatMap(slot -> Stream.of(
                                        new Bars.Segment(
                                                "hidden communication",
                                                Bars.Paint.HIDDEN,
                                                slot.startNs(),
                                                Math.min(slot.endNs(), backwardNs)),
                                        new Bars.Segment(
                                                "exposed communication",
                                                Bars.Paint.EXPOSED,
                                                Math.max(slot.startNs(), backwardNs),
                                                slot.endNs())))
                                .filter(segment -> segment.startNs() < segment.endNs())
                                .toList())));
        return new Bars(lines);
    }
}
