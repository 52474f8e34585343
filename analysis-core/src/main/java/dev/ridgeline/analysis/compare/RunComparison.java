package dev.ridgeline.analysis.compare;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import dev.ridgeline.analysis.capture.StepSummary;
import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.Note;
import dev.ridgeline.model.RowReport;
import dev.ridgeline.model.UserException;
import dev.ridgeline.result.Report;
import dev.ridgeline.result.RidgelineException;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.result.Warning;
import dev.ridgeline.store.StoredRun.Member;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.WarningCode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares the medians of two runs, and says how the runs are unlike. */
public final class RunComparison {

    /** Less than this share of kernel time in types that the other run lacks is still the same model. */
    private static final double OTHER_KERNELS = 0.2;

    private static final Set<FigureComparison.Kind> IN_FIXED_ORDER = EnumSet.of(
            FigureComparison.Kind.STEP,
            FigureComparison.Kind.ROLE,
            FigureComparison.Kind.PHASE,
            FigureComparison.Kind.MEMORY);

    private RunComparison() {}

    /** @throws RidgelineException if the runs have no figure in common */
    public static Report<FigureComparison> of(RunAnalysis earlier, RunAnalysis later, Breakdown breakdown) {
        RunAnalysis wholeEarlier = requireWholeSteps(earlier);
        RunAnalysis wholeLater = requireWholeSteps(later);
        RunFigures before =
                new RunFigures(later.hasIncomparableSteps() ? narrowedLike(wholeEarlier, wholeLater) : wholeEarlier);
        RunFigures after =
                new RunFigures(earlier.hasIncomparableSteps() ? narrowedLike(wholeLater, wholeEarlier) : wholeLater);
        List<Warning> lacking = Lists.concat(before.collect(breakdown, after), after.collect(breakdown, before));
        Comparator<FigureComparison> order = comparing(row -> row.figure().kind());
        List<FigureComparison> rows = Stream.concat(before.samples.keySet().stream(), after.samples.keySet().stream())
                .distinct()
                .map(figure -> new FigureComparison(figure, before.sampleOf(figure), after.sampleOf(figure)))
                .sorted(order.thenComparingLong(row -> breakdown == Breakdown.ALL
                                && IN_FIXED_ORDER.contains(row.figure().kind())
                        ? 0
                        : -sizeOfChange(row)))
                .toList();
        if (rows.stream().allMatch(row -> row.difference() == null)) {
            throw breakdown == Breakdown.ALL
                    ? new UserException("compare.nothing_shared", earlier.name(), later.name())
                    : new UserException(
                            "compare.nothing_shared_by",
                            earlier.name(),
                            later.name(),
                            breakdown.name().toLowerCase(Locale.ROOT),
                            Message.sentences(lacking.stream()
                                    .map(warning -> Note.from(warning).text())
                                    .toArray()));
        }
        List<Message> unlike = differencesOf(before, after);
        return new RowReport<>(
                rows,
                Stream.of(
                                earlier.completenessWarnings(),
                                later.completenessWarnings(),
                                lacking,
                                unlike.isEmpty()
                                        ? List.<Warning>of()
                                        : List.<Warning>of(Note.of(
                                                WarningCode.RUNS_UNLIKE,
                                                "compare.unlike",
                                                earlier.name(),
                                                later.name(),
                                                unlike)))
                        .flatMap(List::stream)
                        .distinct()
                        .toList());
    }

    private static List<Message> differencesOf(RunFigures before, RunFigures after) {
        List<Message> unlike = new ArrayList<>();
        Map<String, Function<RunFigures, Object>> traits = new LinkedHashMap<>();
        traits.put(
                "compare.trait.ranks",
                side -> side.run.members().stream()
                        .map(Member::rankTitle)
                        .distinct()
                        .count());
        traits.put(
                "compare.trait.roles",
                side -> side.run.roles(false).rows().stream()
                        .map(row -> row.figures().role())
                        .distinct()
                        .sorted()
                        .toList()
                        .toString());
        traits.put(
                "compare.trait.gradient_bytes",
                side -> side.steps.stream()
                        .flatMap(row ->
                                Stream.ofNullable(row.figures().backward().gradientBytes()))
                        .reduce(Math::max)
                        .map(Message::verbatim)
                        .orElse(Message.word("unknown")));
        traits.put(
                "compare.trait.step_markers",
                side -> Message.word(side.steps.stream().anyMatch(row -> row.step() != null) ? "present" : "absent"));
        traits.forEach((name, trait) -> {
            if (!trait.apply(before).equals(trait.apply(after))) {
                unlike.add(Message.of("compare.against", Message.of(name), trait.apply(before), trait.apply(after)));
            }
        });
        if (Math.max(before.shareOutside(after), after.shareOutside(before)) > OTHER_KERNELS) {
            unlike.add(Message.of("compare.trait_kernel_types"));
        }
        return unlike;
    }

    private static RunAnalysis requireWholeSteps(RunAnalysis run) {
        RunAnalysis whole = run.comparable();
        if (whole.hasIncomparableSteps() && whole.members().isEmpty()) {
            throw new UserException("compare.nothing_whole", run.name());
        }
        return whole;
    }

    /** Ranks and steps differ among themselves, so what one run has had to leave out is left out of the other too. */
    private static RunAnalysis narrowedLike(RunAnalysis run, RunAnalysis other) {
        List<StepRow<StepSummary>> own = run.summaries().rows();
        List<StepRow<StepSummary>> others = other.summaries().rows();
        return run.narrowed(
                Set.of(), sharedValues(own, others, StepRow::rank), Set.of(), sharedValues(own, others, StepRow::step));
    }

    /** None, which keeps all, if some row has no such value. */
    private static <T> Set<T> sharedValues(
            List<StepRow<StepSummary>> own,
            List<StepRow<StepSummary>> others,
            Function<StepRow<StepSummary>, @Nullable T> value) {
        Set<T> ofOthers = others.stream()
                .flatMap(row -> Stream.ofNullable(value.apply(row)))
                .collect(Collectors.toSet());
        return own.stream().anyMatch(row -> value.apply(row) == null)
                ? Set.of()
                : own.stream()
                        .map(row -> requireNonNull(value.apply(row)))
                        .filter(ofOthers::contains)
                        .collect(Collectors.toSet());
    }

    /** A figure that one run lacks has changed by all of it. */
    private static long sizeOfChange(FigureComparison row) {
        return Math.abs((row.after() == null ? 0 : row.after().median())
                - (row.before() == null ? 0 : row.before().median()));
    }
}
