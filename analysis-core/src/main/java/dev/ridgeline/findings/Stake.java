package dev.ridgeline.findings;

import dev.ridgeline.text.Message;
import dev.ridgeline.text.WarningCode;
import dev.ridgeline.whatif.Prediction;

/**
 * What a remedy would save in a step.
 *
 * @param isReplayed false for a rule's own estimate
 * @param lacksRanks whether the replay had to do without some of the job's ranks
 */
public record Stake(long perStepNs, long stepNs, boolean isReplayed, boolean lacksRanks) {
    /** By the mean step, which has the stalls that come only now and then. */
    static Stake of(Prediction prediction) {
        return new Stake(
                Math.max(0, prediction.meanGainNs()),
                prediction.meanReplayedNs(),
                true,
                prediction.hasCaveat(WarningCode.RANKS_MISSING));
    }

    Stake part(double share) {
        return new Stake(Math.round(share * (double) perStepNs), stepNs, isReplayed, lacksRanks);
    }

    public double share() {
        return (double) perStepNs / (double) Math.max(1, stepNs);
    }

    public Message text() {
        Message time = Message.duration(perStepNs);
        Message part = Message.percent(share());
        return Message.sentences(
                isReplayed ? Message.of("findings.replayed", time, part) : Message.of("findings.estimated", time, part),
                lacksRanks ? Message.of("findings.replay_partial") : Message.EMPTY);
    }
}
