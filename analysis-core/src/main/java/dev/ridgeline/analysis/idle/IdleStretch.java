package dev.ridgeline.analysis.idle;

import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.store.StoredRun;
import org.jspecify.annotations.Nullable;

/**
 * A stretch in which a device runs neither a kernel nor a collective.
 *
 * @param span on the capture's own clock
 * @param step for a stretch between two steps, the earlier; null outside all steps
 * @param slice the event that is the cause; {@link Missing#INDEX} if there is none
 * @param lane of the host op that ended it; {@link Missing#INDEX} if that is not known
 */
public record IdleStretch(
        StoredRun.Member member,
        @Nullable String step,
        TimeSpan span,
        boolean betweenSteps,
        IdleCause cause,
        int slice,
        int lane) {}
