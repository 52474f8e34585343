package dev.ridgeline.ui.timeline;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.advice.Advice;
import dev.ridgeline.analysis.Bucket;
import dev.ridgeline.analysis.Pass;
import dev.ridgeline.analysis.StepDetail;
import dev.ridgeline.fusion.Schedule;
import dev.ridgeline.model.Units;
import dev.ridgeline.ui.details.Details;
import dev.ridgeline.ui.support.Messages;
import dev.ridgeline.ui.support.Palette;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Turns a capture's results into the Phases, Buckets and Suggested lanes. */
final class DerivedLanes {
    private DerivedLanes() {}

    static List<Track> of(List<StepDetail> steps, Advice advice) {
        return Stream.of(
                        DerivedTrack.of(
                                Messages.get("lane.phases"),
                                steps.stream()
                                        .flatMap(step -> step.passes().stream().map(pass -> phase(step, pass)))),
                        DerivedTrack.of(
                                Messages.get("lane.buckets"),
                                steps.stream()
                                        .flatMap(step ->
                                                step.buckets().stream().map(bucket -> bucket(step, bucket, advice)))),
                        DerivedTrack.of(
                                Messages.get("lane.suggested"),
                                steps.stream().flatMap(step -> suggestions(step, advice))))
                .flatMap(Function.identity())
                .toList();
    }

    private static DerivedTrack.Item phase(StepDetail step, Pass pass) {
        int color = switch (pass.phase()) {
            case FORWARD -> Palette.FORWARD;
            case BACKWARD -> Palette.COMPUTE;
            case OPTIMIZER -> Palette.OPTIMIZER;
        };
        String name = Messages.of(pass.phase());
        return new DerivedTrack.Item(
                name + "  " + Units.duration(pass.span().durationNs()),
                List.of(new DerivedTrack.Piece(
                        pass.span().startNs(), pass.span().endNs(), color)),
                () -> new Details.Builder()
                        .text("details.step", step.summary().label())
                        .time("details.start", pass.span().startNs())
                        .time("details.span", pass.span().durationNs())
                        .time("details.busy", pass.busyNs())
                        .build(name, Map.of()));
    }

    /** The trace says how long a collective waited but not when; the waiting is drawn first, as for a late rank. */
    private static DerivedTrack.Item bucket(StepDetail step, Bucket bucket, Advice advice) {
        long endNs = bucket.startNs() + bucket.durationNs();
        Long waitingNs = advice.waitingNs(bucket);
        long movingFromNs = bucket.startNs() + requireNonNullElse(waitingNs, 0L);
        List<DerivedTrack.Piece> pieces = new ArrayList<>();
        long atNs = bucket.startNs();
        long[] hidden = bucket.hiddenPieces();
        for (int index = 0; index < hidden.length; index += 2) {
            addExposed(pieces, atNs, hidden[index], movingFromNs);
            pieces.add(new DerivedTrack.Piece(hidden[index], hidden[index + 1], Palette.HIDDEN));
            atNs = hidden[index + 1];
        }
        addExposed(pieces, atNs, endNs, movingFromNs);
        if (pieces.isEmpty()) {
            pieces.add(new DerivedTrack.Piece(endNs, endNs, Palette.EXPOSED));
        }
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
        return new DerivedTrack.Item(
                label,
                pieces,
                () -> new Details.Builder()
                        .text("details.step", step.summary().label())
                        .bytes("details.payload", bytes)
                        .text("details.gradients", bucket.gradientCount())
                        .time("details.ready", bucket.readyNs())
                        .time("details.start", bucket.startNs())
                        .time("details.duration", bucket.durationNs())
                        .time("details.hidden", hiddenNs)
                        .time("details.exposed", bucket.exposedNs())
                        .time("details.transit", bucket.transitNs())
                        .time("details.waiting", waitingNs)
                        .build(Messages.get("bucket.title", bucket.index(), bucket.name()), Map.of()));
    }

    private static void addExposed(List<DerivedTrack.Piece> pieces, long fromNs, long toNs, long movingFromNs) {
        if (fromNs < Math.min(toNs, movingFromNs)) {
            pieces.add(new DerivedTrack.Piece(fromNs, Math.min(toNs, movingFromNs), Palette.WAITING));
        }
        if (Math.max(fromNs, movingFromNs) < toNs) {
            pieces.add(new DerivedTrack.Piece(Math.max(fromNs, movingFromNs), toNs, Palette.EXPOSED));
        }
    }

    /** What is predicted to run before backward ends is drawn as hidden. */
    private static Stream<DerivedTrack.Item> suggestions(StepDetail step, Advice advice) {
        List<Schedule.Slot> slots = advice.suggestionFor(step);
        long backwardEndNs = step.passes().stream()
                .filter(pass -> pass.phase() == Pass.Phase.BACKWARD)
                .mapToLong(pass -> pass.span().endNs())
                .max()
                .orElse(Long.MIN_VALUE);
        return IntStream.range(0, slots.size()).mapToObj(index -> {
            Schedule.Slot slot = slots.get(index);
            List<DerivedTrack.Piece> pieces = new ArrayList<>();
            if (slot.startNs() < backwardEndNs) {
                pieces.add(
                        new DerivedTrack.Piece(slot.startNs(), Math.min(slot.endNs(), backwardEndNs), Palette.HIDDEN));
            }
            if (pieces.isEmpty() || slot.endNs() > backwardEndNs) {
                pieces.add(
                        new DerivedTrack.Piece(Math.max(slot.startNs(), backwardEndNs), slot.endNs(), Palette.EXPOSED));
            }
            return new DerivedTrack.Item(
                    "b" + index + "  " + Units.bytes(slot.bytes()),
                    pieces,
                    () -> new Details.Builder()
                            .text("details.step", step.summary().label())
                            .bytes("details.payload", slot.bytes())
                            .time("details.start", slot.startNs())
                            .time("details.duration", slot.endNs() - slot.startNs())
                            .build(Messages.get("suggested.title", index), Map.of()));
        });
    }
}
