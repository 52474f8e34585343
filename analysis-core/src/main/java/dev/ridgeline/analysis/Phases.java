package dev.ridgeline.analysis;

import dev.ridgeline.store.StringTable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Works out one step's phases. It is shown the step's tasks twice, each time in order of start. */
interface Phases {
    /** @param shiftNs is added to every position */
    record Output(StringTable strings, long shiftNs) {}

    record Result(BackwardFigures figures, List<Pass> passes, List<Gradient> gradients, List<Bucket> buckets) {
        static final Result NONE = new Result(BackwardFigures.NONE, List.of(), List.of(), List.of());
    }

    /** The first showing: what must be known before anything can be added up. */
    void survey(TaskCursor task);

    void endSurvey();

    void add(TaskCursor task);

    /** Null for a task that is in none. */
    Pass.@Nullable Phase phaseOf(TaskCursor task);

    Result finish(Output output);
}
