package dev.ridgeline.analysis.kernels;

import dev.ridgeline.analysis.capture.CaptureAnalysis;
import dev.ridgeline.analysis.capture.StepDetail;
import dev.ridgeline.analysis.run.CaptureStep;
import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.analysis.scan.MarkCursor;
import dev.ridgeline.analysis.steps.StepId;
import dev.ridgeline.attribution.HostOps;
import dev.ridgeline.attribution.PythonCode;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.SliceMeaning;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.result.BucketTimes;
import dev.ridgeline.result.GradientTimes;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.store.StoredCapture;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.store.arrow.AccessMode;
import dev.ridgeline.store.arrow.ArrowTable;
import dev.ridgeline.store.tables.CaptureTable;
import dev.ridgeline.store.tables.Marks;
import dev.ridgeline.timeline.CaptureTimeline;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The module that each gradient of a capture belongs to, where stacks were recorded. A profile does not name parameters. */
public final class GradientModules {
    private final RunAnalysis run;
    /** For each capture that was asked about, and each of its steps, its gradients with their modules. */
    private final Map<String, Map<StepId, List<Named>>> known = new ConcurrentHashMap<>();

    private record Named(@Nullable Integer bucket, @Nullable String module) {}

    public GradientModules(RunAnalysis run) {
        this.run = run;
    }

    public @Nullable String ofGradient(StepRow<GradientTimes> gradient) {
        List<Named> all = gradientsOf(gradient);
        return gradient.figures().index() < all.size()
                ? all.get(gradient.figures().index()).module
                : null;
    }

    /** In the order in which they became ready. */
    public List<String> ofBucket(StepRow<BucketTimes> bucket) {
        return gradientsOf(bucket).stream()
                .filter(each -> Objects.equals(each.bucket, bucket.figures().index()))
                .flatMap(each -> Stream.ofNullable(each.module))
                .distinct()
                .toList();
    }

    /** Reads the store now, so that a table of this capture's rows can be drawn without it. */
    public GradientModules prepare(StoredRun.Member member) {
        known.computeIfAbsent(member.id(), unseen -> read(member));
        return this;
    }

    private List<Named> gradientsOf(StepRow<?> row) {
        CaptureStep<?> step = CaptureStep.of(row);
        return known.computeIfAbsent(step.capture(), unseen -> read(step.member()))
                .getOrDefault(step.id(), List.of());
    }

    private Map<StepId, List<Named>> read(StoredRun.Member member) {
        StoredCapture capture = member.open();
        HostOps ops = new HostOps(new CaptureTimeline(capture));
        PythonCode code = new PythonCode(ops);
        if (!code.hasModules()) {
            return Map.of();
        }
        NavigableMap<Long, Optional<String>> modules = modulesByStart(capture, ops, code);
        Map<StepId, List<Named>> steps = new HashMap<>();
        for (StepDetail step :
                CaptureAnalysis.of(capture, run.optionsFor(member)).steps()) {
            TimeSpan marker = step.summary().marker();
            List<Optional<String>> own =
                    List.copyOf((marker == null ? modules : modules.subMap(marker.startNs(), marker.endNs())).values());
            if (own.size() == step.gradients().size()) {
                steps.put(
                        step.summary().id(),
                        step.gradients().stream()
                                .map(gradient -> new Named(
                                        gradient.bucket(),
                                        own.get(gradient.index()).orElse(null)))
                                .toList());
            }
        }
        return steps;
    }

    /** Autograd accumulates a gradient as soon as it is computed, so it comes from the last other node of its thread. */
    private static NavigableMap<Long, Optional<String>> modulesByStart(
            StoredCapture capture, HostOps ops, PythonCode code) {
        NavigableMap<Long, Optional<String>> modules = new TreeMap<>();
        Map<Integer, Deque<Integer>> nodesOfLane = new HashMap<>();
        try (ArrowTable<Marks> marks = capture.open(CaptureTable.MARKS, AccessMode.STREAMED)) {
            for (MarkCursor mark = new MarkCursor(marks); mark.next(); ) {
                if (mark.meaning() == SliceMeaning.BACKWARD_NODE) {
                    nodesOfLane
                            .computeIfAbsent(mark.getInt(Marks.LANE), unseen -> new ArrayDeque<>())
                            .push(mark.getInt(Marks.SLICE));
                } else if (mark.meaning() == SliceMeaning.GRADIENT) {
                    Deque<Integer> nodes = nodesOfLane.getOrDefault(mark.getInt(Marks.LANE), new ArrayDeque<>());
                    nodes.removeFirstOccurrence(ops.backwardNodeOf(mark.getInt(Marks.SLICE)));
                    modules.put(
                            mark.get(Marks.START_NS),
                            Optional.ofNullable(nodes.peek())
                                    .map(code::moduleCallOf)
                                    .filter(call -> call != Missing.INDEX)
                                    .map(code::moduleOf));
                }
            }
        }
        return modules;
    }
}
