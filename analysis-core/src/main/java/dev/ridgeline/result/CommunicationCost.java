package dev.ridgeline.result;

/** A collective of n bytes takes {@code alphaNs + nsPerByte * n} when no rank is late. */
public interface CommunicationCost {
    long alphaNs();

    double nsPerByte();

    /** {@code fitted} from the trace, or {@code assumed} where the trace could not give the start-up cost. */
    String origin();
}
