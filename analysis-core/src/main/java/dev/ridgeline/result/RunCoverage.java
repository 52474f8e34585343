package dev.ridgeline.result;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a run holds, and what it lacks for each analysis. */
public interface RunCoverage {
    String run();

    /** The known ranks, ascending. */
    List<Integer> ranks();

    /** The job's number of ranks, if the captures say. */
    @Nullable
    Integer expectedRanks();

    List<String> roles();

    /** The step numbers; a capture without step markers has none. */
    List<String> steps();

    /** One for each analysis that cannot run, or not fully. The code is the command's name; the message has the setting. */
    List<Warning> gaps();
}
