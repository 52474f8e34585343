package dev.ridgeline.ui.timeline;

import dev.ridgeline.model.Unknown;
import dev.ridgeline.store.StoredCapture;
import dev.ridgeline.timeline.CaptureTimeline;
import dev.ridgeline.timeline.SliceDetail;
import dev.ridgeline.timeline.SliceLookup;
import dev.ridgeline.ui.details.Details;
import dev.ridgeline.ui.support.Messages;
import dev.ridgeline.ui.support.Palette;
import org.jspecify.annotations.Nullable;

/** A capture that is on show. Its methods read the store, and are for background threads. */
final class OpenCapture {
    final CaptureTimeline timeline;
    /** Added to the capture's times, it gives positions from the run's origin. */
    final long shiftNs;

    /** By name id; 0 until it is first needed. Threads can only race to store the same value. */
    private final int[] colors;

    private @Nullable SliceLookup lookup;

    OpenCapture(StoredCapture capture, long shiftNs) {
        this.timeline = new CaptureTimeline(capture);
        this.shiftNs = shiftNs;
        this.colors = new int[timeline.nameCount()];
    }

    int colorOf(int slice) {
        return switch (timeline.kindOf(slice)) {
            case KERNEL -> Palette.COMPUTE;
            case CONTROL -> Palette.IDLE;
            default -> colorOfName(timeline.nameIdOf(slice));
        };
    }

    Details describe(int slice) {
        SliceDetail detail = lookup().detailOf(slice);
        Details.Builder facts = new Details.Builder()
                .text("details.kind", Messages.of(detail.kind()))
                .text(
                        "details.lane",
                        detail.lane().process() + " / " + detail.lane().name())
                .time("details.start", detail.span().startNs() + shiftNs)
                .time("details.duration", detail.span().durationNs())
                .time("details.self", detail.selfNs() == detail.span().durationNs() ? null : detail.selfNs())
                .text("details.parent", detail.parent() == Unknown.INDEX ? null : timeline.nameOf(detail.parent()));
        SliceDetail.Task task = detail.task();
        if (task != null) {
            facts.text("details.operator", task.operatorType())
                    .text("details.shapes", task.shapes())
                    .bytes("details.payload", task.bytes())
                    .time("details.transit", task.transitNs())
                    .time("details.wait", task.waitNs());
        }
        for (SliceDetail.Link link : detail.links().stream().limit(8).toList()) {
            facts.text(link.outgoing() ? "details.leadsTo" : "details.comesFrom", timeline.nameOf(link.other()));
        }
        return facts.build(detail.name(), detail.arguments());
    }

    private int colorOfName(int name) {
        if (colors[name] == 0) {
            colors[name] = Palette.ofName(timeline.name(name));
        }
        return colors[name];
    }

    private synchronized SliceLookup lookup() {
        if (lookup == null) {
            lookup = new SliceLookup(timeline);
        }
        return lookup;
    }
}
