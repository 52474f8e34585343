package dev.ridgeline.ui.run;

import dev.ridgeline.advice.Advice;
import dev.ridgeline.analysis.Bucket;
import dev.ridgeline.analysis.Pass;
import dev.ridgeline.analysis.RoleSpan;
import dev.ridgeline.analysis.StepDetail;
import dev.ridgeline.fusion.Schedule;
import dev.ridgeline.model.SliceKind;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.model.Units;
import dev.ridgeline.ui.support.Ink;
import dev.ridgeline.ui.support.Messages;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Something that Ridgeline has derived and that has a place in time.
 *
 * @param pieces in order, with no gaps between them; at least one
 */
public record Item(String capture, String label, List<Piece> pieces, Supplier<Details> details) {
    public static Item ofPass(String capture, StepDetail step, Pass pass) {
        Ink ink = switch (pass.phase()) {
            case FORWARD -> Ink.FORWARD;
            case BACKWARD -> Ink.COMPUTE;
            case OPTIMIZER -> Ink.OPTIMIZER;
        };
        TimeSpan span = pass.span();
        return new Item(
                capture,
                Messages.of(pass.phase()) + "  " + Units.duration(span.durationNs()),
                List.of(new Piece(span.startNs(), span.endNs(), ink)),
                () -> in(step).time("details.start", span.startNs())
                        .time("details.span", span.durationNs())
                        .time("details.busy", pass.busyNs())
                        .build(Messages.of(pass.phase())));
    }

    public static Item ofRole(String capture, RoleSpan role) {
        TimeSpan span = role.span();
        RoleSpan.Work work = role.work();
        Integer slice = role.slice();
        return new Item(
                capture,
                role.role() + "  " + Units.duration(span.durationNs()),
                List.of(new Piece(span.startNs(), span.endNs(), Ink.ofRole(role.role()))),
                () -> {
                    Details.Builder details = new Details.Builder()
                            .text(slice == null ? "details.folder" : "details.range", role.name())
                            .text("details.step", role.step())
                            .time("details.start", span.startNs())
                            .time("details.host", role.host() == null ? null : span.durationNs())
                            .time(
                                    "details.device",
                                    role.device() == null ? null : role.device().durationNs())
                            .time("legend.compute", work == null ? null : work.computingNs())
                            .time("legend.exposedCommunication", work == null ? null : work.notOverlappedNs())
                            .time("legend.idle", work == null ? null : work.freeNs())
                            .time("overview.backward", role.backward().backwardSpanNs())
                            .time("legend.hidden", role.backward().hiddenNs())
                            .text("details.forwards", role.countOf(Pass.Phase.FORWARD))
                            .text("details.backwards", role.countOf(Pass.Phase.BACKWARD));
                    return (slice == null
                                    ? details
                                    : details.related(
                                            Messages.of(SliceKind.RANGE), role.name(), new SliceRef(capture, slice)))
                            .build(role.role());
                });
    }

    public static Item ofBucket(String capture, StepDetail step, Bucket bucket, Optional<Advice> advice) {
        Long waitingNs = advice.map(known -> known.waitingNs(bucket)).orElse(null);
        Long bytes = bucket.bytes();
        Long hiddenNs = bucket.hiddenNs();
        String label = "b" + bucket.index() + (bytes == null ? "" : "  " + Units.bytes(bytes))
                + (hiddenNs == null
                        ? ""
                        : "  "
                                + Messages.get(
                                        "bucket.hidden",
                                        Units.duration(hiddenNs),
                                        Units.duration(bucket.durationNs())));
        return new Item(
                capture,
                label,
                Piece.of(bucket, waitingNs),
                () -> in(step).bytes("details.payload", bytes)
                        .text("details.gradients", bucket.gradientCount())
                        .time("details.ready", bucket.readyNs())
                        .time("details.start", bucket.startNs())
                        .time("details.duration", bucket.durationNs())
                        .time("details.hidden", hiddenNs)
                        .time("details.exposed", bucket.exposedNs())
                        .time("details.transit", bucket.transitNs())
                        .time("details.waiting", waitingNs)
                        .related(
                                Messages.of(SliceKind.COLLECTIVE), bucket.name(), new SliceRef(capture, bucket.slice()))
                        .build(Messages.get("bucket.title", bucket.index())));
    }

    /** What is predicted to run before backward ends counts as hidden. */
    public static List<Item> ofSuggestion(String capture, StepDetail step, List<Schedule.Slot> slots) {
        long backwardEndNs = step.passes().stream()
                .filter(pass -> pass.phase() == Pass.Phase.BACKWARD)
                .mapToLong(pass -> pass.span().endNs())
                .max()
                .orElse(Long.MIN_VALUE);
        return IntStream.range(0, slots.size())
                .mapToObj(index -> {
                    Schedule.Slot slot = slots.get(index);
                    List<Piece> pieces = new ArrayList<>();
                    if (slot.startNs() < backwardEndNs) {
                        pieces.add(new Piece(slot.startNs(), Math.min(slot.endNs(), backwardEndNs), Ink.HIDDEN));
                    }
                    if (pieces.isEmpty() || slot.endNs() > backwardEndNs) {
                        pieces.add(new Piece(Math.max(slot.startNs(), backwardEndNs), slot.endNs(), Ink.EXPOSED));
                    }
                    return new Item(
                            capture,
                            "b" + index + "  " + Units.bytes(slot.bytes()),
                            pieces,
                            () -> in(step).bytes("details.payload", slot.bytes())
                                    .time("details.start", slot.startNs())
                                    .time("details.duration", slot.endNs() - slot.startNs())
                                    .build(Messages.get("suggested.title", index)));
                })
                .toList();
    }

    public TimeSpan span() {
        return new TimeSpan(
                pieces.get(0).startNs(), pieces.get(pieces.size() - 1).endNs());
    }

    public Focus focusOn(String track, int row) {
        return Focus.of(new Spot(track, row, span()), capture, details.get());
    }

    private static Details.Builder in(StepDetail step) {
        return new Details.Builder().text("details.step", step.summary().label());
    }
}
