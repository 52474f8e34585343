package dev.ridgeline.analysis.run;

import dev.ridgeline.analysis.steps.StepId;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.store.StoredRun;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** See {@link StepRow}. */
public record CaptureStep<T>(String run, StoredRun.Member member, StepId id, T figures) implements StepRow<T> {
    /** Every row that an analysis makes is one. */
    public static <T> CaptureStep<T> of(StepRow<T> row) {
        return (CaptureStep<T>) row;
    }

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
        return id.role() != null ? id.role() : member.role();
    }

    @Override
    public @Nullable String step() {
        return id.label();
    }

    @Override
    public boolean partial() {
        return member.partial();
    }

    public <R> StepRow<R> with(R other) {
        return new CaptureStep<>(run, member, id, other);
    }

    /** Equal for all rows about one step of one capture. */
    public List<Object> key() {
        return List.of(member.id(), id);
    }
}
