package dev.ridgeline.analysis.capture;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.analysis.backward.BackwardFigures;
import dev.ridgeline.analysis.backward.PhaseSpan;
import dev.ridgeline.model.TimeSpan;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One call of a role, or any other range, with the work that it launched.
 *
 * @param name as recorded: the range's, or the folder's
 * @param recognised false for a range that matches no known role
 * @param parent the role that it is nested in
 * @param slice the range's slice; null for a span that only its folder names
 * @param device from the first start to the last end of the kernels and collectives that any thread launched
 */
public record RoleSpan(
        String role,
        String name,
        boolean recognised,
        @Nullable String parent,
        @Nullable String step,
        @Nullable Integer slice,
        @Nullable TimeSpan host,
        @Nullable TimeSpan device,
        @Nullable Work work,
        BackwardFigures backward,
        List<PhaseSpan> microBatches) {
    /** How the device span was spent. */
    public record Work(long computingNs, long notOverlappedNs, long freeNs) {}

    /** The method's wall time where a range gives it, and else the device's. */
    public TimeSpan span() {
        return host != null ? host : requireNonNull(device);
    }

    /** On the host and the device together. */
    public TimeSpan extent() {
        return device == null ? span() : span().spanning(device);
    }

    /** Null if none were recognised. */
    public @Nullable Integer countOf(PhaseSpan.Phase phase) {
        int count = (int)
                microBatches.stream().filter(pass -> pass.phase() == phase).count();
        return count == 0 ? null : count;
    }

    public RoleSpan shifted(long byNs) {
        return new RoleSpan(
                role,
                name,
                recognised,
                parent,
                step,
                slice,
                host == null ? null : host.shifted(byNs),
                device == null ? null : device.shifted(byNs),
                work,
                backward,
                microBatches.stream()
                        .map(pass -> new PhaseSpan(pass.phase(), pass.span().shifted(byNs), pass.busyNs()))
                        .toList());
    }
}
