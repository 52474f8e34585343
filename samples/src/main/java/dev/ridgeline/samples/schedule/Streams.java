package dev.ridgeline.samples.schedule;

/** The ids of the two device streams. */
public final class Streams {
    public static final int COMPUTE = 2;
    public static final int COMMUNICATION = 5;

    private Streams() {}
}
