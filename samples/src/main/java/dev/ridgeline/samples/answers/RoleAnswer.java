package dev.ridgeline.samples.answers;

import dev.ridgeline.samples.schedule.Collective;
import dev.ridgeline.samples.schedule.Kernel;
import dev.ridgeline.samples.schedule.MstxEvent;
import dev.ridgeline.samples.schedule.Phase;
import dev.ridgeline.samples.schedule.Span;
import dev.ridgeline.samples.schedule.Spans;
import dev.ridgeline.samples.schedule.Step;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One call of a role on one rank.
 *
 * @param name of its range
 * @param backwardSpanNs null, like {@code hiddenNs}, for a role that only runs forward
 */
public record RoleAnswer(
        int rank,
        String name,
        long startNs,
        long hostNs,
        long deviceSpanNs,
        long computingNs,
        long notOverlappedNs,
        long freeNs,
        @Nullable Long backwardSpanNs,
        @Nullable Long hiddenNs,
        int kernels,
        int forwardBatches) {
    public static RoleAnswer of(int rank, MstxEvent range, Step step, int forwardBatches) {
        List<Kernel> kernels = step.device().kernels().stream()
                .filter(kernel -> range.span().contains(kernel.launch().opStartNs()))
                .toList();
        List<Span> computing = kernels.stream().map(Kernel::span).toList();
        List<Span> backward = kernels.stream()
                .filter(kernel -> kernel.phase() == Phase.BACKWARD)
                .map(Kernel::span)
                .toList();
        List<Span> collectives = step.device().collectives().stream()
                .filter(each -> range.span().contains(each.launch().opStartNs()))
                .map(Collective::span)
                .toList();
        List<Span> work = Spans.concat(computing, collectives);
        return new RoleAnswer(
                rank,
                range.message(),
                range.span().startNs(),
                range.span().durationNs(),
                Spans.hull(work).durationNs(),
                Spans.coveredNs(computing),
                Spans.coveredNs(collectives) - Spans.sharedNs(computing, collectives),
                Spans.hull(work).durationNs() - Spans.coveredNs(work),
                backward.isEmpty() ? null : Spans.hull(backward).durationNs(),
                backward.isEmpty() ? null : Spans.sharedNs(backward, collectives),
                kernels.size(),
                forwardBatches);
    }
}
