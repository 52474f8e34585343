package dev.ridgeline.fusion;

import dev.ridgeline.model.BinarySearch;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** The sizes and ready times of gradients, in ready order. */
public final class Gradients {
    private final long[] readyNs;
    private final long[] bytesBefore;

    /** The gradients whose data type or group differs from the one before. */
    private final BitSet newKinds = new BitSet();

    public Gradients(long[] bytes, long[] readyNs) {
        if (bytes.length == 0 || bytes.length != readyNs.length) {
            throw new IllegalArgumentException("%d sizes and %d ready times".formatted(bytes.length, readyNs.length));
        }
        this.readyNs = readyNs.clone();
        this.bytesBefore = new long[bytes.length + 1];
        for (int index = 0; index < bytes.length; index++) {
            if (bytes[index] < 0 || readyNs[index] < (index == 0 ? 0 : readyNs[index - 1])) {
                throw new IllegalArgumentException(
                        "gradient %d has a negative size, or is out of ready order".formatted(index));
            }
            bytesBefore[index + 1] = Math.addExact(bytesBefore[index], bytes[index]);
        }
    }

    public int count() {
        return readyNs.length;
    }

    public long readyNs(int index) {
        return readyNs[index];
    }

    /** Not a copy: do not change it. */
    public long[] readyTimes() {
        return readyNs;
    }

    public long lastReadyNs() {
        return readyNs[count() - 1];
    }

    /** The size of the gradients from {@code from} up to, but without, {@code to}. */
    public long bytes(int from, int to) {
        return bytesBefore[to] - bytesBefore[from];
    }

    public long[] sizes() {
        return IntStream.range(0, count())
                .mapToLong(index -> bytes(index, index + 1))
                .toArray();
    }

    /** The same gradients, of which only those of equal kinds may share a bucket. */
    public Gradients ofKinds(List<?> kinds) {
        Gradients parted = readyAt(readyNs);
        IntStream.range(1, count())
                .filter(index -> !kinds.get(index).equals(kinds.get(index - 1)))
                .forEach(parted.newKinds::set);
        return parted;
    }

    /** Whether some kind comes back after another. */
    public static boolean alternate(List<?> kinds) {
        return IntStream.range(1, kinds.size())
                        .filter(index -> !kinds.get(index).equals(kinds.get(index - 1)))
                        .count()
                >= kinds.stream().distinct().count();
    }

    boolean startsKind(int index) {
        return newKinds.get(index);
    }

    boolean keepsKindsApart(List<Integer> ends) {
        return newKinds.stream().allMatch(first -> Collections.binarySearch(ends, first - 1) >= 0);
    }

    public Gradients readyAt(long[] timesNs) {
        Gradients moved = new Gradients(sizes(), timesNs);
        moved.newKinds.or(newKinds);
        return moved;
    }

    /** Each is ready when the next one was. */
    Gradients eachWaitingForTheNext() {
        return readyAt(IntStream.range(0, count())
                .mapToLong(index -> readyNs[Math.min(index + 1, count() - 1)])
                .toArray());
    }

    /** The gradient with which those from {@code from} on come to more than so many bytes; the count if they never do. */
    public int firstExceeding(int from, long bytes) {
        return bytes >= bytes(from, count())
                ? count()
                : Math.max(
                        from, BinarySearch.firstAbove(bytesBefore, bytesBefore.length, bytesBefore[from] + bytes) - 1);
    }

    /** -1 if none is ready by then. */
    public int lastReadyBy(long timeNs) {
        return BinarySearch.firstAbove(readyNs, readyNs.length, timeNs) - 1;
    }

    /** No plan finishes earlier, since nothing from a gradient on can leave before that is ready. */
    public double lowerBoundNs(CollectiveCost cost) {
        return IntStream.range(0, count())
                .mapToDouble(index -> (double) readyNs[index] + cost.of(bytes(index, count())))
                .max()
                .orElseThrow();
    }
}
