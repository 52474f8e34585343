package dev.ridgeline.samples.job;

/**
 * What the profiler keeps. None of it changes when anything happens.
 *
 * @param launchFlows whether a text export has the enqueue-to-dequeue and host-to-device arrows, as real ones do
 */
public record Recording(
        Level level, boolean stepMarkers, boolean shapes, boolean stacks, boolean mstx, boolean launchFlows) {
    public boolean detailed() {
        return level == Level.LEVEL1;
    }
}
