package dev.ridgeline.advice;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.ridgeline.analysis.run.CaptureStep;
import dev.ridgeline.fusion.GradientGroups;
import dev.ridgeline.fusion.Gradients;
import dev.ridgeline.model.CommunicationGroup;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.Note;
import dev.ridgeline.model.Statistics;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.result.Warning;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.WarningCode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The observations of a run that share the most common layout, grouped by step and without warm-up. */
final class ObservedSteps {
    /** A leading step that takes this much longer than the later ones is warm-up. */
    private static final double WARM_UP = 1.5;

    final ObservedStep.Layout layout;
    final List<List<StepRow<ObservedStep>>> steps;

    /** @param all at least one */
    ObservedSteps(List<StepRow<ObservedStep>> all, List<Warning> warnings) {
        Map<List<Object>, List<StepRow<ObservedStep>>> byLayout =
                Lists.groupBy(all, row -> List.of(row.figures().layout(), String.valueOf(row.role())));
        // The later wins a tie: DDP's first step has other buckets than the rest.
        List<StepRow<ObservedStep>> chosen = byLayout.values().stream()
                .reduce((earlier, later) -> later.size() >= earlier.size() ? later : earlier)
                .orElseThrow();
        layout = chosen.get(0).figures().layout();
        if (chosen.size() < all.size()) {
            warnings.add(Note.of(
                    WarningCode.OTHER_LAYOUTS,
                    "advice.other_layouts",
                    Message.count(all.size() - chosen.size(), "rank_step"),
                    chosen.get(0).role() == null
                            ? ""
                            : Message.of("advice.of_role", chosen.get(0).role())));
        }
        Map<List<Object>, Integer> repeats = new HashMap<>();
        Map<List<Object>, List<StepRow<ObservedStep>>> byStep = new LinkedHashMap<>();
        for (StepRow<ObservedStep> row : chosen) {
            // A rank can have several captures with one step label, or none; they pair up in order.
            String step = String.valueOf(row.step());
            int repeat = repeats.merge(
                    List.of(step, String.valueOf(row.rank()), String.valueOf(row.device())), 1, Integer::sum);
            byStep.computeIfAbsent(List.of(step, repeat), unseen -> new ArrayList<>())
                    .add(row);
        }
        steps = withoutWarmUp(List.copyOf(byStep.values()), warnings);
    }

    boolean hasGradients() {
        return !layout.gradientBytes().isEmpty();
    }

    static boolean isLaterStage(StepRow<?> row) {
        return CommunicationGroup.stageOf(
                        row.rank(),
                        CaptureStep.of(row).member().open().manifest().groups())
                > 0;
    }

    ObservedStep first() {
        return steps.get(0).get(0).figures();
    }

    /** The median over the steps of the worst rank. */
    long typicalWorst(ToLongFunction<ObservedStep> figure) {
        return Statistics.median(steps.stream().mapToLong(ranks -> worst(ranks, figure)));
    }

    /** The median over all steps and ranks. */
    long typical(ToLongFunction<ObservedStep> figure) {
        return Statistics.median(
                steps.stream().flatMap(List::stream).map(StepRow::figures).mapToLong(figure));
    }

    /** Each step's length, as the mean of its ranks. */
    /** A single step has no neighbour to show its gap, and is as long as in every other view. */
    long[] stepNs() {
        return steps.stream()
                .mapToLong(ranks -> ranks.stream()
                                .mapToLong(rank -> steps.size() > 1
                                        ? rank.figures().stepNs()
                                        : rank.figures().onDeviceNs())
                                .sum()
                        / ranks.size())
                .toArray();
    }

    /** The typical tail without the time for which a rank waits for another's backward, as a replay has it. */
    long sharedTailNs() {
        return Statistics.median(steps.stream()
                .mapToLong(ranks ->
                        ranks.stream().allMatch(rank -> rank.figures().backward() != null)
                                ? worst(ranks, rank -> backwardEndNs(rank) + rank.tailNs())
                                        - worst(ranks, ObservedSteps::backwardEndNs)
                                : -worst(ranks, rank -> -rank.tailNs())));
    }

    FusionInput problem() {
        List<long[]> byStep = steps.stream().map(this::readyNs).toList();
        long[] typicalNs = new long[layout.gradientBytes().size()];
        Arrays.setAll(typicalNs, index -> Statistics.median(byStep.stream().mapToLong(step -> step[index])));
        List<String> kinds = IntStream.range(0, typicalNs.length)
                .mapToObj(index -> layout.types().get(index) + " "
                        + first().buckets().get(layout.bucketOf().get(index)).group())
                .toList();
        Gradients typical = new Gradients(layout.gradientBytes().toLongArray(), typicalNs);
        // Alternating types are lists of their own only where the recorded buckets show that the framework keeps them
        // apart.
        boolean mixed = IntStream.range(0, kinds.size())
                        .mapToObj(index -> List.of(layout.bucketOf().get(index), kinds.get(index)))
                        .distinct()
                        .count()
                > layout.bucketOf().stream().distinct().count();
        boolean deferred = layout.buckets() > 1
                && steps.stream()
                        .flatMap(List::stream)
                        .allMatch(row -> row.figures().isDeferred());
        return new FusionInput(
                GradientGroups.of(
                        typical, mixed && Gradients.alternate(kinds) ? Collections.nCopies(kinds.size(), "") : kinds),
                byStep,
                currentEnds(typical, deferred),
                deferred,
                layout.types(),
                Collections.nCopies(typicalNs.length, FusionInput.WORLD_GROUP),
                rounds(),
                isLaterStage(steps.get(0).get(0)));
    }

    /** How many bytes of gradients a byte of payload stands for: a reduce-scatter states one shard, and a bucket may be sent in another type. */
    double payloadScale() {
        long payloads = layout.payloads().stream().mapToLong(Long::longValue).sum();
        long sent = layout.bucketOf().stream().distinct().count() == layout.buckets()
                        || layout.bucketOf().isEmpty()
                        || first().isDeferred()
                ? payloads
                : layout.bucketOf().stream()
                        .distinct()
                        .mapToLong(layout.payloads().isEmpty() ? bucket -> 0 : layout.payloads()::get)
                        .sum();
        double scale = hasGradients() && sent > 0
                ? (double) layout.gradientBytes().longStream().sum() / (double) sent
                : 1;
        return scale > 1.5 || scale < 0.67 ? scale : 1;
    }

    /** Of the group that carries the most, since each group has a cost of its own. */
    List<CostFit.Sample> costSamples() {
        double scale = payloadScale();
        long[] bytes = new long[layout.buckets()];
        if (layout.payloads().isEmpty()) {
            IntStream.range(0, layout.gradientBytes().size())
                    .forEach(index -> bytes[layout.bucketOf().get(index)] +=
                            layout.gradientBytes().getLong(index));
        } else {
            Arrays.setAll(
                    bytes,
                    index -> Math.round(scale * (double) layout.payloads().get(index)));
        }
        List<Integer> ofMainGroup = IntStream.range(0, bytes.length)
                .filter(index -> bytes[index] > 0)
                .boxed()
                .collect(Collectors.groupingBy(
                        index -> String.valueOf(first().buckets().get(index).group()), TreeMap::new, toList()))
                .values()
                .stream()
                .max(Comparator.comparingLong(
                        group -> group.stream().mapToLong(index -> bytes[index]).sum()))
                .orElse(List.of());
        return steps.stream()
                .flatMap(ranks -> CostSamples.of(ofMainGroup.stream()
                                .map(index -> new CostSamples.Collective(
                                        bytes[index],
                                        ranks.stream()
                                                .map(rank ->
                                                        rank.figures().buckets().get(index))
                                                .toList()))
                                .toList())
                        .stream())
                .toList();
    }

    private Map<TimeSpan, FusionInput.Round> rounds() {
        Map<TimeSpan, FusionInput.Round> rounds = new HashMap<>();
        for (List<StepRow<ObservedStep>> ranks : steps) {
            FusionInput.Round round =
                    new FusionInput.Round(worst(ranks, ObservedSteps::backwardStartNs), readyNs(ranks));
            ranks.stream()
                    .flatMap(rank -> Stream.ofNullable(rank.figures().backward()))
                    .forEach(span -> rounds.put(span, round));
        }
        return rounds;
    }

    /** A collective waits for its slowest rank, so each gradient is as late as it is anywhere, counted from the last rank's start. */
    private long[] readyNs(List<StepRow<ObservedStep>> ranks) {
        long originNs = worst(ranks, ObservedSteps::backwardStartNs);
        long[] readyNs = new long[layout.gradientBytes().size()];
        Arrays.setAll(readyNs, index -> worst(ranks, rank -> backwardStartNs(rank) - originNs + rank.readyNs()[index]));
        return readyNs;
    }

    /** Collectives that are all issued after backward do not show their members, so their payloads place the cuts. */
    private List<Integer> currentEnds(Gradients gradients, boolean deferred) {
        SortedSet<Integer> ends = new TreeSet<>(IntStream.range(0, gradients.count())
                .boxed()
                .collect(Collectors.toMap(layout.bucketOf()::get, index -> index, Math::max))
                .values());
        if (deferred && ends.size() == 1) {
            double scale = payloadScale();
            long sent = 0;
            for (long payload : layout.payloads()) {
                sent += Math.round(scale * (double) payload);
                ends.add(Math.max(0, gradients.firstExceeding(0, sent) - 1));
            }
        }
        return List.copyOf(ends);
    }

    private static List<List<StepRow<ObservedStep>>> withoutWarmUp(
            List<List<StepRow<ObservedStep>>> steps, List<Warning> warnings) {
        long laterNs = Statistics.median(
                steps.stream().skip(steps.size() / 2).mapToLong(ranks -> worst(ranks, ObservedStep::lengthNs)));
        int dropped = (int) steps.stream()
                .limit(steps.size() / 2)
                .takeWhile(ranks -> (double) worst(ranks, ObservedStep::lengthNs) > WARM_UP * (double) laterNs)
                .count();
        if (dropped > 0) {
            warnings.add(Note.of(WarningCode.WARM_UP, "advice.warm_up", Message.count(dropped, "step")));
        }
        return steps.subList(dropped, steps.size());
    }

    private static long backwardStartNs(ObservedStep rank) {
        TimeSpan backward = rank.backward();
        return backward == null ? 0 : backward.startNs();
    }

    private static long backwardEndNs(ObservedStep rank) {
        return requireNonNull(rank.backward()).endNs();
    }

    private static long worst(List<StepRow<ObservedStep>> ranks, ToLongFunction<ObservedStep> figure) {
        return ranks.stream().map(StepRow::figures).mapToLong(figure).max().orElseThrow();
    }
}
