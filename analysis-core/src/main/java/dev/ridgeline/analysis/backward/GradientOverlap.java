package dev.ridgeline.analysis.backward;

import dev.ridgeline.analysis.scan.IntervalUnion;
import dev.ridgeline.analysis.steps.GradientTransfer;
import dev.ridgeline.model.Missing;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One step's gradient communication, and how much of it lies beside backward kernels. */
final class GradientOverlap {
    final List<GradientTransfer> transfers;
    private final IntervalUnion union = new IntervalUnion();
    /** The part of each transfer that no earlier one covers starts here. */
    private final long[] ownFromNs;

    private final long[] hiddenNs;
    private final List<LongArrayList> hiddenPieces = new ArrayList<>();
    private long unionHiddenNs;
    private int firstOpen;

    /** @param transfers in order of start */
    GradientOverlap(List<GradientTransfer> transfers, boolean keepPieces) {
        this.transfers = transfers;
        ownFromNs = new long[transfers.size()];
        hiddenNs = new long[transfers.size()];
        for (int index = 0; index < transfers.size(); index++) {
            ownFromNs[index] = union.add(
                    transfers.get(index).startNs(), transfers.get(index).endNs());
            if (keepPieces) {
                hiddenPieces.add(new LongArrayList());
            }
        }
    }

    /** Takes the next piece of the backward kernels' union; pieces ascend and never overlap. */
    void addBackward(long startNs, long endNs) {
        while (firstOpen < transfers.size() && transfers.get(firstOpen).endNs() <= startNs) {
            firstOpen++;
        }
        for (int index = firstOpen;
                index < transfers.size() && transfers.get(index).startNs() < endNs;
                index++) {
            long from = Math.max(startNs, transfers.get(index).startNs());
            long to = Math.min(endNs, transfers.get(index).endNs());
            if (from < to) {
                hiddenNs[index] += to - from;
                unionHiddenNs += Math.max(0, to - Math.max(from, ownFromNs[index]));
                if (!hiddenPieces.isEmpty()) {
                    hiddenPieces.get(index).add(from);
                    hiddenPieces.get(index).add(to);
                }
            }
        }
    }

    @Nullable
    Long unionNs() {
        return union.busyNs();
    }

    @Nullable
    Long hiddenNs() {
        return transfers.isEmpty() ? null : unionHiddenNs;
    }

    @Nullable
    Long tailNs(long backwardEndNs) {
        return transfers.isEmpty() ? null : Math.max(0, union.lastNs() - backwardEndNs);
    }

    @Nullable
    List<Long> payloads() {
        boolean allKnown =
                !transfers.isEmpty() && transfers.stream().allMatch(transfer -> transfer.bytes() != Missing.VALUE);
        return allKnown ? transfers.stream().map(GradientTransfer::bytes).toList() : null;
    }

    Bucket bucket(
            int index,
            @Nullable Integer gradientCount,
            long readyNs,
            boolean hiddenIsKnown,
            PhaseAnalysis.Output output) {
        GradientTransfer transfer = transfers.get(index);
        long shiftNs = output.shiftNs();
        long[] pieces = hiddenPieces.isEmpty()
                ? new long[0]
                : hiddenPieces
                        .get(index)
                        .longStream()
                        .map(timeNs -> timeNs + shiftNs)
                        .toArray();
        return new Bucket(
                index,
                output.strings().get(transfer.name()),
                Missing.toNull(transfer.bytes()),
                gradientCount,
                readyNs == Missing.VALUE ? null : readyNs + shiftNs,
                transfer.startNs() + shiftNs,
                transfer.endNs() - transfer.startNs(),
                hiddenIsKnown ? hiddenNs[index] : null,
                Missing.toNull(transfer.transitNs()),
                Missing.toNull(transfer.waitNs()),
                transfer.slice(),
                output.strings().find(transfer.group()),
                pieces);
    }
}
