package dev.ridgeline.analysis.backward;

import dev.ridgeline.analysis.scan.TaskCursor;
import dev.ridgeline.store.StringTable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Works out one step's phases. It is shown the step's tasks twice, each time in order of start. */
public interface PhaseAnalysis {
    /** @param shiftNs is added to every position */
    record Output(StringTable strings, long shiftNs) {}

    record Result(
            BackwardFigures figures,
            List<PhaseSpan> passes,
            List<Gradient> gradients,
            List<Bucket> buckets,
            BucketOverheads overheads,
            BucketOrigin origin) {
        static final Result NONE = new Result(
                BackwardFigures.NONE, List.of(), List.of(), List.of(), BucketOverheads.NONE, BucketOrigin.PLAIN);
    }

    /** The first showing: what must be known before anything can be added up. */
    void prescan(TaskCursor task);

    void endPrescan();

    void add(TaskCursor task);

    /** Null for a task that is in none. */
    PhaseSpan.@Nullable Phase phaseOf(TaskCursor task);

    Result finish(Output output);
}
