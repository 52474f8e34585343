package dev.ridgeline.analysis;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.model.Searches;
import dev.ridgeline.model.Unknown;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;

/**
 * When the device was done with all that a thread had launched by given moments. A gradient's op launches no kernel,
 * so this is its ready time.
 */
final class Readiness {
    private static final class Issuer {
        final LongArrayList momentsNs = new LongArrayList();
        long[] doneNs = new long[0];
    }

    private final Int2ObjectOpenHashMap<Issuer> issuers = new Int2ObjectOpenHashMap<>(2);

    void ask(int lane, long hostTimeNs) {
        issuers.computeIfAbsent(lane, unseen -> new Issuer()).momentsNs.add(hostTimeNs);
    }

    void endAsking() {
        for (Issuer issuer : issuers.values()) {
            issuer.momentsNs.unstableSort(null);
            issuer.doneNs = new long[issuer.momentsNs.size()];
            Arrays.fill(issuer.doneNs, Unknown.VALUE);
        }
    }

    void addKernel(int lane, long issueNs, long endNs) {
        Issuer issuer = issuers.get(lane);
        int next = issuer == null ? 0 : Searches.firstAbove(issuer.momentsNs.elements(), issuer.doneNs.length, issueNs);
        if (issuer != null && next < issuer.doneNs.length) {
            issuer.doneNs[next] = Math.max(issuer.doneNs[next], endNs);
        }
    }

    void endKernels() {
        for (Issuer issuer : issuers.values()) {
            for (int index = 1; index < issuer.doneNs.length; index++) {
                issuer.doneNs[index] = Math.max(issuer.doneNs[index], issuer.doneNs[index - 1]);
            }
        }
    }

    /** For a moment that was asked about; {@link Unknown#VALUE} if the thread had launched nothing by then. */
    long doneBy(int lane, long hostTimeNs) {
        Issuer issuer = requireNonNull(issuers.get(lane));
        return issuer.doneNs[Searches.firstAbove(issuer.momentsNs.elements(), issuer.doneNs.length, hostTimeNs) - 1];
    }
}
