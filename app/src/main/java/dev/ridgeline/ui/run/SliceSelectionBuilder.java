package dev.ridgeline.ui.run;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.attribution.KernelReader;
import dev.ridgeline.model.KernelMetrics;
import dev.ridgeline.model.KernelWork;
import dev.ridgeline.model.LinkKind;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.Pipe;
import dev.ridgeline.model.PipeRatios;
import dev.ridgeline.model.SliceKind;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.Units;
import dev.ridgeline.timeline.CaptureTimeline;
import dev.ridgeline.timeline.RelatedSlices;
import dev.ridgeline.timeline.SliceDetail;
import dev.ridgeline.timeline.SliceLookup;
import dev.ridgeline.ui.format.WindowText;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Gathers what is shown about a selected slice. */
final class SliceSelectionBuilder {
    private static final int LISTED_LINKS = 8;

    private final OpenCapture capture;
    private final CaptureTimeline timeline;
    private final SliceDetail detail;
    private final RelatedSlices relations;
    private final SelectionDetails.Builder words = new SelectionDetails.Builder();

    SliceSelectionBuilder(OpenCapture capture, SliceLookup lookup, int slice) {
        this.capture = capture;
        this.timeline = capture.timeline();
        this.detail = lookup.detailOf(slice);
        this.relations = new RelatedSlices(timeline, lookup, slice);
    }

    SelectedItem build() {
        if (detail.kind() == SliceKind.KERNEL) {
            addEfficiency(KernelReader.metricsOf(detail));
        }
        addFacts();
        addRelated();
        Map<SelectedItem.LinkDirection, SliceRef> steps = new EnumMap<>(SelectedItem.LinkDirection.class);
        Map.of(
                        SelectedItem.LinkDirection.CAUSE,
                        relations.previous(),
                        SelectedItem.LinkDirection.EFFECT,
                        relations.next(),
                        SelectedItem.LinkDirection.COUNTERPART,
                        relations.counterpart())
                .forEach((direction, slice) -> {
                    if (slice != Missing.INDEX) {
                        steps.put(direction, refOf(slice));
                    }
                });
        return new SelectedItem(
                capture.positionOf(detail.slice()),
                capture.member.id(),
                refOf(detail.slice()),
                words.build(detail.name(), detail.arguments()),
                relations.arrows().stream()
                        .map(arrow -> new SelectedItem.Arrow(
                                capture.positionOf(arrow.from()), capture.positionOf(arrow.to())))
                        .toList(),
                steps);
    }

    private void addFacts() {
        words.text("details.kind", WindowText.of(detail.kind()))
                .text(
                        "details.lane",
                        String.join(
                                " / ",
                                capture.rank.title(),
                                detail.lane().process(),
                                detail.lane().name()))
                .time("details.start", detail.span().startNs() + capture.shiftNs)
                .time("details.duration", detail.span().durationNs())
                .time("details.self", detail.selfNs());
        SliceDetail.Task task = detail.task();
        if (task != null) {
            words.text("details.operator", task.operatorType())
                    .text("details.shapes", task.shapes())
                    .bytes("details.payload", task.bytes())
                    .time("details.transit", task.transitNs())
                    .time("details.wait", task.waitNs());
        }
    }

    private void addEfficiency(KernelMetrics metrics) {
        PipeRatios ratios = metrics.ratios();
        if (ratios != null) {
            words.text("details.bound", WindowText.of(Message.word(requireNonNull(ratios.bound()))))
                    .text(
                            "details.busy",
                            EnumSet.range(Pipe.Bound.CUBE, Pipe.Bound.MEMORY).stream()
                                    .map(unit ->
                                            WindowText.of(Message.word(unit)) + " " + Units.percent(ratios.of(unit)))
                                    .collect(Collectors.joining(" · ")));
        }
        KernelWork work = metrics.work();
        if (work != null && detail.span().durationNs() > 0) {
            words.text(
                    "details.flops",
                    Units.flops((double) work.flops()) + " · "
                            + Units.twoDecimals((double) work.flops()
                                    / (double) detail.span().durationNs()
                                    / 1000) + " TFLOPS");
        }
    }

    private void addRelated() {
        relations.arrows().stream()
                .filter(arrow -> arrow.kind() == LinkKind.FORWARD_BACKWARD)
                .forEach(arrow -> {
                    relate(WindowText.get("details.forward"), arrow.from());
                    relate(WindowText.get("details.backward"), arrow.to());
                });
        relations.arrows().stream()
                .filter(arrow -> arrow.kind() != LinkKind.FORWARD_BACKWARD)
                .flatMap(arrow -> Stream.of(arrow.from(), arrow.to()))
                .distinct()
                .limit(LISTED_LINKS)
                .forEach(slice -> relate(WindowText.of(timeline.kindOf(slice)), slice));
        relate(WindowText.get("details.parent"), detail.parent());
    }

    private void relate(String relation, int slice) {
        if (slice != Missing.INDEX && slice != detail.slice()) {
            words.related(relation, timeline.nameOf(slice), refOf(slice));
        }
    }

    private SliceRef refOf(int slice) {
        return new SliceRef(capture.member.id(), slice);
    }
}
