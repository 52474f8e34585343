package dev.ridgeline.samples.answers;

import dev.ridgeline.samples.schedule.Collective;
import dev.ridgeline.samples.schedule.Kernel;
import dev.ridgeline.samples.schedule.MstxEvent;
import dev.ridgeline.samples.schedule.Span;
import dev.ridgeline.samples.schedule.Spans;
import dev.ridgeline.samples.schedule.Step;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One mstx range or mark.
 *
 * @param kind {@code marker}, {@code push/pop} or {@code start/end}
 * @param twin the event on the device, if the range was given a stream
 * @param launched for a range without a twin, from the first start to the last end of the kernels and collectives that
 *     any thread launched during it; null if there are none
 */
public record RangeAnswer(
        int rank,
        String name,
        String kind,
        String domain,
        Span host,
        @Nullable Span twin,
        @Nullable Span launched) {
    static List<RangeAnswer> allOf(int rank, Step step) {
        return step.mstx().stream()
                .sorted(Comparator.comparingLong(event -> event.span().startNs()))
                .map(event -> of(rank, event, step.device()))
                .toList();
    }

    private static RangeAnswer of(int rank, MstxEvent event, Step.DeviceEvents device) {
        MstxEvent.Twin twin = event.twin();
        return new RangeAnswer(
                rank,
                event.message(),
                event.kind().label(),
                event.domain(),
                event.span(),
                twin == null ? null : twin.span(),
                twin == null ? launchedDuring(event.span(), device) : null);
    }

    private static @Nullable Span launchedDuring(Span range, Step.DeviceEvents device) {
        List<Span> work = Stream.concat(
                        device.kernels().stream()
                                .filter(kernel -> range.contains(kernel.launch().opStartNs()))
                                .map(Kernel::span),
                        device.collectives().stream()
                                .filter(collective ->
                                        range.contains(collective.launch().opStartNs()))
                                .map(Collective::span))
                .toList();
        return work.isEmpty() ? null : Spans.hull(work);
    }
}
