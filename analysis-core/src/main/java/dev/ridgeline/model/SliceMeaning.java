package dev.ridgeline.model;

/** What a slice means for training. The ordinal is stored, so constants are only ever appended; the first 31 fit a set. */
public enum SliceMeaning {
    NONE,
    /** A step on the host; tasks belong to it through the op that issued them. */
    STEP,
    BACKWARD_NODE,
    GRADIENT,
    OPTIMIZER,
    ZERO_GRAD,
    /** Copies reduced gradients out of their bucket; on the backward thread, but not backward work. */
    COPY_BACK,
    PYTHON_FRAME,
    /** A step stamped by the device in graph mode; tasks belong to it by their start. */
    ITERATION,
    /** Graph mode: from the start of forward to the end of backward. */
    FORWARD_AND_BACKWARD,
    /** Graph mode: a kernel of the backward graph. */
    BACKWARD_KERNEL,
    /** Graph mode: a span of gradient communication. */
    GRADIENT_REDUCE,
    /** A host op that states the payload of the collective issued under it. */
    COLLECTIVE_CALL,
    /** A receive in which a pipeline stage waits for the one before it. */
    BUBBLE,
    /** Graph mode: a kernel whose start says that a gradient is ready. */
    GRADIENT_MARKER,
    /** A range that is a call of an RL role. */
    ROLE,
    /** A range that the profiler made itself. */
    PROFILER_RANGE,
    /** A whole model's forward pass over one micro-batch. */
    FORWARD_CALL,
    /** Megatron's range around one layer. */
    LAYER,
    // The vendor's own lanes, from which a capture without tasks takes its figures.
    VENDOR_COMPUTING,
    VENDOR_COMMUNICATION,
    VENDOR_NOT_OVERLAPPED,
    VENDOR_FREE,
    /** Reduces statistics of a batch in backward, and no gradients. */
    BATCH_STATISTICS,
    /** FSDP's reduction of one wrapped module's gradients. */
    SHARDED_REDUCE,
    /** In a task's context: its launch is older than the first one that was recorded. */
    BEFORE_RECORDING,
    /** Begins a forward pass without enclosing it. */
    FORWARD_START,
    DATA_LOADER,
    GARBAGE_COLLECTION,
    COMPILATION,
    /** A runtime call that returns only when the device has finished. */
    SYNC,
    /** A device task that holds its stream until another stream has reached an event. */
    EVENT_WAIT,
    /** A kernel whose work grows with the tokens that are routed to the rank's experts. */
    EXPERT_KERNEL,
    /** A kernel that picks the next token. */
    TOKEN_CHOICE,
    /** Attention over whole sequences, as in prefill and in training. */
    SEQUENCE_ATTENTION,
    /** Attention of one new token over a cache. */
    DECODE_ATTENTION,
    /** A reduce-scatter whose payload is one rank's shard, and not the whole input. */
    COUNTS_SHARD,
    /** An op that reads a value, and so waits for the device unless its tensor is on the host. */
    MAY_SYNC,
    /** The runtime call that makes a stream wait for an event. */
    EVENT_WAIT_CALL,
    /** A runtime call that takes device memory from the driver, or gives it back. */
    ALLOCATOR_CALL;

    private static final SliceMeaning[] BY_CODE = values();

    public static SliceMeaning of(int code) {
        return BY_CODE[code];
    }

    /** This meaning as a member of a set held in an int. */
    public int bit() {
        return this == NONE || ordinal() >= Integer.SIZE - 1 ? 0 : 1 << ordinal();
    }

    public boolean isIn(int set) {
        return (set & bit()) != 0;
    }

    public boolean isVendorsOverlap() {
        return compareTo(VENDOR_COMPUTING) >= 0 && compareTo(VENDOR_FREE) <= 0;
    }
}
