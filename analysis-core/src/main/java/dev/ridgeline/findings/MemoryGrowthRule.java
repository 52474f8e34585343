package dev.ridgeline.findings;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.analysis.memory.SpanMemory;
import dev.ridgeline.analysis.run.CaptureStep;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.text.Message;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Allocated memory that rises from each step to the next. */
final class MemoryGrowthRule implements FindingRule {
    private static final String NAME = "memory_growth";
    private static final long LEAST_BYTES = 1 << 20;
    /** One rise can be the optimizer's state being made. */
    private static final int FEWEST_RISES = 2;
    /** Batches of varying size rise this often in a row only by rare chance. */
    private static final int RISES_BEYOND_CHANCE = 4;

    /** One rank's steps in one role. */
    private record Series(List<StepRow<SpanMemory>> steps, List<Long> rises) {
        static Series of(List<StepRow<SpanMemory>> steps) {
            return new Series(
                    steps,
                    steps.stream()
                            .flatMap(step -> Stream.ofNullable(step.figures().growthBytes()))
                            .sorted()
                            .toList());
        }

        /** The lower median, so that one large rise is no growth. Where the rises are uneven, the mean of what is left. */
        long perStepBytes() {
            return isSteady()
                    ? medianRise()
                    : leaks() ? leftBytes() / leftovers().size() : riseOfHalves() / (steps.size() / 2);
        }

        private long medianRise() {
            return rises.get((rises.size() - 1) / 2);
        }

        private boolean isSteady() {
            return rises.get(0) >= 0 && medianRise() >= LEAST_BYTES;
        }

        /** What each step never releases. The first can make the optimizer's state, and the next may release what the last leaves. */
        private List<Long> leftovers() {
            return followedInTheirCaptures(1).map(Series::unreleasedIn).toList();
        }

        private long leftBytes() {
            return leftovers().stream().mapToLong(Long::longValue).sum();
        }

        /** Blocks that only replace older ones do not raise the steps' ends. */
        private boolean leaks() {
            return leftovers().stream().filter(bytes -> bytes >= LEAST_BYTES).count() >= FEWEST_RISES
                    && 2 * (endOf(steps.size() - 2) - endOf(0)) >= leftBytes();
        }

        /** From the highest end in the first half to the lowest in the second. */
        private long riseOfHalves() {
            int half = steps.size() / 2;
            return IntStream.range(half, steps.size())
                            .mapToLong(this::endOf)
                            .min()
                            .orElseThrow()
                    - IntStream.range(0, half).mapToLong(this::endOf).max().orElseThrow();
        }

        private long endOf(int step) {
            return steps.get(step).figures().lastBytes();
        }

        private Stream<StepRow<SpanMemory>> followedInTheirCaptures(int first) {
            return IntStream.range(first, steps.size() - 1)
                    .filter(step ->
                            steps.get(step).capture().equals(steps.get(step + 1).capture()))
                    .mapToObj(steps::get);
        }

        private static long unreleasedIn(StepRow<SpanMemory> step) {
            return requireNonNullElse(step.figures().unreleasedBytes(), 0L);
        }

        boolean grows() {
            return isSteady()
                    || leaks()
                    || (riseOfHalves() >= LEAST_BYTES
                            && rises.stream()
                                            .filter(bytes -> bytes >= LEAST_BYTES)
                                            .count()
                                    >= FEWEST_RISES);
        }

        /** What the last step leaves may well be released in the next. */
        List<StepRow<SpanMemory>> withLeftovers() {
            return followedInTheirCaptures(0)
                    .filter(step -> 2 * unreleasedIn(step) >= perStepBytes())
                    .toList();
        }

        boolean isSure() {
            return leaks()
                    || (isSteady() && (withLeftovers().size() >= FEWEST_RISES || rises.size() >= RISES_BEYOND_CHANCE));
        }
    }

    @Override
    public List<Finding> evaluate(RunFacts facts) {
        MemoryFacts memory = facts.memory();
        if (memory.captures.isEmpty()) {
            return List.of();
        }
        Message record = Message.of("findings.growth.record");
        List<Series> all = Lists.groupBy(
                        memory.analysis.bySteps().rows().stream()
                                .filter(step -> step.figures().where().isOnHost())
                                .toList(),
                        step -> List.of(RunFacts.rankTitleOf(step), String.valueOf(step.role())))
                .values()
                .stream()
                .map(Series::of)
                .filter(series -> series.rises.size() >= FEWEST_RISES)
                .toList();
        if (all.isEmpty()) {
            return List.of(Finding.cannotTell(NAME, Message.of("findings.growth.unknown"), record));
        }
        Series worst = Collections.max(
                all,
                Comparator.comparing(Series::isSure)
                        .thenComparing(Series::grows)
                        .thenComparingLong(Series::perStepBytes));
        if (!worst.grows()) {
            return List.of(Finding.fine(NAME, "findings.growth.fine"));
        }
        return List.of(
                worst.isSure()
                        ? found(memory, worst)
                        : Finding.cannotTell(
                                NAME,
                                Message.of(
                                        "findings.growth.unsure",
                                        Message.bytes(worst.perStepBytes()),
                                        RunFacts.rankTitleOf(worst.steps.get(0))),
                                record));
    }

    private static Finding found(MemoryFacts memory, Series series) {
        SpanMemory first = series.steps.get(0).figures();
        StepRow<SpanMemory> last = series.steps.get(series.steps.size() - 1);
        List<Message> evidence = new ArrayList<>(List.of(Message.of(
                "findings.growth.ends",
                Message.count(series.steps.size(), "step"),
                Message.bytes(first.lastBytes()),
                Message.bytes(last.figures().lastBytes()))));
        CaptureStep<SpanMemory> shown = CaptureStep.of(series.withLeftovers().stream()
                .reduce((earlier, later) -> later)
                .orElse(last));
        TimeSpan span = shown.figures().where().span();
        if (!series.withLeftovers().isEmpty()) {
            evidence.add(Message.of("findings.growth.left", requireNonNullElse(shown.step(), "?")));
            evidence.addAll(MemoryFacts.describe(memory.holders(shown.member(), Long.MAX_VALUE - 1, span)));
        }
        return new Finding(
                        NAME,
                        Finding.Status.FOUND,
                        null,
                        Message.of(
                                "findings.growth.found",
                                shown.member().title(),
                                Message.bytes(series.perStepBytes()),
                                Message.bytes(1000 * series.perStepBytes())),
                        evidence,
                        Message.of("findings.growth.remedy"),
                        memory.placeOf(shown.member(), shown.step(), span))
                .freeing(series.perStepBytes());
    }
}
