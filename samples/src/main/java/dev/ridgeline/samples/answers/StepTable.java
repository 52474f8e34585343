package dev.ridgeline.samples.answers;

import dev.ridgeline.samples.schedule.HostOp;
import dev.ridgeline.samples.schedule.Span;
import dev.ridgeline.samples.schedule.Spans;
import dev.ridgeline.samples.schedule.Step;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns one rank's steps into rows. A row stays open until the next begins, which gives its gap. */
final class StepTable {
    private final int rank;
    private final boolean stepMarkers;
    private final List<StepAnswer> rows = new ArrayList<>();
    private @Nullable StepTimeTotals open;

    StepTable(int rank, boolean stepMarkers) {
        this.rank = rank;
        this.stepMarkers = stepMarkers;
    }

    void add(Step step) {
        StepTimeTotals previous = open;
        if (previous != null && !stepMarkers) {
            previous.add(step);
            return;
        }
        Span hostSpan =
                Spans.hull(step.hostOps(stepMarkers).stream().map(HostOp::span).toList());
        StepTimeTotals next =
                new StepTimeTotals(rank, stepMarkers ? Integer.toString(step.number()) : null, hostSpan.startNs());
        next.add(step);
        if (previous != null) {
            rows.add(previous.toAnswer(
                    Math.max(0, next.extent().startNs() - previous.extent().endNs())));
        }
        open = next;
    }

    List<StepAnswer> finish() {
        if (open != null) {
            rows.add(open.toAnswer(0));
            open = null;
        }
        return rows;
    }
}
