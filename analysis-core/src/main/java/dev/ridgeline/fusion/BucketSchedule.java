package dev.ridgeline.fusion;

import java.util.ArrayList;
import java.util.List;

/**
 * A split replayed under a cost, with times rounded to nanoseconds only at the end.
 *
 * @param ends the index of each bucket's last gradient
 */
public record BucketSchedule(List<Integer> ends, List<Slot> slots, ExactTime finish, long tailNs) {
    /** One bucket on the channel. */
    public record Slot(long bytes, long startNs, long endNs) {}

    public static BucketSchedule replay(Gradients gradients, CollectiveCost cost, List<Integer> ends) {
        if (ends.isEmpty() || ends.get(ends.size() - 1) != gradients.count() - 1) {
            throw new IllegalArgumentException(
                    "the ends %s do not close with gradient %d".formatted(ends, gradients.count() - 1));
        }
        List<Slot> slots = new ArrayList<>();
        // The channel is free at wholeNs + nsPerByte * queuedBytes.
        long wholeNs = 0;
        long queuedBytes = 0;
        int first = 0;
        for (int end : ends) {
            if (end < first) {
                throw new IllegalArgumentException("the ends %s do not ascend".formatted(ends));
            }
            if (cost.sign(wholeNs - gradients.readyNs(end), queuedBytes) < 0) {
                wholeNs = gradients.readyNs(end);
                queuedBytes = 0;
            }
            long startNs = wholeNs + Math.round(cost.nsPerByte() * (double) queuedBytes);
            long bytes = gradients.bytes(first, end + 1);
            wholeNs += cost.alphaNs();
            queuedBytes += bytes;
            slots.add(new Slot(bytes, startNs, wholeNs + Math.round(cost.nsPerByte() * (double) queuedBytes)));
            first = end + 1;
        }
        return new BucketSchedule(
                List.copyOf(ends),
                slots,
                new ExactTime(wholeNs, queuedBytes),
                slots.get(slots.size() - 1).endNs() - gradients.lastReadyNs());
    }

    public long finishNs() {
        return slots.get(slots.size() - 1).endNs();
    }

    /** The index of a bucket's first gradient. */
    public int firstOf(int bucket) {
        return bucket == 0 ? 0 : ends.get(bucket - 1) + 1;
    }
}
