package dev.ridgeline.ui.run;

import dev.ridgeline.result.StepRow;
import org.jspecify.annotations.Nullable;

/** One step of one capture. */
public record StepRef(String capture, @Nullable String label) {
    public static StepRef of(StepRow<?> row) {
        return new StepRef(row.capture(), row.step());
    }

    public boolean is(StepRow<?> row) {
        return equals(of(row));
    }
}
