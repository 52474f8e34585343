package dev.ridgeline.analysis.steps;

/**
 * How much of a step was recorded.
 *
 * @param linked the kernels and collectives whose host op is known
 */
public record TaskCounts(long kernels, long collectives, long linked) {
    /** Whether no count differs from the other's by more than this share of it. */
    public boolean isWithin(double share, TaskCounts other) {
        return isWithin(share, kernels, other.kernels)
                && isWithin(share, collectives, other.collectives)
                && isWithin(share, linked, other.linked);
    }

    public TaskCounts max(TaskCounts other) {
        return new TaskCounts(
                Math.max(kernels, other.kernels),
                Math.max(collectives, other.collectives),
                Math.max(linked, other.linked));
    }

    private static boolean isWithin(double share, long count, long other) {
        return (double) Math.abs(count - other) <= share * (double) other;
    }
}
