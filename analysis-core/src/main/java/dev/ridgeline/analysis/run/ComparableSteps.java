package dev.ridgeline.analysis.run;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.analysis.capture.StepSummary;
import dev.ridgeline.model.Lazy;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.Note;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.WarningCode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/**
 * The one decision on which steps may enter a median, a comparison or a finding: those that are whole, on all ranks
 * that are compared. A rank that has no such step is left out, and then counts as not captured.
 */
final class ComparableSteps {
    private static final int NAMED = 4;

    /** The steps of one capture that have one label. */
    private record Step(StoredRun.Member member, Optional<String> label) {}

    final List<Note> notes = new ArrayList<>();
    private final Set<Step> leftOut = new HashSet<>();
    private final Set<StoredRun.Member> capturesLeftOut = new HashSet<>();

    /** @param all the run's captures, which show what a whole step has */
    ComparableSteps(
            String run,
            List<StoredRun.Member> chosen,
            List<StoredRun.Member> all,
            Function<StoredRun.Member, List<StepSummary>> stepsOf,
            Predicate<@Nullable String> isChosen) {
        Supplier<CutSteps> cuts = new Lazy<>(() -> {
            CutSteps examples = new CutSteps();
            all.forEach(member -> examples.addExamples(member, member.open(), stepsOf.apply(member)));
            return examples;
        });
        Supplier<Map<Optional<String>, StepSummary>> longestOfStep = new Lazy<>(() -> all.stream()
                .filter(member -> member.role() == null)
                .flatMap(member -> stepsOf.apply(member).stream())
                .filter(step -> step.counts() != null)
                .collect(Collectors.toMap(
                        step -> Optional.ofNullable(step.label()),
                        step -> step,
                        BinaryOperator.maxBy(Comparator.comparingLong(
                                step -> requireNonNull(step.counts()).kernels())))));
        Map<Optional<String>, Map<Message, Set<Step>>> numbered = new LinkedHashMap<>();
        Map<Message, List<Message>> cutRanks = new LinkedHashMap<>();
        for (StoredRun.Member member : chosen) {
            List<StepSummary> steps = stepsOf.apply(member);
            boolean mayBeCut = CutSteps.mayBeCut(member.open());
            List<Step> cut = IntStream.range(0, steps.size())
                    .filter(index -> isChosen.test(steps.get(index).label())
                            && (CutSteps.isStub(steps, index)
                                    || isTableCutShort(member, steps, index, longestOfStep)
                                    || (mayBeCut && !cuts.get().isWhole(member, steps, index))))
                    .mapToObj(index -> new Step(
                            member, Optional.ofNullable(steps.get(index).label())))
                    .toList();
            leftOut.addAll(cut);
            boolean noneWhole = cut.size()
                            == steps.stream()
                                    .map(StepSummary::label)
                                    .filter(isChosen)
                                    .count()
                    && (!cut.isEmpty() || member.partial());
            if (noneWhole) {
                capturesLeftOut.add(member);
            }
            if (noneWhole || !cut.isEmpty()) {
                cutRanks.computeIfAbsent(
                                noneWhole
                                        ? Message.EMPTY
                                        : labelsOf(cut.stream().map(Step::label)),
                                unseen -> new ArrayList<>())
                        .add(member.title());
            }
            for (StepSummary summary : steps) {
                Step step = new Step(member, Optional.ofNullable(summary.label()));
                if (isNumberedByTheJob(member, summary) && isChosen.test(summary.label()) && !leftOut.contains(step)) {
                    numbered.computeIfAbsent(CutSteps.roleOf(member, summary), unseen -> new LinkedHashMap<>())
                            .computeIfAbsent(member.rankTitle(), unseen -> new LinkedHashSet<>())
                            .add(step);
                }
            }
        }
        cutRanks.forEach((labels, ranks) -> notes.add(
                labels.isEmpty()
                        ? Note.of(WarningCode.STEPS_CUT, "analysis.no_whole_step", run, Message.firstOf(ranks, NAMED))
                        : Note.of(
                                WarningCode.STEPS_CUT,
                                "analysis.steps_cut",
                                run,
                                Message.firstOf(ranks, NAMED),
                                labels)));
        numbered.values().forEach(ranks -> keepSharedSteps(run, ranks));
        chosen.stream()
                .filter(member -> !leftOut.isEmpty() && hasNoStepLeft(member, stepsOf.apply(member), isChosen))
                .forEach(capturesLeftOut::add);
    }

    boolean keeps(StoredRun.Member member) {
        return !capturesLeftOut.contains(member);
    }

    boolean keeps(StoredRun.Member member, @Nullable String label) {
        return notes.isEmpty() || (keeps(member) && !leftOut.contains(new Step(member, Optional.ofNullable(label))));
    }

    /** Each rank numbers its inferred steps alone, and captures without a rank or a device may as well be one rank's. */
    private static boolean isNumberedByTheJob(StoredRun.Member member, StepSummary step) {
        return step.label() != null
                && step.id().inferred() == null
                && (member.rank() != null || member.device() != null);
    }

    /** The last step is set beside the one before it, or else beside the same step of another rank. */
    private static boolean isTableCutShort(
            StoredRun.Member member,
            List<StepSummary> steps,
            int index,
            Supplier<Map<Optional<String>, StepSummary>> longestOfStep) {
        StepSummary last = steps.get(steps.size() - 1);
        return index == steps.size() - 1
                && member.role() == null
                && CutSteps.hasOnlyKernels(last)
                && CutSteps.stopsShortOf(
                        last,
                        steps.size() > 2
                                ? steps.get(steps.size() - 2)
                                : longestOfStep.get().getOrDefault(Optional.ofNullable(last.label()), last));
    }

    private boolean hasNoStepLeft(
            StoredRun.Member member, List<StepSummary> steps, Predicate<@Nullable String> isChosen) {
        return !steps.isEmpty()
                && steps.stream().noneMatch(step -> isChosen.test(step.label()) && keeps(member, step.label()));
    }

    /** The ranks that are compared are those that have the step which most ranks have. */
    private void keepSharedSteps(String run, Map<Message, Set<Step>> ranks) {
        Map<Optional<String>, Set<Message>> ranksOfLabel = new LinkedHashMap<>();
        ranks.forEach((rank, steps) -> steps.forEach(step -> ranksOfLabel
                .computeIfAbsent(step.label, unseen -> new HashSet<>())
                .add(rank)));
        Set<Message> compared = Collections.max(ranksOfLabel.values(), Comparator.comparingInt(Set::size));
        List<Optional<String>> shared = ranksOfLabel.keySet().stream()
                .filter(label -> requireNonNull(ranksOfLabel.get(label)).containsAll(compared))
                .toList();
        if ((shared.size() == ranksOfLabel.size() && compared.size() == ranks.size())
                || countsDifferently(ranks, compared)) {
            return;
        }
        Set<Optional<String>> kept = Set.copyOf(shared);
        ranks.forEach((rank, steps) -> steps.stream()
                .filter(step -> !compared.contains(rank) || !kept.contains(step.label))
                .forEach(leftOut::add));
        List<Message> holdings = Lists.groupBy(
                        ranks.keySet(),
                        rank -> labelsOf(
                                requireNonNull(ranks.get(rank)).stream().map(Step::label)))
                .entrySet()
                .stream()
                .map(alike ->
                        Message.of("analysis.has_steps", Message.firstOf(alike.getValue(), NAMED), alike.getKey()))
                .toList();
        List<Message> outside =
                ranks.keySet().stream().filter(rank -> !compared.contains(rank)).toList();
        notes.add(Note.of(
                WarningCode.STEPS_DIFFER,
                "analysis.steps_differ",
                run,
                holdings.stream()
                        .limit(NAMED)
                        .reduce((one, other) -> Message.of("common.clauses", one, other))
                        .orElseThrow(),
                labelsOf(shared.stream()),
                outside.isEmpty() ? "" : Message.of("analysis.without_ranks", Message.firstOf(outside, NAMED))));
    }

    /** Ranks that share no step number though they ran at the same time have started counting at different moments. */
    private static boolean countsDifferently(Map<Message, Set<Step>> ranks, Set<Message> compared) {
        Function<Message, Optional<TimeSpan>> recorded = rank -> requireNonNull(ranks.get(rank)).stream()
                .map(Step::member)
                .distinct()
                .flatMap(member -> Stream.ofNullable(member.dense()).map(span -> span.shifted(member.clockOffsetNs())))
                .reduce(TimeSpan::spanning);
        Optional<TimeSpan> reference = recorded.apply(compared.iterator().next());
        return compared.size() < ranks.size()
                && reference.isPresent()
                && ranks.keySet().stream()
                        .map(recorded)
                        .allMatch(span -> span.filter(own -> 10 * own.overlapNs(reference.get())
                                        > 9 * own.spanning(reference.get()).durationNs())
                                .isPresent());
    }

    private static Message labelsOf(Stream<Optional<String>> labels) {
        List<String> distinct =
                labels.map(label -> label.orElse("-")).distinct().toList();
        return distinct.stream().allMatch(label -> NumberUtils.toInt(label, -1) >= 0)
                ? Message.ranges(Lists.distinctSorted(distinct, Integer::valueOf))
                : Message.firstOf(distinct, NAMED);
    }
}
