package dev.ridgeline.analysis.run;

import dev.ridgeline.analysis.capture.RoleSpan;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.result.StepRow;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All spans of one role, on all ranks. A nested role has a row of its own under its parent.
 *
 * @param share of the time from each capture's first role to its last, so what lies between captures does not count
 * @param slowest the longest span of the rank whose spans take longest on average
 */
public record RoleTotal(
        String run,
        String role,
        @Nullable String parent,
        boolean recognised,
        int count,
        int ranks,
        long totalNs,
        long maxNs,
        @Nullable Long deviceNs,
        double share,
        StepRow<RoleSpan> slowest) {
    public long meanNs() {
        return totalNs / count;
    }

    /** @param spans of one run; the totals come in order of first appearance */
    public static List<RoleTotal> of(List<StepRow<RoleSpan>> spans) {
        long wholeNs = spans.stream().collect(Collectors.groupingBy(StepRow::capture)).values().stream()
                .mapToLong(RoleTotal::lengthOf)
                .sum();
        return spans.stream()
                .sorted(Comparator.comparingLong(row -> row.figures().span().startNs()))
                .collect(Collectors.groupingBy(
                        row -> Arrays.asList(row.figures().role(), row.figures().parent()),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values()
                .stream()
                .map(rows -> of(rows, wholeNs))
                .toList();
    }

    private static RoleTotal of(List<StepRow<RoleSpan>> rows, long wholeNs) {
        LongSummaryStatistics lengths =
                rows.stream().mapToLong(RoleTotal::durationOf).summaryStatistics();
        Collection<List<StepRow<RoleSpan>>> byRank = Lists.groupBy(
                        rows, row -> CaptureStep.of(row).member().rankTitle())
                .values();
        List<StepRow<RoleSpan>> slowest = Collections.max(
                byRank,
                Comparator.comparingDouble(own ->
                        own.stream().mapToLong(RoleTotal::durationOf).average().orElseThrow()));
        RoleSpan first = rows.get(0).figures();
        return new RoleTotal(
                rows.get(0).run(),
                first.role(),
                first.parent(),
                first.recognised(),
                rows.size(),
                byRank.size(),
                lengths.getSum(),
                lengths.getMax(),
                rows.stream()
                        .flatMap(row -> Stream.ofNullable(row.figures().device()))
                        .map(TimeSpan::durationNs)
                        .reduce(Long::sum)
                        .orElse(null),
                (double) lengths.getSum() / (double) Math.max(1, wholeNs),
                Collections.max(slowest, Comparator.comparingLong(RoleTotal::durationOf)));
    }

    private static long lengthOf(List<StepRow<RoleSpan>> ofCapture) {
        boolean hasRoles = ofCapture.stream().anyMatch(row -> row.figures().recognised());
        TimeSpan dense = CaptureStep.of(ofCapture.get(0)).member().dense();
        return !hasRoles && dense != null
                ? dense.durationNs()
                : ofCapture.stream()
                        .map(StepRow::figures)
                        .filter(span -> span.recognised() || !hasRoles)
                        .map(RoleSpan::span)
                        .reduce(TimeSpan::spanning)
                        .orElseThrow()
                        .durationNs();
    }

    private static long durationOf(StepRow<RoleSpan> row) {
        return row.figures().span().durationNs();
    }
}
