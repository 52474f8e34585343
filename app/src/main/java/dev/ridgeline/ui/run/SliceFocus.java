package dev.ridgeline.ui.run;

import dev.ridgeline.model.LinkKind;
import dev.ridgeline.model.Unknown;
import dev.ridgeline.timeline.CaptureTimeline;
import dev.ridgeline.timeline.Relations;
import dev.ridgeline.timeline.SliceDetail;
import dev.ridgeline.timeline.SliceLookup;
import dev.ridgeline.ui.support.Messages;
import java.util.EnumMap;
import java.util.Map;
import java.util.stream.Stream;

/** Gathers what is shown about a selected slice. */
final class SliceFocus {
    private static final int LISTED_LINKS = 8;

    private final OpenCapture capture;
    private final CaptureTimeline timeline;
    private final SliceDetail detail;
    private final Relations relations;
    private final Details.Builder words = new Details.Builder();

    SliceFocus(OpenCapture capture, SliceLookup lookup, int slice) {
        this.capture = capture;
        this.timeline = capture.timeline();
        this.detail = lookup.detailOf(slice);
        this.relations = new Relations(timeline, lookup, slice);
    }

    Focus build() {
        addFacts();
        addRelated();
        Map<Focus.Way, SliceRef> steps = new EnumMap<>(Focus.Way.class);
        Map.of(
                        Focus.Way.CAUSE,
                        relations.previous(),
                        Focus.Way.EFFECT,
                        relations.next(),
                        Focus.Way.COUNTERPART,
                        relations.counterpart())
                .forEach((way, slice) -> {
                    if (slice != Unknown.INDEX) {
                        steps.put(way, refOf(slice));
                    }
                });
        return new Focus(
                capture.spotOf(detail.slice()),
                capture.member().id(),
                refOf(detail.slice()),
                words.build(detail.name(), detail.arguments()),
                relations.arrows().stream()
                        .map(arrow -> new Focus.Arrow(capture.spotOf(arrow.from()), capture.spotOf(arrow.to())))
                        .toList(),
                steps);
    }

    private void addFacts() {
        words.text("details.kind", Messages.of(detail.kind()))
                .text(
                        "details.lane",
                        String.join(
                                " / ",
                                capture.rank().title(),
                                detail.lane().process(),
                                detail.lane().name()))
                .time("details.start", detail.span().startNs() + capture.shiftNs())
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

    private void addRelated() {
        relations.arrows().stream()
                .filter(arrow -> arrow.kind() == LinkKind.FORWARD_BACKWARD)
                .forEach(arrow -> {
                    relate(Messages.get("details.forward"), arrow.from());
                    relate(Messages.get("details.backward"), arrow.to());
                });
        relations.arrows().stream()
                .filter(arrow -> arrow.kind() != LinkKind.FORWARD_BACKWARD)
                .flatMap(arrow -> Stream.of(arrow.from(), arrow.to()))
                .distinct()
                .limit(LISTED_LINKS)
                .forEach(slice -> relate(Messages.of(timeline.kindOf(slice)), slice));
        relate(Messages.get("details.parent"), detail.parent());
    }

    private void relate(String relation, int slice) {
        if (slice != Unknown.INDEX && slice != detail.slice()) {
            words.related(relation, timeline.nameOf(slice), refOf(slice));
        }
    }

    private SliceRef refOf(int slice) {
        return new SliceRef(capture.member().id(), slice);
    }
}
