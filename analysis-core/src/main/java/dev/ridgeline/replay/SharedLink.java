package dev.ridgeline.replay;

import java.util.Arrays;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Transfers that share a link equally. Progress counts the link time that a transfer has had which ran throughout. */
public final class SharedLink {
    private record Entry(int node, double key) {}

    private static final Comparator<Entry> ORDER =
            Comparator.comparingDouble(Entry::key).thenComparingInt(Entry::node);

    private final PriorityQueue<Entry> byStart = new PriorityQueue<>(ORDER);
    private final PriorityQueue<Entry> byProgressAtEnd = new PriorityQueue<>(ORDER);
    private final long[] workNs;
    private double nowNs;
    private double progressNs;

    SharedLink(long[] workNs) {
        this.workNs = workNs;
    }

    /** The reverse of a replay: how long each of these transfers would have taken alone. */
    public static long[] workOf(long[] startsNs, long[] endsNs) {
        long[] timesNs = LongStream.concat(LongStream.of(startsNs), LongStream.of(endsNs))
                .sorted()
                .distinct()
                .toArray();
        int[] change = new int[timesNs.length];
        for (int transfer = 0; transfer < startsNs.length; transfer++) {
            change[Arrays.binarySearch(timesNs, startsNs[transfer])]++;
            change[Arrays.binarySearch(timesNs, endsNs[transfer])]--;
        }
        double[] progressNs = new double[timesNs.length];
        for (int at = 1, running = 0; at < timesNs.length; at++) {
            running += change[at - 1];
            progressNs[at] =
                    progressNs[at - 1] + (running == 0 ? 0 : (double) (timesNs[at] - timesNs[at - 1]) / running);
        }
        return IntStream.range(0, startsNs.length)
                .mapToLong(transfer -> Math.round(progressNs[Arrays.binarySearch(timesNs, endsNs[transfer])]
                        - progressNs[Arrays.binarySearch(timesNs, startsNs[transfer])]))
                .toArray();
    }

    void add(int node, long startNs) {
        byStart.add(new Entry(node, (double) startNs));
    }

    boolean isEmpty() {
        return byStart.isEmpty() && byProgressAtEnd.isEmpty();
    }

    /** Runs until a transfer ends, and returns it. Every transfer that can start before then must have been added. */
    int finishNext() {
        while (true) {
            int running = byProgressAtEnd.size();
            double endNs = running == 0
                    ? Double.POSITIVE_INFINITY
                    : nowNs + (byProgressAtEnd.element().key - progressNs) * running;
            if (byStart.isEmpty() || endNs <= byStart.element().key) {
                nowNs = endNs;
                progressNs = byProgressAtEnd.element().key;
                return byProgressAtEnd.remove().node;
            }
            Entry next = byStart.remove();
            progressNs += running == 0 ? 0 : Math.max(0, next.key - nowNs) / running;
            nowNs = Math.max(nowNs, next.key);
            byProgressAtEnd.add(new Entry(next.node, progressNs + (double) workNs[next.node]));
        }
    }

    long nowNs() {
        return Math.round(nowNs);
    }
}
