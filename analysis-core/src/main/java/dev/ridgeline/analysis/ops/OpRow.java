package dev.ridgeline.analysis.ops;

import dev.ridgeline.model.ops.OpResult;
import org.jspecify.annotations.Nullable;

/**
 * One case in one mode, with what a baseline and a model's profile add to it.
 *
 * @param subject the baseline's result if the case has been removed
 * @param superseded whether a later row of the file has the same case
 */
public record OpRow(
        OpResult subject, boolean superseded, @Nullable OpChange change, ModelKernels.@Nullable Match inModel) {
    /** Null if the case has been removed. */
    public @Nullable OpResult now() {
        return is(OpChange.Kind.REMOVED) ? null : subject;
    }

    public @Nullable Long timeNs() {
        return is(OpChange.Kind.REMOVED) ? null : subject.timeNs();
    }

    public @Nullable Long baselineNs() {
        return change == null || change.before() == null
                ? null
                : change.before().timeNs();
    }

    public boolean is(OpChange.Kind kind) {
        return change != null && change.kind() == kind;
    }

    /** In the baseline too, if there is one. */
    public boolean isSwitchedOff() {
        return subject.isSwitchedOff()
                && (change == null || change.before() == null || change.before().isSwitchedOff());
    }
}
