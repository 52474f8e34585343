package dev.ridgeline.store;

import java.util.Set;
import java.util.regex.Pattern;

/**
 * The run that a batch of sources should end up in. An existing run is the same one if it came from the same folder and
 * has one of these sources; a folder that was emptied and filled again holds another job.
 *
 * @param name the name for a new run; a clash gets a suffix
 * @param nameIsChosen whether the user asked for that name, so that a run of another name will not do
 * @param exists whether it is the run of exactly that name and folder, whatever it holds
 */
public record RunTarget(String name, boolean nameIsChosen, String folder, Set<String> sources, boolean exists) {
    public RunTarget(String name, boolean nameIsChosen, String folder, Set<String> sources) {
        this(name, nameIsChosen, folder, sources, false);
    }

    /** Whether the run has this target's name, with or without the suffix of a clash. */
    public boolean names(String run) {
        return run.matches(Pattern.quote(name) + "(-\\d+)?");
    }
}
