package dev.ridgeline.analysis.scan;

import dev.ridgeline.model.BinarySearch;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.store.Manifest;
import dev.ridgeline.store.StoredCapture;
import dev.ridgeline.store.arrow.AccessMode;
import dev.ridgeline.store.arrow.ArrowTable;
import dev.ridgeline.store.tables.CaptureTable;
import dev.ridgeline.store.tables.Tasks;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Optional;
import java.util.stream.Stream;

/** How much of any stretch of one capture has a kernel running. */
public final class KernelCover {
    private final LongArrayList startsNs = new LongArrayList();
    private final LongArrayList endsNs = new LongArrayList();
    private final LongArrayList coveredBeforeNs = new LongArrayList();

    private final IntervalUnion kernels = new IntervalUnion();

    private KernelCover() {}

    /** @param spans by start */
    public static KernelCover of(Stream<TimeSpan> spans) {
        KernelCover cover = new KernelCover();
        spans.forEach(span -> cover.add(span.startNs(), span.endNs()));
        return cover;
    }

    /** Empty where the kernels were not recorded, unless the vendor's table says that none ran beside a collective. */
    public static Optional<KernelCover> of(StoredCapture capture) {
        Manifest manifest = capture.manifest();
        if (manifest.kernels() != Manifest.Kernels.WHOLE
                || (manifest.counts().kernels() == null
                        && manifest.vendorSteps().stream().anyMatch(step -> step.overlappedNs() > 0))) {
            return Optional.empty();
        }
        KernelCover cover = new KernelCover();

        try (ArrowTable<Tasks> tasks = capture.open(CaptureTable.TASKS, AccessMode.STREAMED)) {
            for (TaskCursor task = new TaskCursor(tasks, capture); task.next(); ) {
                if (task.isKernel()) {
                    cover.add(task.startNs(), task.endNs());
                }
            }
        }
        return Optional.of(cover);
    }

    public long coveredNs(long fromNs, long toNs) {
        return coveredUntil(toNs) - coveredUntil(fromNs);
    }

    private void add(long startNs, long endNs) {
        if (endNs > kernels.lastNs()) {
            coveredBeforeNs.add(kernels.lengthNs());
            startsNs.add(kernels.add(startNs, endNs));
            endsNs.add(endNs);
        }
    }

    private long coveredUntil(long timeNs) {
        int last = BinarySearch.firstAbove(startsNs.elements(), startsNs.size(), timeNs) - 1;
        return last < 0
                ? 0
                : coveredBeforeNs.getLong(last) + Math.min(timeNs, endsNs.getLong(last)) - startsNs.getLong(last);
    }
}
