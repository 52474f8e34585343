package dev.ridgeline.ui.run;

import dev.ridgeline.analysis.run.CaptureStep;
import dev.ridgeline.analysis.steps.StepId;
import dev.ridgeline.result.StepRow;
import org.jspecify.annotations.Nullable;

/** One step of one capture. */
public record StepRef(String capture, StepId id) {
    public static StepRef of(StepRow<?> row) {
        return new StepRef(row.capture(), CaptureStep.of(row).id());
    }

    public @Nullable String label() {
        return id.label();
    }

    public boolean is(StepRow<?> row) {
        return equals(of(row));
    }
}
