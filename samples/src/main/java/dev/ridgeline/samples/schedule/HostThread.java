package dev.ridgeline.samples.schedule;

/** The threads of a training process. */
public enum HostThread {
    MAIN,
    /** Takes requests off the task queue and calls CANN. */
    QUEUE,
    AUTOGRAD
}
