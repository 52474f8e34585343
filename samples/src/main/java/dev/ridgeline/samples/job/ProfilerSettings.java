package dev.ridgeline.samples.job;

/**
 * What the profiler keeps. None of it changes when anything happens.
 *
 * @param launchFlows whether a text export has the enqueue-to-dequeue and host-to-device arrows, as real ones do
 */
public record ProfilerSettings(
        ProfilerLevel level,
        boolean stepMarkers,
        boolean shapes,
        boolean stacks,
        boolean mstx,
        boolean launchFlows,
        boolean memory) {
    public boolean detailed() {
        return level == ProfilerLevel.LEVEL1;
    }
}
