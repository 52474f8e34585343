package dev.ridgeline;

import dev.ridgeline.result.FusionPlan;
import dev.ridgeline.whatif.Change;
import java.util.Collection;
import java.util.List;
import java.util.Set;

/** A change whose gain is to be predicted. Each {@code with} method returns a changed copy, and the changes combine. */
public final class Scenario {
    final Change change;

    private Scenario(Change change) {
        this.change = change;
    }

    public static Scenario asRecorded() {
        return new Scenario(Change.NONE);
    }

    /**
     * A kernel, operator or range whose name matches takes that share of its time, with the work under it.
     *
     * @param ranks none for all
     * @throws IllegalArgumentException if the pattern is empty, or the share is not from 0 to 1,000
     */
    public Scenario withScaled(String glob, double share, Collection<Integer> ranks) {
        return with(Change.of(new Change.Scaling(glob, share, Set.copyOf(ranks))));
    }

    /** @throws IllegalArgumentException if the multiple is not from 0.001 to 1,000 */
    public Scenario withLinkSpeed(double multiple) {
        return with(Change.ofLinkSpeed(multiple));
    }

    /** The index of each bucket's last gradient, as {@link FusionPlan#ends} gives them. */
    public Scenario withBucketEnds(List<Integer> ends) {
        return with(Change.ofSplit(List.of(), List.copyOf(ends)));
    }

    /** Every rank works as fast as its fastest peer. */
    public Scenario withNoStraggler() {
        return with(Change.of(Change.Removal.NO_STRAGGLER));
    }

    /** No launch is ever late. */
    public Scenario withNoHost() {
        return with(Change.of(Change.Removal.NO_HOST));
    }

    private Scenario with(Change more) {
        return new Scenario(change.and(more));
    }
}
