package dev.ridgeline.query.tables;

import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.model.Lazy;
import dev.ridgeline.model.Missing;
import dev.ridgeline.store.StoredCapture;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.timeline.CaptureTimeline;
import java.util.function.Supplier;

/** One capture during one scan. Threads share it. */
final class QueriedCapture {
    final RunAnalysis run;
    final StoredRun.Member member;
    final StoredCapture stored;

    /** Added to its times, it gives positions from the run's origin. */
    final long shiftNs;

    final Supplier<CaptureTimeline> timeline;
    final Supplier<StepLookup> steps;
    private final long firstId;

    /** @param number its place among the captures of all runs of the query */
    QueriedCapture(RunAnalysis run, StoredRun.Member member, int number) {
        this.run = run;
        this.member = member;
        stored = member.open();
        shiftNs = run.shiftOf(member);
        firstId = (long) number << Integer.SIZE;
        timeline = new Lazy<>(() -> new CaptureTimeline(stored));
        steps = new Lazy<>(() -> new StepLookup(this));
    }

    /** Unique among the slices of all runs of the query. */
    long idOf(int slice) {
        return slice == Missing.INDEX ? Missing.VALUE : firstId + slice;
    }
}
