package dev.ridgeline.analysis.backward;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.model.BinarySearch;
import dev.ridgeline.model.Missing;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.stream.LongStream;

/**
 * When the device was done with all that a thread had launched by given moments. A gradient's op launches no kernel,
 * so this is its ready time.
 */
final class GradientReadyTimes {
    private static final class HostThread {
        final LongArrayList momentsNs = new LongArrayList();
        long[] doneNs = new long[0];
        long[] resumedNs = new long[0];
    }

    private final Int2ObjectOpenHashMap<HostThread> issuers = new Int2ObjectOpenHashMap<>(2);

    void addQuery(int lane, long hostTimeNs) {
        issuers.computeIfAbsent(lane, unseen -> new HostThread()).momentsNs.add(hostTimeNs);
    }

    void endQueries() {
        for (HostThread issuer : issuers.values()) {
            issuer.momentsNs.unstableSort(null);
            issuer.doneNs = new long[issuer.momentsNs.size()];
            Arrays.fill(issuer.doneNs, Missing.VALUE);
            issuer.resumedNs = new long[issuer.doneNs.length];
            Arrays.fill(issuer.resumedNs, Long.MAX_VALUE);
        }
    }

    void addKernel(int lane, long issueNs, long startNs, long endNs) {
        HostThread issuer = issuers.get(lane);
        int next = issuer == null
                ? 0
                : BinarySearch.firstAbove(issuer.momentsNs.elements(), issuer.doneNs.length, issueNs);
        if (issuer != null && next < issuer.doneNs.length) {
            issuer.doneNs[next] = Math.max(issuer.doneNs[next], endNs);
        }
        if (issuer != null && next > 0) {
            issuer.resumedNs[next - 1] = Math.min(issuer.resumedNs[next - 1], startNs);
        }
    }

    void endKernels() {
        for (HostThread issuer : issuers.values()) {
            for (int index = 1; index < issuer.doneNs.length; index++) {
                issuer.doneNs[index] = Math.max(issuer.doneNs[index], issuer.doneNs[index - 1]);
                int back = issuer.doneNs.length - index;
                issuer.resumedNs[back - 1] = Math.min(issuer.resumedNs[back - 1], issuer.resumedNs[back]);
            }
        }
    }

    /** For a moment that was asked about; {@link Missing#VALUE} if the thread had launched nothing by then. */
    long doneBy(int lane, long hostTimeNs) {
        HostThread issuer = requireNonNull(issuers.get(lane));
        return issuer.doneNs[
                BinarySearch.firstAbove(issuer.momentsNs.elements(), issuer.doneNs.length, hostTimeNs) - 1];
    }

    /** From then until the thread's next kernel starts; none if there is no kernel on one side of the moment. */
    LongStream pauseAt(int lane, long hostTimeNs) {
        HostThread issuer = requireNonNull(issuers.get(lane));
        int at = BinarySearch.firstAbove(issuer.momentsNs.elements(), issuer.doneNs.length, hostTimeNs) - 1;
        return issuer.doneNs[at] == Missing.VALUE || issuer.resumedNs[at] == Long.MAX_VALUE
                ? LongStream.empty()
                : LongStream.of(Math.max(0, issuer.resumedNs[at] - issuer.doneNs[at]));
    }
}
