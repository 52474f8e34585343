package dev.ridgeline.fusion.cluster;

import dev.ridgeline.text.InvalidValueException;

/**
 * One level of a cluster. Bandwidths are in GB/s, which is bytes per nanosecond.
 *
 * @param planes how many ranks of the level below each send their own part of a reduction across this one
 * @param bandwidth of one port
 * @param reduceBandwidth 0 if reducing takes no time of its own
 * @param syncNs for each step
 * @param jitterNs for each collective
 */
public record ClusterLevel(
        int ranks,
        CollectiveAlgorithm algorithm,
        int planes,
        int ports,
        double bandwidth,
        double reduceBandwidth,
        long syncNs,
        long jitterNs) {
    private static final long STEP_NS = 500;
    private static final long PORT_NS = 400;

    public ClusterLevel {
        if (ranks < 1
                || planes < 1
                || ports < 1
                || !(bandwidth > 0)
                || !(reduceBandwidth >= 0)
                || syncNs < 0
                || jitterNs < 0) {
            throw new InvalidValueException("advice.level_values");
        }
    }

    /** The devices of one server, with the graph compiler's constants. */
    public static ClusterLevel server(int devices, CollectiveAlgorithm algorithm, double bandwidth) {
        return new ClusterLevel(devices, algorithm, 1, 4, bandwidth, 0, 10_000, 100_000);
    }

    /** The servers, with the graph compiler's constants. Each device of a server has a plane. */
    public static ClusterLevel network(int servers, int devices, CollectiveAlgorithm algorithm, double bandwidth) {
        return new ClusterLevel(servers, algorithm, devices, 1, bandwidth, 209.7152, 15_000, 1_000_000);
    }

    double startUpNs(AlgorithmCoefficients work) {
        return work.steps() * (double) (syncNs + STEP_NS) + (double) (PORT_NS * (ports - 1) + jitterNs);
    }

    double nsPerByte(AlgorithmCoefficients work) {
        return work.transfer() / (ports * bandwidth) + (reduceBandwidth == 0 ? 0 : work.reduced() / reduceBandwidth);
    }
}
