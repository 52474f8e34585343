package dev.ridgeline.whatif;

import dev.ridgeline.advice.NamedPlan;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.Missing;
import dev.ridgeline.result.Verdict;
import dev.ridgeline.whatif.graph.Category;
import dev.ridgeline.whatif.graph.Nodes;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The changes that are always worth asking about, and what the best of them give together. */
public final class StandardScenarios {
    public static final String TOGETHER = "together";
    private static final int KERNEL_TYPES = 3;
    private static final int MOST_COMBINED = 3;

    /** A change must add this share of the step to be combined. */
    private static final double WORTH_ADDING = 0.01;

    private StandardScenarios() {}

    /** The step as recorded, and then the largest gain first. */
    public static List<Prediction> of(WhatIf model) {
        Map<String, Change> changes = new LinkedHashMap<>();
        Set<Category> present = IntStream.range(0, model.graph.nodes.size())
                .filter(node -> model.graph.nodes.durationNs(node) > 0)
                .mapToObj(model.graph.nodes::category)
                .collect(Collectors.toSet());
        Map.of(
                        Change.Removal.NO_HOST,
                        present.contains(Category.HOST),
                        Change.Removal.NO_LOADER,
                        present.contains(Category.DATA_LOADER),
                        Change.Removal.NO_STRAGGLER,
                        model.graph.captures.size() > 1 || present.contains(Category.MISSING_RANKS))
                .entrySet()
                .stream()
                .filter(Map.Entry::getValue)
                .map(Map.Entry::getKey)
                .sorted()
                .forEach(removal -> changes.put(removal.word(), Change.of(removal)));
        if (present.contains(Category.TRANSFER)) {
            changes.put("faster_links", Change.ofLinkSpeed(2));
        }
        bestSplit(model).ifPresent(split -> changes.put("best_split", split));
        busiestKernels(model)
                .forEach(type -> changes.put("faster:" + type, Change.of(new Change.Scaling(type, 0.5, Set.of()))));
        List<Prediction> single = changes.entrySet().stream()
                .map(change -> model.predict(change.getKey(), change.getValue()))
                .toList();
        return Lists.concat(
                List.of(model.predict(Prediction.AS_RECORDED, Change.NONE)),
                Stream.concat(
                                single.stream(),
                                together(
                                                model,
                                                single.stream()
                                                        .map(Prediction::change)
                                                        .toList(),
                                                Prediction::gainNs)
                                        .stream()
                                        .map(Combination::prediction))
                        .sorted(Comparator.comparingLong(each -> -each.gainNs()))
                        .toList());
    }

    /** @param places of its changes among those offered */
    public record Combination(List<Integer> places, Prediction prediction) {}

    /** Each next change is the one that adds most, since one can gain only once another is made. Empty if no two add up. */
    public static Optional<Combination> together(
            WhatIf model, List<Change> changes, ToLongFunction<Prediction> gainNs) {
        Combination best = new Combination(List.of(), model.predict(TOGETHER, Change.NONE));
        for (int round = 0; round < MOST_COMBINED; round++) {
            Combination before = best;
            best = IntStream.range(0, changes.size())
                    .filter(place -> !before.places.contains(place))
                    .mapToObj(place -> new Combination(
                            Lists.concat(before.places, List.of(place)),
                            model.predict(TOGETHER, before.prediction.change().and(changes.get(place)))))
                    .max(Comparator.comparingLong(each -> gainNs.applyAsLong(each.prediction)))
                    .filter(more ->
                            (double) (gainNs.applyAsLong(more.prediction) - gainNs.applyAsLong(before.prediction))
                                    >= WORTH_ADDING * (double) more.prediction.replayedNs())
                    .orElse(before);
            if (best.places.size() == round) {
                break;
            }
        }
        return Optional.of(best).filter(found -> found.places.size() > 1);
    }

    /** The fusion advice's, if it improves. */
    public static Optional<Change> bestSplit(WhatIf model) {
        return !model.canResplit() || model.advice().verdict() != Verdict.IMPROVES
                ? Optional.empty()
                : model.advice()
                        .plan(NamedPlan.RECOMMENDED)
                        .map(NamedPlan::ends)
                        .filter(ends -> model.graph.gradients.stream()
                                .anyMatch(rank -> rank.bytes().length == Collections.max(ends) + 1))
                        .map(ends -> Change.ofSplit(List.of(), ends));
    }

    /** By their time in the graph. A kernel of no known type goes by its name. */
    public static List<String> busiestKernels(WhatIf model) {
        Nodes nodes = model.graph.nodes;
        Map<Long, Long> ofId = new HashMap<>();
        IntStream.range(0, nodes.size())
                .filter(node -> nodes.category(node) == Category.COMPUTING)
                .forEach(node -> ofId.merge(
                        (long) nodes.capture(node) << 32
                                | (nodes.type(node) != Missing.INDEX
                                        ? nodes.type(node)
                                        : model.timelines
                                                .get()
                                                .get(nodes.capture(node))
                                                .nameIdOf(nodes.slice(node))),
                        nodes.durationNs(node),
                        Long::sum));
        Map<String, Long> ofName = new TreeMap<>();
        ofId.forEach((id, ns) ->
                ofName.merge(model.timelines.get().get((int) (id >>> 32)).name(id.intValue()), ns, Long::sum));
        return ofName.entrySet().stream()
                .sorted(Comparator.comparingLong(name -> -name.getValue()))
                .limit(KERNEL_TYPES)
                .map(Map.Entry::getKey)
                .toList();
    }
}
