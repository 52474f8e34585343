package dev.ridgeline.model;

/** What a host event is to a job that has no device, and so computes and communicates on the host. */
public enum HostWork {
    NONE,
    /** Computes. Of nested operators, the outermost one counts. */
    OPERATOR,
    /** Hands a collective, send or receive to the communication library. */
    CALL,
    /** That collective, send or receive as it runs. */
    TRANSFER,
    /** Occurs only in a job that has a device, even if the device was not recorded. */
    SIGN_OF_DEVICE
}
