package dev.ridgeline.result;

/** A collective of n bytes takes {@code alphaNs + nsPerByte * n} when no rank is late. */
public interface CommunicationCost {
    long alphaNs();

    double nsPerByte();

    /**
     * {@code fitted} from the trace, {@code assumed} where that could not give the start-up cost,
     * {@code modelled} from a cluster's shape, or {@code given}.
     */
    String origin();
}
