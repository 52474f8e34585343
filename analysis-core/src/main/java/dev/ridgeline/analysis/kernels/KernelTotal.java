package dev.ridgeline.analysis.kernels;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.analysis.capture.TaskTimeTotals;
import dev.ridgeline.analysis.scan.TaskCursor;
import dev.ridgeline.model.SliceMeaning;
import dev.ridgeline.store.tables.Tasks;
import java.util.LongSummaryStatistics;
import org.jspecify.annotations.Nullable;

/** The kernels of one type, name, shape, operator or line. */
public final class KernelTotal {
    /**
     * What tells rows apart; null where it does not.
     *
     * @param type null for an operator or a line. A kernel whose type was not recorded goes under its name
     */
    public record Label(
            @Nullable String type,
            @Nullable String name,
            @Nullable String shapes,
            @Nullable String inputTypes) {
        public String text() {
            return name != null ? name : type == null ? "-" : shapes == null ? type : type + " " + shapes;
        }
    }

    public final String run;
    public final Label label;
    public final LongSummaryStatistics durationsNs = new LongSummaryStatistics();
    public final StepSums perStep = new StepSums();
    /** Empty unless the totals were measured. */
    public final WorkTotals work = new WorkTotals();

    double share;
    private SliceMeaning meaning = SliceMeaning.NONE;
    private String longestCapture = "";
    private int longestSlice;

    KernelTotal(String run, Label label) {
        this.run = run;
        this.label = label;
    }

    void add(String capture, TaskCursor kernel, @Nullable TaskTimeTotals step) {
        long durationNs = kernel.get(Tasks.DURATION_NS);
        if (durationNs > durationsNs.getMax()) {
            longestCapture = capture;
            meaning = kernel.meaning();
            longestSlice = kernel.getInt(Tasks.SLICE);
        }
        durationsNs.accept(durationNs);
        perStep.add(step, durationNs);
    }

    /** Empty for an operator or a line. */
    public String type() {
        return requireNonNullElse(label.type, "");
    }

    /** Of all the chosen kernels' time. */
    public double share() {
        return share;
    }

    public SliceMeaning meaning() {
        return meaning;
    }

    public String longestCapture() {
        return longestCapture;
    }

    public int longestSlice() {
        return longestSlice;
    }
}
