package dev.ridgeline.fusion;

/** The time {@code wholeNs + nsPerByte * bytes}. Every time in a schedule has that form, so they compare exactly. */
public record ExactTime(long wholeNs, long bytes) {
    int compareTo(ExactTime other, CollectiveCost cost) {
        return cost.sign(wholeNs - other.wholeNs, bytes - other.bytes);
    }

    public double ns(CollectiveCost cost) {
        return (double) wholeNs + cost.nsPerByte() * (double) bytes;
    }
}
