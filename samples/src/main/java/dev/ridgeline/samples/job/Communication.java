package dev.ridgeline.samples.job;

/** What a group's ranks can do together. */
public enum Communication {
    ALL_REDUCE("allReduce", "HcclAllreduce"),
    REDUCE_SCATTER("reduceScatter", "HcclReduceScatter"),
    ALL_GATHER("allGather", "HcclAllGather"),
    ALL_TO_ALL("alltoallv", "HcclAlltoAllV"),
    SEND("send", "HcclSend"),
    RECEIVE("receive", "HcclRecv"),
    BATCH("batchSendRecv", "HcclBatchSendRecv");

    /** As the profiler spells it. */
    public final String word;

    public final String hostOp;

    Communication(String word, String hostOp) {
        this.word = word;
        this.hostOp = hostOp;
    }

    public boolean isPointToPoint() {
        return compareTo(SEND) >= 0;
    }

    /** What a ring puts on each link. The payload of a reduce-scatter or an all-gather is one shard. */
    public long wireBytes(long payloadBytes, int ranks) {
        return switch (this) {
            case ALL_REDUCE -> payloadBytes * 2 * (ranks - 1) / ranks;
            case REDUCE_SCATTER, ALL_GATHER -> payloadBytes * (ranks - 1);
            case ALL_TO_ALL -> payloadBytes * (ranks - 1) / ranks;
            default -> payloadBytes;
        };
    }
}
