package dev.ridgeline.capture.debug;

/** A job's heartbeats. Jobs before 1.3 send none, so only one that has sent any can be missed. */
final class HeartbeatMonitor {
    private static final int SHORTEST_PERIOD_S = 5;
    private static final int LONGEST_PERIOD_S = 3600;
    private static final int MISSED_BEATS = 3;

    private long timeoutNs;
    private long heardNs;

    /** False for a first beat whose period is out of range. */
    boolean onHeartbeat(int periodS, long nowNs) {
        if (timeoutNs == 0) {
            if (periodS < SHORTEST_PERIOD_S || periodS > LONGEST_PERIOD_S) {
                return false;
            }
            timeoutNs = MISSED_BEATS * (periodS * 1_000_000_000L + 500_000_000L);
        }
        heardNs = nowNs;
        return true;
    }

    boolean hasStopped(long nowNs) {
        return timeoutNs > 0 && nowNs - heardNs > timeoutNs;
    }

    long timeoutS() {
        return timeoutNs / 1_000_000_000;
    }
}
