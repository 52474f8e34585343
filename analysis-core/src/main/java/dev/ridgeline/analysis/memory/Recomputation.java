package dev.ridgeline.analysis.memory;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.analysis.backward.PhaseSpan;
import dev.ridgeline.analysis.scan.TaskCursor;
import dev.ridgeline.attribution.PythonCode;
import dev.ridgeline.model.BinarySearch;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.Note;
import dev.ridgeline.model.SliceMeaning;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.store.StoredCapture;
import dev.ridgeline.store.arrow.AccessMode;
import dev.ridgeline.store.arrow.ArrowTable;
import dev.ridgeline.store.tables.CaptureTable;
import dev.ridgeline.store.tables.Tasks;
import dev.ridgeline.text.WarningCode;
import dev.ridgeline.timeline.CaptureTimeline;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Estimates what checkpointing each module would free, what it would cost, and where it would leave the peak. */
public final class Recomputation {
    /**
     * One module, or all of one class.
     *
     * @param instances how many modules of that class there are
     * @param keptBytes what forward keeps for backward, at the start of the fullest backward pass
     * @param freedBytes that without the results, and less any inputs that would be kept instead
     * @param forwardNs the time of its forward kernels in a step; null where those were not recorded
     * @param hostNs the time that the host spends in it
     * @param peakGainBytes by how much the step's peak would fall
     */
    public record Candidate(
            String name,
            boolean isClass,
            int instances,
            long keptBytes,
            long freedBytes,
            @Nullable Long forwardNs,
            long hostNs,
            long peakGainBytes,
            long predictedPeakBytes) {
        /** Bytes freed for each millisecond of recomputing. */
        public long bytesPerMs() {
            return Math.round(1e6 * (double) freedBytes / (double) Math.max(1, requireNonNullElse(forwardNs, hostNs)));
        }
    }

    private final CaptureMemory memory;
    private final PythonCode code;
    private final Activations activations;
    private final StepCurve curve;
    private final long fullestNs;
    /** The step's kernels by the time of their ops, and the time of all before each. */
    private final long[] issuesNs;

    private final long[] kernelsBeforeNs;
    private final Map<Integer, Activations.Call> calls = new LinkedHashMap<>();

    /** For a call that is checkpointed already, or has such a one inside it: when backward begins to recompute it. */
    private final Map<TimeSpan, Long> recomputedFromNs = new HashMap<>();

    private Recomputation(CaptureMemory memory, TimeSpan step, List<PhaseSpan> passes) {
        this.memory = memory;
        code = memory.code.get();
        curve = new StepCurve(memory.curve, memory.curve.stretchOf(step));
        List<PhaseSpan> forward = passes.stream()
                .filter(pass -> pass.phase() == PhaseSpan.Phase.FORWARD)
                .toList();
        activations = new Activations(memory, forward);
        fullestNs = forward.stream()
                .map(pass -> pass.span().endNs())
                .max(Comparator.comparingLong(curve::bytesAt))
                .orElseThrow();
        CaptureTimeline timeline = memory.ops.get().timeline;
        forward.forEach(pass -> code.moduleCallsIn(pass.span())
                .forEach(call -> calls.put(call, activations.callIn(timeline.spanOf(call)))));
        findRecomputed(passes);
        SortedMap<Long, Long> kernels = kernelTimesByIssue(memory.capture, step);
        issuesNs = kernels.keySet().stream().mapToLong(Long::longValue).toArray();
        kernelsBeforeNs = LongStream.concat(
                        LongStream.of(0), kernels.values().stream().mapToLong(Long::longValue))
                .toArray();
        Arrays.parallelPrefix(kernelsBeforeNs, Long::sum);
    }

    static List<Candidate> of(CaptureMemory memory, MemoryMoment peak, List<Note> notes) {
        TimeSpan step =
                MemorySpan.at(memory.steps, peak.timeNs()).map(MemorySpan::span).orElse(memory.whole);
        List<PhaseSpan> passes = memory.phases().passes.stream()
                .filter(pass -> step.contains(pass.span().startNs()))
                .toList();
        if (passes.stream().noneMatch(pass -> pass.phase() == PhaseSpan.Phase.FORWARD)
                || memory.curve.stretchOf(step).isEmpty()) {
            notes.add(Note.of(WarningCode.NO_BACKWARD, "memory.no_backward"));
            return List.of();
        }
        return new Recomputation(memory, step, passes).candidates();
    }

    private void findRecomputed(List<PhaseSpan> passes) {
        CaptureTimeline timeline = memory.ops.get().timeline;
        Map<String, NavigableSet<Long>> startsOfModule = new HashMap<>();
        passes.stream()
                .filter(pass -> pass.phase() == PhaseSpan.Phase.BACKWARD)
                .flatMapToInt(pass -> code.moduleCallsIn(pass.span()))
                .forEach(call -> startsOfModule
                        .computeIfAbsent(code.moduleOf(call), unseen -> new TreeSet<>())
                        .add(timeline.spanOf(call).startNs()));
        calls.forEach((call, forward) -> Optional.ofNullable(startsOfModule.get(code.moduleOf(call)))
                .map(starts -> starts.ceiling(forward.span().endNs()))
                .ifPresent(startNs -> IntStream.iterate(call, outer -> outer != Missing.INDEX, code::outerCallOf)
                        .forEach(outer -> recomputedFromNs.merge(timeline.spanOf(outer), startNs, Math::min))));
    }

    private List<Candidate> candidates() {
        List<Candidate> candidates = new ArrayList<>();
        Lists.groupBy(calls.keySet(), code::classOf).forEach((type, ofClass) -> {
            Map<String, List<Integer>> modules = Lists.groupBy(ofClass, code::moduleOf);
            modules.forEach((module, own) -> candidates.add(candidateOf(module, false, modules.size(), own)));
            if (modules.size() > 1) {
                candidates.add(candidateOf(type + "_*", true, modules.size(), ofClass));
            }
        });
        return candidates.stream()
                .filter(candidate -> candidate.keptBytes > 0)
                .sorted(Comparator.comparingLong(Candidate::bytesPerMs)
                        .thenComparingLong(Candidate::keptBytes)
                        .reversed())
                .toList();
    }

    /** A call inside another of the same candidate is recomputed with it. */
    private Candidate candidateOf(String name, boolean isClass, int instances, List<Integer> slices) {
        Set<Integer> own = Set.copyOf(slices);
        List<Activations.Call> outermost = slices.stream()
                .filter(call -> IntStream.iterate(
                                code.outerCallOf(call), outer -> outer != Missing.INDEX, code::outerCallOf)
                        .noneMatch(own::contains))
                .map(call -> requireNonNull(calls.get(call)))
                .toList();
        long predicted =
                curve.peakWith(outermost.stream().flatMap(this::changesOf).toList());
        return new Candidate(
                name,
                isClass,
                instances,
                outermost.stream()
                        .mapToLong(call -> bytesAtFullest(call.kept()))
                        .sum(),
                outermost.stream()
                        .mapToLong(call -> bytesAtFullest(call.freed())
                                - (bytesAtFullest(call.kept()) == 0 || call.addedInput() == null
                                        ? 0
                                        : call.addedInput().bytes()))
                        .sum(),
                issuesNs.length == 0
                        ? null
                        : Long.valueOf(outermost.stream()
                                .mapToLong(call -> kernelsUntil(call.span().endNs())
                                        - kernelsUntil(call.span().startNs()))
                                .sum()),
                outermost.stream().mapToLong(call -> call.span().durationNs()).sum(),
                curve.peakWith(List.of()) - predicted,
                predicted);
    }

    /** The activations go as the call ends, and come back, with the call's temporary blocks, where backward first needs one. */
    private Stream<StepCurve.Change> changesOf(Activations.Call call) {
        if (call.kept().isEmpty()) {
            return Stream.empty();
        }
        long endNs = call.span().endNs();
        long freed =
                call.freed().stream().mapToLong(Activations.Activation::bytes).sum();
        LongSummaryStatistics releases =
                call.kept().stream().mapToLong(each -> each.life().endNs()).summaryStatistics();
        long neededNs = Math.max(
                endNs,
                Math.min(
                        recomputedFromNs.getOrDefault(call.span(), Long.MAX_VALUE),
                        memory.phases()
                                .nodeStartBefore(call.freed().stream()
                                        .mapToLong(each -> each.life().endNs())
                                        .min()
                                        .orElse(releases.getMin()))));
        long temporary = curve.highestIn(call.span().startNs(), endNs) - curve.bytesAt(endNs);
        return Stream.concat(
                Stream.of(
                        new StepCurve.Change(endNs, -freed),
                        new StepCurve.Change(neededNs, freed + temporary),
                        new StepCurve.Change(neededNs + 1, -temporary)),
                Stream.ofNullable(call.addedInput())
                        .filter(input -> input.life().endNs() < releases.getMax())
                        .flatMap(input -> Stream.of(
                                new StepCurve.Change(input.life().endNs(), input.bytes()),
                                new StepCurve.Change(releases.getMax(), -input.bytes()))));
    }

    private long bytesAtFullest(List<Activations.Activation> blocks) {
        return blocks.stream()
                .filter(block -> block.life().contains(fullestNs))
                .mapToLong(Activations.Activation::bytes)
                .sum();
    }

    private long kernelsUntil(long timeNs) {
        return kernelsBeforeNs[BinarySearch.firstAbove(issuesNs, issuesNs.length, timeNs - 1)];
    }

    private static SortedMap<Long, Long> kernelTimesByIssue(StoredCapture capture, TimeSpan step) {
        SortedMap<Long, Long> times = new TreeMap<>();
        try (ArrowTable<Tasks> tasks = capture.open(CaptureTable.TASKS, AccessMode.STREAMED)) {
            for (TaskCursor task = new TaskCursor(tasks, capture); task.next(); ) {
                if (task.isKernel() && step.contains(task.issueNs()) && !task.isUnder(SliceMeaning.BACKWARD_NODE)) {
                    times.merge(task.issueNs(), task.get(Tasks.DURATION_NS), Long::sum);
                }
            }
        }
        return times;
    }
}
