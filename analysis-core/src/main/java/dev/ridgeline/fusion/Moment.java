package dev.ridgeline.fusion;

/** The time {@code wholeNs + nsPerByte * bytes}. Every time in a schedule has that form, so they compare exactly. */
public record Moment(long wholeNs, long bytes) {
    int compareTo(Moment other, Cost cost) {
        return cost.sign(wholeNs - other.wholeNs, bytes - other.bytes);
    }

    public double ns(Cost cost) {
        return (double) wholeNs + cost.nsPerByte() * (double) bytes;
    }
}
