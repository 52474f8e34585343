package dev.ridgeline.samples.answers;

import dev.ridgeline.samples.job.Communication;
import dev.ridgeline.samples.job.Gradient;
import dev.ridgeline.samples.schedule.Collective;
import dev.ridgeline.samples.schedule.Kernel;
import dev.ridgeline.samples.schedule.Phase;
import dev.ridgeline.samples.schedule.ReadyGradient;
import dev.ridgeline.samples.schedule.Span;
import dev.ridgeline.samples.schedule.Spans;
import dev.ridgeline.samples.schedule.Step;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The device work behind one row of the step table: one training step, or all of them if there are no markers. */
final class StepTimeTotals {
    private final int rank;
    private final @Nullable String name;
    private final long hostStartNs;
    private long bubbleNs;
    private final List<Span> kernels = new ArrayList<>();
    private final List<Span> forward = new ArrayList<>();
    private final List<Span> backward = new ArrayList<>();
    private final List<Span> optimizer = new ArrayList<>();
    private final List<Span> collectives = new ArrayList<>();
    private final List<GradientAnswer> gradients = new ArrayList<>();
    private final List<BucketAnswer> buckets = new ArrayList<>();

    StepTimeTotals(int rank, @Nullable String name, long hostStartNs) {
        this.rank = rank;
        this.name = name;
        this.hostStartNs = hostStartNs;
    }

    void add(Step step) {
        List<Span> backwardOfStep = kernelsOf(step, Phase.BACKWARD);
        kernels.addAll(step.kernelSpans());
        forward.addAll(kernelsOf(step, Phase.FORWARD));
        backward.addAll(backwardOfStep);
        optimizer.addAll(kernelsOf(step, Phase.OPTIMIZER));
        collectives.addAll(step.collectiveSpans());
        for (ReadyGradient ready : step.gradients()) {
            Gradient gradient = ready.gradient();
            gradients.add(new GradientAnswer(
                    ready.index(), ready.microBatch(), gradient.name(), gradient.bytes(), ready.readyNs()));
        }
        for (Collective collective : step.device().collectives()) {
            Span span = collective.span();
            bubbleNs += collective.route().kind() == Communication.RECEIVE ? span.durationNs() : 0;
            buckets.add(new BucketAnswer(
                    collective.payload().bytes(),
                    span.startNs(),
                    span.durationNs(),
                    collective.transitNs(),
                    collective.waitNs(),
                    Spans.sharedNs(List.of(span), backwardOfStep)));
        }
    }

    Span extent() {
        return Spans.hull(Spans.concat(kernels, collectives));
    }

    StepAnswer toAnswer(long gapNs) {
        Span extent = extent();
        long computingNs = Spans.coveredNs(kernels);
        long communicationNs = Spans.coveredNs(collectives);
        long overlappedNs = Spans.sharedNs(kernels, collectives);
        long backwardEndNs = Spans.hull(backward).endNs();
        return new StepAnswer(
                rank,
                name,
                computingNs,
                communicationNs,
                /* notOverlappedNs= */ communicationNs - overlappedNs,
                overlappedNs,
                /* freeNs= */ extent.durationNs() - Spans.coveredNs(Spans.concat(kernels, collectives)),
                /* stageNs= */ extent.durationNs() - bubbleNs,
                bubbleNs,
                /* preparingNs= */ extent.startNs() - hostStartNs,
                gapNs,
                /* fpBpNs= */ backwardEndNs - Spans.hull(forward).startNs(),
                /* forwardSpanNs= */ Spans.hull(forward).durationNs(),
                /* forwardBusyNs= */ Spans.coveredNs(forward),
                /* backwardSpanNs= */ Spans.hull(backward).durationNs(),
                /* backwardBusyNs= */ Spans.coveredNs(backward),
                /* optimizerBusyNs= */ Spans.coveredNs(optimizer),
                /* gradientCount= */ gradients.size(),
                /* gradientBytes= */ gradients.stream()
                        .mapToLong(GradientAnswer::bytes)
                        .sum(),
                /* gradientCommNs= */ communicationNs,
                /* hiddenNs= */ Spans.sharedNs(collectives, backward),
                /* tailNs= */ Math.max(0, Spans.hull(collectives).endNs() - backwardEndNs),
                /* bucketBytes= */ buckets.stream().map(BucketAnswer::bytes).toList(),
                List.copyOf(gradients),
                List.copyOf(buckets));
    }

    private static List<Span> kernelsOf(Step step, Phase phase) {
        return step.device().kernels().stream()
                .filter(kernel -> kernel.phase() == phase)
                .map(Kernel::span)
                .toList();
    }
}
