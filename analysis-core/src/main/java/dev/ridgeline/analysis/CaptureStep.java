package dev.ridgeline.analysis;

import dev.ridgeline.result.StepRow;
import dev.ridgeline.store.StoredRun;
import org.jspecify.annotations.Nullable;

/** See {@link StepRow}. */
public record CaptureStep<T>(
        String run, StoredRun.Member member, @Nullable String step, T figures) implements StepRow<T> {
    @Override
    public String capture() {
        return member.id();
    }

    @Override
    public @Nullable Integer rank() {
        return member.rank();
    }

    @Override
    public @Nullable Integer device() {
        return member.device();
    }

    @Override
    public @Nullable String role() {
        return member.role();
    }

    @Override
    public boolean partial() {
        return member.partial();
    }

    <R> StepRow<R> with(R other) {
        return new CaptureStep<>(run, member, step, other);
    }
}
