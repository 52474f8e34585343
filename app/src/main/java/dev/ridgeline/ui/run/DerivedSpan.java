package dev.ridgeline.ui.run;

import dev.ridgeline.advice.FusionResult;
import dev.ridgeline.analysis.backward.Bucket;
import dev.ridgeline.analysis.backward.PhaseSpan;
import dev.ridgeline.analysis.capture.RoleSpan;
import dev.ridgeline.analysis.capture.StepDetail;
import dev.ridgeline.fusion.BucketSchedule;
import dev.ridgeline.model.SliceKind;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.text.Units;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.theme.Palette;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Something that Ridgeline has derived and that has a place in time.
 *
 * @param segments in order, with no gaps between them; at least one
 */
public record DerivedSpan(
        String capture, String label, List<ColouredSegment> segments, Supplier<SelectionDetails> details) {
    public static Palette colourOf(PhaseSpan.Phase phase) {
        return switch (phase) {
            case FORWARD -> Palette.FORWARD;
            case BACKWARD -> Palette.COMPUTE;
            case OPTIMIZER -> Palette.OPTIMIZER;
        };
    }

    public static DerivedSpan ofPass(String capture, StepDetail step, PhaseSpan pass) {
        Palette colour = colourOf(pass.phase());
        TimeSpan span = pass.span();
        return new DerivedSpan(
                capture,
                WindowText.of(pass.phase()) + "  " + Units.duration(span.durationNs()),
                List.of(new ColouredSegment(span.startNs(), span.endNs(), colour)),
                () -> in(step).time("details.start", span.startNs())
                        .time("details.span", span.durationNs())
                        .time("details.busy", pass.busyNs())
                        .build(WindowText.of(pass.phase())));
    }

    public static DerivedSpan ofRole(String capture, RoleSpan role) {
        TimeSpan span = role.span();
        RoleSpan.Work work = role.work();
        Integer slice = role.slice();
        return new DerivedSpan(
                capture,
                role.role() + "  " + Units.duration(span.durationNs()),
                List.of(new ColouredSegment(span.startNs(), span.endNs(), Palette.ofRole(role.role()))),
                () -> {
                    SelectionDetails.Builder details = new SelectionDetails.Builder()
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
                            .text("details.forwards", role.countOf(PhaseSpan.Phase.FORWARD))
                            .text("details.backwards", role.countOf(PhaseSpan.Phase.BACKWARD));
                    return (slice == null
                                    ? details
                                    : details.related(
                                            WindowText.of(SliceKind.RANGE), role.name(), new SliceRef(capture, slice)))
                            .build(role.role());
                });
    }

    public static DerivedSpan ofBucket(String capture, StepDetail step, Bucket bucket, Optional<FusionResult> advice) {
        Long delayNs = advice.map(known -> known.delayNs(bucket)).orElse(null);
        Long bytes = bucket.bytes();
        Long hiddenNs = bucket.hiddenNs();
        String label = "b" + bucket.index() + (bytes == null ? "" : "  " + Units.bytes(bytes))
                + (hiddenNs == null
                        ? ""
                        : "  "
                                + WindowText.get(
                                        "bucket.hidden",
                                        Units.duration(hiddenNs),
                                        Units.duration(bucket.durationNs())));
        return new DerivedSpan(
                capture,
                label,
                ColouredSegment.of(bucket, delayNs),
                () -> in(step).bytes("details.payload", bytes)
                        .text("details.gradients", bucket.gradientCount())
                        .time("details.ready", bucket.readyNs())
                        .time("details.start", bucket.startNs())
                        .time("details.duration", bucket.durationNs())
                        .time("details.hidden", hiddenNs)
                        .time("details.exposed", bucket.exposedNs())
                        .time("details.transit", bucket.transitNs())
                        .time("details.delay", delayNs)
                        .related(
                                WindowText.of(SliceKind.COLLECTIVE),
                                bucket.name(),
                                new SliceRef(capture, bucket.slice()))
                        .build(WindowText.get("bucket.title", bucket.index())));
    }

    /** What is predicted to run before backward ends counts as hidden. */
    public static List<DerivedSpan> ofSuggestion(String capture, StepDetail step, List<BucketSchedule.Slot> slots) {
        long backwardEndNs = step.passes().stream()
                .filter(pass -> pass.phase() == PhaseSpan.Phase.BACKWARD)
                .mapToLong(pass -> pass.span().endNs())
                .max()
                .orElse(Long.MIN_VALUE);
        return IntStream.range(0, slots.size())
                .mapToObj(index -> {
                    BucketSchedule.Slot slot = slots.get(index);
                    List<ColouredSegment> segments = new ArrayList<>();
                    if (slot.startNs() < backwardEndNs) {
                        segments.add(new ColouredSegment(
                                slot.startNs(), Math.min(slot.endNs(), backwardEndNs), Palette.HIDDEN));
                    }
                    if (segments.isEmpty() || slot.endNs() > backwardEndNs) {
                        segments.add(new ColouredSegment(
                                Math.max(slot.startNs(), backwardEndNs), slot.endNs(), Palette.EXPOSED));
                    }
                    return new DerivedSpan(
                            capture,
                            "b" + index + "  " + Units.bytes(slot.bytes()),
                            segments,
                            () -> in(step).bytes("details.payload", slot.bytes())
                                    .time("details.start", slot.startNs())
                                    .time("details.duration", slot.endNs() - slot.startNs())
                                    .build(WindowText.get("suggested.title", index)));
                })
                .toList();
    }

    public TimeSpan span() {
        return new TimeSpan(
                segments.get(0).startNs(), segments.get(segments.size() - 1).endNs());
    }

    public SelectedItem focusOn(String track, int row) {
        return SelectedItem.of(new TimelinePosition(track, row, span()), capture, details.get());
    }

    private static SelectionDetails.Builder in(StepDetail step) {
        return new SelectionDetails.Builder()
                .text("details.step", step.summary().label());
    }
}
