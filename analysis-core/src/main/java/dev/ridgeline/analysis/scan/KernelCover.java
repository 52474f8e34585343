package dev.ridgeline.analysis.scan;

import dev.ridgeline.model.BinarySearch;
import dev.ridgeline.store.Manifest;
import dev.ridgeline.store.StoredCapture;
import dev.ridgeline.store.arrow.AccessMode;
import dev.ridgeline.store.arrow.ArrowTable;
import dev.ridgeline.store.tables.CaptureTable;
import dev.ridgeline.store.tables.Tasks;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Optional;

/** How much of any stretch of one capture has a kernel running. */
public final class KernelCover {
    private final LongArrayList startsNs = new LongArrayList();
    private final LongArrayList endsNs = new LongArrayList();
    private final LongArrayList coveredBeforeNs = new LongArrayList();

    private KernelCover() {}

    /** Empty where the kernels were not recorded, unless the vendor's table says that none ran beside a collective. */
    public static Optional<KernelCover> of(StoredCapture capture) {
        Manifest manifest = capture.manifest();
        if (manifest.kernels() != Manifest.Kernels.WHOLE
                || (manifest.counts().kernels() == null
                        && manifest.vendorSteps().stream().anyMatch(step -> step.overlappedNs() > 0))) {
            return Optional.empty();
        }
        KernelCover cover = new KernelCover();
        IntervalUnion kernels = new IntervalUnion();
        try (ArrowTable<Tasks> tasks = capture.open(CaptureTable.TASKS, AccessMode.STREAMED)) {
            for (TaskCursor task = new TaskCursor(tasks, capture); task.next(); ) {
                if (task.isKernel() && task.endNs() > kernels.lastNs()) {
                    cover.coveredBeforeNs.add(kernels.lengthNs());
                    cover.startsNs.add(kernels.add(task.startNs(), task.endNs()));
                    cover.endsNs.add(task.endNs());
                }
            }
        }
        return Optional.of(cover);
    }

    public long coveredNs(long fromNs, long toNs) {
        return coveredUntil(toNs) - coveredUntil(fromNs);
    }

    private long coveredUntil(long timeNs) {
        int last = BinarySearch.firstAbove(startsNs.elements(), startsNs.size(), timeNs) - 1;
        return last < 0
                ? 0
                : coveredBeforeNs.getLong(last) + Math.min(timeNs, endsNs.getLong(last)) - startsNs.getLong(last);
    }
}
