package dev.ridgeline.analysis.idle;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.model.LaneRole;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.SliceKind;
import dev.ridgeline.model.SliceMeaning;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.store.StoredCapture;
import dev.ridgeline.timeline.CaptureTimeline;
import dev.ridgeline.timeline.SliceRow;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says which op or Python frame a capture's host was in. */
public final class HostWorkNames {
    private final CaptureTimeline timeline;
    private final List<SliceRow> hostRows;
    private final Map<Integer, Map<Boolean, List<SliceRow>>> rowsForLane = new HashMap<>();

    public HostWorkNames(StoredCapture capture) {
        timeline = new CaptureTimeline(capture);
        // In a GPU trace, a thread's ops share their rows with its launch calls.
        hostRows = timeline.lanes.stream()
                .filter(lane -> lane.role() == LaneRole.GENERAL || lane.role() == LaneRole.FRAMEWORK_OPS)
                .flatMap(lane -> lane.rows().stream())
                .filter(row ->
                        row.first() < row.end() && !timeline.kindOf(row.first()).isDeviceTask())
                .toList();
    }

    /** What is to blame; null where the host is not, or nothing was recorded there. */
    @Nullable
    String nameOf(IdleStretch stretch) {
        return switch (stretch.cause()) {
            case HOST_LATE -> during(stretch.span(), stretch.lane()).orElse(null);
            case SYNC, COMPILATION, ALLOCATOR -> callerOf(stretch.slice(), stretch.lane());
            case DATA_LOADER, GARBAGE_COLLECTION -> timeline.nameOf(stretch.slice());
            default -> null;
        };
    }

    /**
     * The shortest op or frame that covers half of the span, and else the one that covers most.
     *
     * @param lane of the thread that sent the next task. It and the Python frames come first
     */
    public Optional<String> during(TimeSpan span, int lane) {
        return preferring(lane, rows -> {
                    ToLongFunction<Integer> covered =
                            slice -> timeline.spanOf(slice).overlapNs(span);
                    List<Integer> slices = slicesIn(rows, span)
                            .filter(slice -> 10 * covered.applyAsLong(slice) >= span.durationNs())
                            .toList();
                    return shortest(slices.stream()
                                    .filter(slice -> 2 * covered.applyAsLong(slice) >= span.durationNs()))
                            .or(() -> slices.stream().max(Comparator.comparingLong(covered)));
                })
                .map(timeline::nameOf);
    }

    /** The op that a runtime call was made for. Users know it by the outermost name, such as aten::item. */
    private String callerOf(int call, int lane) {
        TimeSpan span = timeline.spanOf(call);
        int op = preferring(
                        lane,
                        rows -> shortest(slicesIn(rows, span)
                                .filter(slice -> timeline.spanOf(slice).overlapNs(span) == span.durationNs())))
                .orElse(call);
        while (isOnlyWrapperOf(timeline.parentOf(op), op)) {
            op = timeline.parentOf(op);
        }
        return timeline.nameOf(op);
    }

    private boolean isOnlyWrapperOf(int parent, int op) {
        return parent != Missing.INDEX
                && timeline.kindOf(parent) == SliceKind.HOST_OP
                && Set.of(SliceMeaning.NONE, SliceMeaning.MAY_SYNC).contains(timeline.meaningOf(parent))
                && 4 * timeline.spanOf(op).durationNs()
                        >= 3 * timeline.spanOf(parent).durationNs();
    }

    private Optional<Integer> preferring(int lane, Function<List<SliceRow>, Optional<Integer>> search) {
        Map<Boolean, List<SliceRow>> rows = rowsForLane.computeIfAbsent(
                lane,
                unseen -> hostRows.stream()
                        .collect(Collectors.partitioningBy(
                                row -> timeline.laneOf(row.first()).index() == lane
                                        || timeline.meaningOf(row.first()) == SliceMeaning.PYTHON_FRAME)));
        return search.apply(requireNonNull(rows.get(true))).or(() -> search.apply(requireNonNull(rows.get(false))));
    }

    private Stream<Integer> slicesIn(List<SliceRow> rows, TimeSpan span) {
        return rows.stream()
                .flatMap(row -> {
                    int first = row.firstVisibleFrom(span.startNs());
                    return IntStream.range(first, row.firstStartingAtOrAfter(span.endNs(), first))
                            .boxed();
                })
                .filter(slice ->
                        timeline.kindOf(slice) == SliceKind.HOST_OP && timeline.meaningOf(slice) != SliceMeaning.STEP);
    }

    private Optional<Integer> shortest(Stream<Integer> slices) {
        return slices.min(
                Comparator.comparingLong(slice -> timeline.spanOf(slice).durationNs()));
    }
}
