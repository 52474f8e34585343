package dev.ridgeline.advice;

import static dev.ridgeline.text.Message.duration;
import static java.util.Objects.requireNonNull;

import dev.ridgeline.analysis.kernels.OverlapSlowdown;
import dev.ridgeline.fusion.BucketSchedule;
import dev.ridgeline.fusion.CollectiveCost;
import dev.ridgeline.fusion.ComputeEffects;
import dev.ridgeline.model.Note;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.WarningCode;
import java.util.Optional;

/** The sentences that set the replay of a recorded split beside its measurement. */
final class ReplayText {
    /** The current split's tail, replayed at the recorded cost. */
    final long recordedTailNs;

    private final FusionInput input;
    private final CollectiveCost asked;
    private final MeasuredStep measured;
    private final boolean whatIf;

    ReplayText(FusionInput input, CollectiveCost asked, MeasuredStep measured) {
        this.input = input;
        this.asked = asked;
        this.measured = measured;
        whatIf = !measured.cost().equals(asked);
        recordedTailNs = tailAt(measured.cost());
    }

    Message premise() {
        return whatIf ? Message.of("advice.at_asked_cost", duration(tailAt(asked))) : Message.EMPTY;
    }

    Message agreement() {
        return Message.of(
                "advice.replayed",
                whatIf ? Message.of("advice.at_recorded_cost") : "",
                duration(recordedTailNs),
                duration(measured.tailNs()));
    }

    Message step(StepPredictor predictor, BucketSchedule best) {
        StepPredictor.Step step =
                requireNonNull(predictor.plan(NamedPlan.RECOMMENDED, best).step());
        long excessNs = measured.excessNs(input, measured.cost());
        return Message.sentences(
                Message.of(
                        "advice.step",
                        duration(step.ns()),
                        duration(step.lowNs()),
                        duration(step.highNs()),
                        duration(measured.stepNs())),
                (excessNs > 0 && measured.contradicts(excessNs))
                        ? Message.of("advice.less_excess", duration(excessNs))
                        : null);
    }

    Optional<Note> disagreement() {
        long excessNs = measured.excessNs(input, asked);
        if (!measured.contradicts(excessNs)) {
            return Optional.empty();
        }
        String cause = whatIf ? "advice.differs_given" : excessNs > 0 ? "advice.differs_long" : "advice.differs_short";
        return Optional.of(Note.of(
                WarningCode.REPLAY_DIFFERS,
                "advice.differs",
                duration(tailAt(asked)),
                duration(measured.sharedTailNs()),
                Message.of(cause)));
    }

    Message effects(ComputeEffects effects) {
        OverlapSlowdown slowdown = measured.slowdown();
        return Message.sentences(
                effects.slowdown() == 1 || slowdown == null
                        ? null
                        : Message.of(
                                "advice.effect_slowdown",
                                Message.percent(effects.slowdown() - 1),
                                Message.count(slowdown.kernels(), "kernel")),
                effects.pauseNs() == 0 ? null : Message.of("advice.effect_pause", duration(effects.pauseNs())),
                effects.copyBackNsPerByte() == 0
                        ? null
                        : Message.of(
                                "advice.effect_copy",
                                duration(measured.overheads().copyBackNs())));
    }

    private long tailAt(CollectiveCost cost) {
        return input.replayCurrent(input.typical().readyTimes(), cost).tailNs();
    }
}
