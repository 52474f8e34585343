package dev.ridgeline.whatif;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.analysis.capture.StepSummary;
import dev.ridgeline.replay.Replay;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.whatif.graph.JobGraph;
import java.util.Arrays;

/** Where each of a graph's steps begins and ends in one replay, by the step table's own rule. */
final class StepBounds {
    final long[] startsNs;
    final long[] endsNs;

    /** The task that ends a step: the next one's first, or its own last. */
    final int[] endNodes;

    StepBounds(JobGraph job, Replay replay) {
        int count = job.steps.size();
        int[] firstNodes = new int[count];
        startsNs = new long[count];
        endsNs = new long[count];
        endNodes = new int[count];
        Arrays.fill(startsNs, Long.MAX_VALUE);
        Arrays.fill(endsNs, Long.MIN_VALUE);
        job.nodes.boundsOfSteps().forEach(node -> {
            int step = job.nodes.step(node);
            if (replay.startsNs[node] < startsNs[step]) {
                startsNs[step] = replay.startsNs[node];
                firstNodes[step] = node;
            }
            if (replay.endsNs[node] >= endsNs[step]) {
                endsNs[step] = replay.endsNs[node];
                endNodes[step] = node;
            }
        });
        for (int step = 0; step < count; step++) {
            if (step + 1 == count || !leadsTo(job.steps.get(step), job.steps.get(step + 1))) {
                endsNs[step] += requireNonNullElse(
                        TypicalStep.timesOf(job.steps.get(step)).gapNs(), 0L);
            } else if (startsNs[step + 1] > endsNs[step]) {
                endsNs[step] = startsNs[step + 1];
                endNodes[step] = firstNodes[step + 1];
            }
        }
    }

    long lengthNs(int step) {
        return endsNs[step] - startsNs[step];
    }

    /** Whether the gap between the two was recorded. */
    private static boolean leadsTo(StepRow<StepSummary> step, StepRow<StepSummary> next) {
        Long gapNs = TypicalStep.timesOf(step).gapNs();
        return gapNs != null
                && step.capture().equals(next.capture())
                && requireNonNull(next.figures().onDevice()).startNs()
                        <= requireNonNull(step.figures().onDevice()).endNs() + gapNs;
    }
}
