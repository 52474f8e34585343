package dev.ridgeline.whatif;

import dev.ridgeline.analysis.capture.StepSummary;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.replay.Replay;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.whatif.graph.Category;
import dev.ridgeline.whatif.graph.JobGraph;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The chain of work, across ranks, that decides how long one step takes. Its pieces add up to the step.
 *
 * @param step on the rank whose step is of the middle length
 */
public record CriticalPath(StepRow<StepSummary> step, long stepNs, List<Piece> pieces) {
    /**
     * @param span from the run's origin
     * @param slice null for the host's work between tasks, and for delays
     */
    public record Piece(
            StoredRun.Member member,
            Category category,
            TimeSpan span,
            @Nullable Integer slice) {}

    /** The time of one category. */
    public record Part(CriticalPath path, Category category, long criticalNs) {}

    /** One for each step of the chosen ranks. */
    public static List<CriticalPath> allOf(WhatIf model) {
        return stepsOf(model).stream().map(step -> of(model, step)).toList();
    }

    /** That of the step of middle length. */
    public static CriticalPath typicalOf(WhatIf model) {
        return of(model, typicalStepOf(model));
    }

    static int typicalStepOf(WhatIf model) {
        List<Integer> steps = stepsOf(model).stream()
                .sorted(Comparator.comparingLong(model.recorded.bounds()::lengthNs))
                .toList();
        return steps.get(steps.size() / 2);
    }

    /** Of each step, its place among the graph's on the rank where it is of the middle length. */
    private static List<Integer> stepsOf(WhatIf model) {

        StepBounds bounds = model.recorded.bounds();
        return SameSteps.of(model.graph.steps, model.isChosen).stream()
                .map(ranks -> ranks.stream()
                        .sorted(Comparator.comparingLong(bounds::lengthNs))
                        .toList()
                        .get(ranks.size() / 2))
                .toList();
    }

    /** The largest first. */
    public List<Part> parts() {
        return Lists.groupBy(pieces, Piece::category).entrySet().stream()
                .map(category -> new Part(
                        this,
                        category.getKey(),
                        category.getValue().stream()
                                .mapToLong(piece -> piece.span.durationNs())
                                .sum()))
                .sorted(Comparator.comparingLong(part -> -part.criticalNs))
                .toList();
    }

    static CriticalPath of(WhatIf model, int step) {
        JobGraph graph = model.graph;
        StepBounds bounds = model.recorded.bounds();
        Replay replay = model.recorded.replay();
        int last = bounds.endNodes[step];
        long reachedNs = Math.min(bounds.endsNs[step], replay.endsNs[last]);
        List<Piece> backwards = new ArrayList<>();
        if (reachedNs < bounds.endsNs[step]) {
            // The gap before a step that is not replayed.
            backwards.add(new Piece(
                    graph.captureOf(last),
                    Category.UNKNOWN,
                    new TimeSpan(reachedNs, bounds.endsNs[step]).shifted(graph.startNs),
                    null));
        }
        replay.walkPathBack(last, bounds.startsNs[step], reachedNs, (node, isLag, startNs, endNs) -> {
            Piece piece = new Piece(
                    graph.captureOf(node),
                    isLag ? Category.TASK_START : graph.nodes.category(node),
                    new TimeSpan(startNs, endNs).shifted(graph.startNs),
                    isLag || graph.nodes.slice(node) == Missing.INDEX ? null : graph.nodes.slice(node));
            Piece later = backwards.isEmpty() ? null : backwards.get(backwards.size() - 1);
            if (later != null
                    && later.member.equals(piece.member)
                    && later.category == piece.category
                    && Objects.equals(later.slice, piece.slice)) {
                backwards.set(
                        backwards.size() - 1,
                        new Piece(piece.member, piece.category, piece.span.spanning(later.span), piece.slice));
            } else {
                backwards.add(piece);
            }
        });
        Collections.reverse(backwards);
        return new CriticalPath(graph.steps.get(step), bounds.lengthNs(step), backwards);
    }
}
