package dev.ridgeline.analysis.pipeline;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The order in which a pipeline runs its micro-batches.
 *
 * @param chunks how many parts of the model each stage holds
 */
public record Schedule(Kind kind, int stages, int microBatches, int chunks) {
    /** The usual schedules. */
    public enum Kind {
        ONE_F_ONE_B,
        GPIPE,
        INTERLEAVED,
        FORWARD_ONLY
    }

    /** The share of the time in which a stage waits, if all stages are equally fast and messages take no time. */
    public double idealBubble() {
        return (stages - 1.0) / (microBatches * chunks + stages - 1);
    }

    /**
     * Empty where the messages fit no schedule.
     *
     * @param ring the messages between the last stage and the first, which only an interleaved schedule has
     */
    static Optional<Schedule> of(List<StageLink> links, int ring) {
        int stages = links.size() + 1;
        StageLink last = links.get(stages - 2);
        if (links.stream().noneMatch(StageLink::hasDirections) && ring == 0 && fitsOneForwardOneBackward(links)) {
            links.forEach(link -> link.assumeOneForwardOneBackward(last.calls.size() - 1));
        }
        int sent = last.forward.cardinality();
        int returned = last.backward.cardinality();
        if (sent == 0
                || (returned != 0 && returned != sent)
                || links.stream()
                        .anyMatch(link ->
                                link.forward.cardinality() != sent || link.backward.cardinality() != returned)) {
            return Optional.empty();
        }
        // Every chunk but the last passes its output on to the first stage.
        int microBatches = sent - (returned == 0 ? ring : ring / 2);
        if (microBatches <= 0 || sent % microBatches != 0) {
            return Optional.empty();
        }
        Kind kind = ring > 0
                ? Kind.INTERLEAVED
                : returned == 0
                        ? Kind.FORWARD_ONLY
                        : sent > 1 && last.firstBackwardStartNs() > last.lastForwardStartNs()
                                ? Kind.GPIPE
                                : Kind.ONE_F_ONE_B;
        return Optional.of(new Schedule(kind, stages, microBatches, sent / microBatches));
    }

    /** A link then has a batch for each micro-batch and for each warm-up pass. Of two stages, GPipe has an even number. */
    private static boolean fitsOneForwardOneBackward(List<StageLink> links) {
        int microBatches = links.get(links.size() - 1).calls.size() - 1;
        return microBatches > 1
                && (links.size() > 1 || microBatches % 2 == 0)
                && IntStream.range(0, links.size())
                        .allMatch(stage -> links.get(stage).calls.size()
                                == microBatches + Math.min(links.size() - stage, microBatches));
    }
}
