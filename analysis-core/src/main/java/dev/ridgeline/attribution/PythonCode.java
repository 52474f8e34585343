package dev.ridgeline.attribution;

import dev.ridgeline.dialect.PythonNames;
import dev.ridgeline.dialect.TorchNames;
import dev.ridgeline.model.Lazy;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.timeline.CaptureTimeline;
import dev.ridgeline.timeline.Lane;
import dev.ridgeline.timeline.SliceLookup;
import dev.ridgeline.timeline.SliceRow;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;

/**
 * The modules and lines that ops were called from, where stacks were recorded. An op of backward has those of its forward op. A module's
 * call is a slice, or {@link Missing#INDEX}. One thread at a time may ask.
 */
public final class PythonCode {
    private final HostOps ops;
    private final CaptureTimeline timeline;
    private final SliceLookup lookup;
    private final Supplier<ForwardOps> forwardOps;
    /** The rows of a thread's frames, by the lane of its ops. */
    private final Map<Integer, List<SliceRow>> framesOfLane = new HashMap<>();

    private final Int2ObjectMap<Optional<String>> moduleOfName = new Int2ObjectOpenHashMap<>();

    private final Int2ObjectMap<Optional<String>> lineOfName = new Int2ObjectOpenHashMap<>();
    private final Map<String, Optional<String>> lineOfStack = new HashMap<>();
    private boolean hasGivenDefinitions;

    public PythonCode(HostOps ops) {
        this.ops = ops;
        this.timeline = ops.timeline;
        this.lookup = new SliceLookup(timeline);
        this.forwardOps = new Lazy<>(() -> new ForwardOps(ops, lookup));
        Map<List<String>, Lane> frames = new HashMap<>();
        timeline.lanes.stream()
                .filter(ops::holdsFrames)
                .forEach(lane -> frames.put(List.of(lane.process(), lane.name()), lane));
        for (Lane lane : ops.lanes) {
            Optional.ofNullable(frames.get(List.of(lane.process(), lane.name() + " (" + TorchNames.FRAME_LAYER + ")")))
                    .ifPresent(own -> framesOfLane.put(lane.index(), own.rows()));
        }
    }

    public boolean hasModules() {
        return moduleCallsIn(new TimeSpan(Long.MIN_VALUE, Long.MAX_VALUE))
                .findAny()
                .isPresent();
    }

    /** Those that start in the span, in no order. */
    public IntStream moduleCallsIn(TimeSpan span) {
        return framesOfLane.values().stream()
                .flatMap(List::stream)
                .flatMapToInt(row -> {
                    int first = row.firstStartingAtOrAfter(span.startNs(), row.first());
                    return IntStream.range(first, row.firstStartingAtOrAfter(span.endNs(), first));
                })
                .filter(this::isModuleCall);
    }

    /** The innermost one. */
    public int moduleCallOf(int op) {
        return framesOfLane.isEmpty() ? Missing.INDEX : ops.innermost(frameAround(inForward(op)), this::isModuleCall);
    }

    public int outerCallOf(int call) {
        return ops.innermost(timeline.parentOf(call), this::isModuleCall);
    }

    public String moduleOf(int call) {
        return moduleNamedBy(call).orElseThrow();
    }

    public String classOf(int call) {
        return PythonNames.classOf(moduleOf(call));
    }

    /** From the outermost module to that of the call. */
    public List<String> pathOf(int call) {
        Deque<String> path = new ArrayDeque<>();
        for (int inner = call; inner != Missing.INDEX; inner = outerCallOf(inner)) {
            path.addFirst(moduleOf(inner));
        }
        return List.copyOf(path);
    }

    /** The innermost frame first. Without recorded call stacks these are the open functions, each with the line that defines it. */
    public List<String> stackOf(int op) {
        int forward = inForward(op);
        return recordedStackOf(forward)
                .map(PythonNames::framesOf)
                .orElseGet(
                        () -> framesAround(forward).mapToObj(timeline::nameOf).toList());
    }

    /** That of {@link #stackOf}, without reading a stack again that was seen before. */
    public @Nullable String lineOf(int op) {
        int forward = inForward(op);
        Optional<String> stack = recordedStackOf(forward);
        if (stack.isPresent()) {
            return lineOfStack
                    .computeIfAbsent(stack.get(), text -> Optional.ofNullable(lineIn(PythonNames.framesOf(text))))
                    .orElse(null);
        }
        Optional<String> function = framesAround(forward)
                .mapToObj(frame -> lineOfName.computeIfAbsent(
                        timeline.nameIdOf(frame),
                        (int name) -> Optional.ofNullable(lineIn(List.of(timeline.name(name))))))
                .flatMap(Optional::stream)
                .findFirst();
        hasGivenDefinitions |= function.isPresent();
        return function.orElse(null);
    }

    /** Whether some line so far was that of a function's definition, for want of a call stack. */
    public boolean hasGivenDefinitions() {
        return hasGivenDefinitions;
    }

    /** The innermost frame of the user's own code, without its folders. */
    public static @Nullable String lineIn(List<String> stack) {
        return stack.stream()
                .filter(PythonNames::isUsers)
                .findFirst()
                .map(FilenameUtils::getName)
                .orElse(null);
    }

    /** What is recomputed in backward has frames of its own. */
    private int inForward(int op) {
        int node = ops.backwardNodeOf(op);
        if (node == Missing.INDEX) {
            return op;
        }
        int call = ops.innermost(frameAround(op), this::isModuleCall);
        return call != Missing.INDEX && timeline.startOf(call) >= timeline.startOf(node)
                ? op
                : forwardOps.get().of(node);
    }

    private Optional<String> recordedStackOf(int op) {
        return IntStream.iterate(op, outer -> outer != Missing.INDEX && ops.isOp(outer), timeline::parentOf)
                .mapToObj(outer -> lookup.argumentOf(outer, PythonNames.CALL_STACK))
                .filter(stack -> stack != null && !stack.isBlank())
                .findFirst();
    }

    private IntStream framesAround(int op) {
        return IntStream.iterate(frameAround(op), frame -> frame != Missing.INDEX, timeline::parentOf);
    }

    /** Stacks are hundreds of rows deep, so the depth is found by halving. */
    private int frameAround(int op) {
        List<SliceRow> rows = op == Missing.INDEX
                ? List.of()
                : framesOfLane.getOrDefault(timeline.laneOf(op).index(), List.of());
        int frame = Missing.INDEX;
        int low = 0;
        int high = rows.size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            int found = rows.get(middle).sliceAt(timeline.startOf(op));
            if (found == Missing.INDEX) {
                high = middle;
            } else {
                frame = found;
                low = middle + 1;
            }
        }
        return frame;
    }

    private boolean isModuleCall(int frame) {
        return moduleNamedBy(frame).isPresent();
    }

    private Optional<String> moduleNamedBy(int frame) {
        return moduleOfName.computeIfAbsent(
                timeline.nameIdOf(frame), (int name) -> Optional.ofNullable(PythonNames.moduleOf(timeline.name(name))));
    }
}
