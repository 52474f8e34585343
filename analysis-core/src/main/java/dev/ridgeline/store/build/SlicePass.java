package dev.ridgeline.store.build;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.batch.EventBatch.LinkEnd;
import dev.ridgeline.batch.EventBatch.Slice;
import dev.ridgeline.io.Progress;
import dev.ridgeline.model.LinkKind;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.SliceKind;
import dev.ridgeline.model.SliceMeaning;
import dev.ridgeline.store.spill.RecordCursor;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The one pass over all slices, lane by lane in time order, that feeds every table. */
final class SlicePass {
    private static final int CANCEL_CHECK_MASK = (1 << 16) - 1;

    final DenseRangeFinder range = new DenseRangeFinder();
    long firstHostOpNs = Missing.VALUE;

    private final SliceClassifier classifier;
    private final LaneOrder plan;
    private final SliceNester nester;
    private final LinkTableWriter links;
    private final TaskTableWriter tasks;
    private final MarkTableWriter marks;
    private final HostOperators operators;
    private final HostTransfers transfers = new HostTransfers();
    private final WorkerGroups workerGroups;
    private final RecordCursor slice;
    private final RecordCursor end;
    private final long timeBaseNs;
    private final boolean hasCorrelations;
    /** The keys of flows that end at the lane's next slice. */
    private final LongArrayList awaitingSlice = new LongArrayList();

    private boolean hasEnd;
    private int stagedLane = Missing.INDEX;
    private int lane = Missing.INDEX;
    private boolean allBackward;
    private SliceClassifier.@Nullable Tag[] tags = new SliceClassifier.Tag[0];

    SlicePass(
            EventCollector collector,
            SliceClassifier classifier,
            LaneOrder plan,
            SliceTableWriter rows,
            LinkTableWriter links,
            TaskTableWriter tasks,
            MarkTableWriter marks)
            throws IOException {
        this.classifier = classifier;
        this.plan = plan;
        this.nester = new SliceNester(rows);
        this.links = links;
        this.tasks = tasks;
        this.marks = marks;
        this.hasCorrelations = collector.hasCorrelations;
        this.operators = new HostOperators(tasks);
        this.workerGroups = new WorkerGroups(collector, plan, classifier.dialect.workersPerGroup());
        this.slice = collector.slices.sorted();
        this.end = collector.linkEnds.sorted();
        this.timeBaseNs = collector.facts().timeBaseNs;
    }

    void run(Progress progress) throws IOException {
        hasEnd = end.next();
        for (int count = 0; slice.next(); count++) {
            if ((count & CANCEL_CHECK_MASK) == 0) {
                progress.advance(0);
            }
            // An end that names its slice has that slice's key, so it comes up just after it.
            while (hasEnd && end.compareTo(slice, LinkEnd.KIND) < 0) {
                bindEnd();
            }
            if (slice.getInt(Slice.LANE) != stagedLane) {
                switchLane(slice.getInt(Slice.LANE));
            }
            if (lane != Missing.INDEX) {
                placeSlice();
            }
        }
        while (hasEnd) {
            bindEnd();
        }
        awaitingSlice.forEach(key -> links.countOrphan());
        operators.flush();
        transfers.finish(tasks, links, workerGroups);
        if (lane != Missing.INDEX) {
            nester.finishLane(plan);
        }
    }

    private void switchLane(int next) throws IOException {
        if (lane != Missing.INDEX) {
            nester.finishLane(plan);
        }
        awaitingSlice.forEach(key -> links.countOrphan());
        awaitingSlice.clear();
        stagedLane = next;
        lane = plan.placeOf(next);
        tags = classifier.tagsOn(next);
        allBackward = classifier.isAllBackward(next);
        nester.startLane(lane);
    }

    private void placeSlice() throws IOException {
        SliceClassifier.Tag tag = requireNonNull(tags[slice.getInt(Slice.LABEL)]);
        long startNs = slice.get(Slice.START) + timeBaseNs;
        PlacedSlice placed = nester.place(startNs, startNs - slice.get(Slice.MINUS_DURATION), tag);
        placed.bytes = slice.get(Slice.BYTES);
        placed.arguments = slice.get(Slice.ARGUMENTS);
        range.add(placed.startNs);
        range.add(placed.endNs);
        if (tag.kind() == SliceKind.HOST_OP
                && tag.meaning() != SliceMeaning.PYTHON_FRAME
                && (firstHostOpNs == Missing.VALUE || startNs < firstHostOpNs)) {
            firstHostOpNs = startNs;
        }
        if (classifier.computesOnHost) {
            addHostWork(placed);
        }
        if (tag.isTask() && !classifier.computesOnHost) {
            tasks.add(placed, tag.kind(), plan.groupAt(lane));
        } else if (MarkTableWriter.holds(tag)) {
            marks.add(placed, tag.meaning());
        }
        if (allBackward && placed.parent == PlacedSlice.NO_HANDLE) {
            marks.add(placed, SliceMeaning.BACKWARD_NODE);
        }
        for (int flow = 0; flow < awaitingSlice.size(); flow++) {
            addEnd(LinkKind.OTHER, awaitingSlice.getLong(flow), true, startNs, placed, true);
        }
        awaitingSlice.clear();
        long correlation = slice.get(Slice.CORRELATION);
        if (correlation != Missing.VALUE
                && !classifier.computesOnHost
                && (tag.kind() == SliceKind.LAUNCH || tag.kind().isDeviceTask())) {
            addEnd(tag.launchLink(), correlation, tag.kind().isDeviceTask(), slice.get(Slice.ORDER), placed, false);
        }
        while (hasEnd && end.compareTo(slice, LinkEnd.KIND) == 0) {
            addEnd(placed, false);
            hasEnd = end.next();
        }
    }

    private void addHostWork(PlacedSlice placed) throws IOException {
        int context = nester.openMeanings() | placed.tag.meaning().bit();
        transfers.add(placed, lane, context, slice.get(Slice.CORRELATION));
        if (!classifier.onlyCommunicates(stagedLane)) {
            operators.add(placed, lane, context);
        }
    }

    /** Binds a flow's end to the slice under it. */
    private void bindEnd() throws IOException {
        int endLane = end.getInt(LinkEnd.LANE);
        PlacedSlice under = endLane == stagedLane && lane != Missing.INDEX
                ? nester.sliceAt(end.get(LinkEnd.TIME) + timeBaseNs)
                : null;
        if (end.getInt(LinkEnd.KIND) == LinkKind.LAUNCH.ordinal() && hasCorrelations) {
            hasEnd = end.next();
            return;
        }
        if (end.get(LinkEnd.IS_TARGET) == LinkEnd.TARGET_IS_NEXT
                && (under == null || under.startNs != end.get(LinkEnd.TIME) + timeBaseNs)) {
            awaitNextSlice(endLane);
        } else if (under != null) {
            addEnd(under, true);
        } else if (plan.placeOf(endLane) != Missing.INDEX || !classifier.hasSlices(endLane)) {
            links.countOrphan();
        }
        hasEnd = end.next();
    }

    /** An end that comes before its lane's first slice comes up before the lane does. */
    private void awaitNextSlice(int endLane) throws IOException {
        if (endLane != stagedLane && classifier.hasSlices(endLane)) {
            switchLane(endLane);
        }
        if (endLane == stagedLane && lane != Missing.INDEX) {
            awaitingSlice.add(end.get(LinkEnd.KEY));
        } else if (!classifier.hasSlices(endLane)) {
            links.countOrphan();
        }
    }

    private void addEnd(PlacedSlice placed, boolean isFlow) throws IOException {
        LinkKind stated = LinkKind.of(end.getInt(LinkEnd.KIND));
        // A launch that a flow starts from lies in its op, and so stands for it.
        LinkKind kind = isFlow && stated == LinkKind.LAUNCH ? LinkKind.ISSUE : stated;
        // Ids of issue links can repeat only within one nanosecond, where the source's order pairs them.
        long order = kind == LinkKind.ISSUE ? end.get(LinkEnd.ORDER) : end.get(LinkEnd.TIME) + timeBaseNs;
        addEnd(kind, end.get(LinkEnd.KEY), end.get(LinkEnd.IS_TARGET) != 0, order, placed, isFlow);
    }

    private void addEnd(LinkKind kind, long key, boolean isTarget, long order, PlacedSlice placed, boolean isFlow)
            throws IOException {
        int context = 0;
        PlacedSlice call = null;
        if (kind == LinkKind.ISSUE && !isTarget) {
            context = nester.openMeanings()
                    | placed.tag.meaning().bit()
                    | (allBackward ? SliceMeaning.BACKWARD_NODE.bit() : 0);
            call = SliceMeaning.COLLECTIVE_CALL.isIn(context) ? nester.innermost(SliceMeaning.COLLECTIVE_CALL) : null;
        }
        links.addEnd(
                kind, key, isTarget, kind == LinkKind.LAUNCH ? placed.startNs : order, placed, isFlow, context, call);
    }
}
