package dev.ridgeline.findings;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.analysis.kernels.KernelSample;
import dev.ridgeline.dialect.AscendNames;
import dev.ridgeline.model.LaneRole;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.Statistics;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.timeline.CaptureTimeline;
import dev.ridgeline.timeline.SliceLookup;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Collectives whose copies within a machine are no multiple of 512 bytes, and slower for it. */
final class UnalignedCopyRule implements KernelRule {
    private static final int ALIGNMENT = 512;
    private static final int MOST_SUB_TASKS = 50_000;

    /** @param kind copies of one kind have the same task, link and about the same size */
    private record Copy(int lane, TimeSpan span, long bytes, List<Object> kind) {
        boolean isAligned() {
            return bytes % ALIGNMENT == 0;
        }
    }

    @Override
    public String id() {
        return "unaligned_messages";
    }

    @Override
    public Need need() {
        return Need.SUB_TASKS;
    }

    @Override
    public boolean isOnlyForNpus() {
        return true;
    }

    /** Planes run side by side, so a collective loses what its worst one does, up to its exposed time. */
    @Override
    public List<Claim> claimsIn(SampledRank rank, List<KernelSample.Task> free) {
        NavigableMap<Long, KernelSample.Task> collectives = new TreeMap<>();
        free.stream()
                .filter(task -> !task.isKernel())
                .forEach(task -> collectives.put(task.span().startNs(), task));
        Map<Long, Map<Integer, Double>> excessNs = new TreeMap<>();
        for (List<Copy> alike : Lists.groupBy(collectives.isEmpty() ? List.<Copy>of() : copiesOf(rank), Copy::kind)
                .values()) {
            double[] aligned = alike.stream()
                    .filter(Copy::isAligned)
                    .mapToDouble(copy -> (double) copy.span.durationNs() / (double) copy.bytes)
                    .toArray();
            double nsPerByte = aligned.length == 0 ? Double.NaN : Statistics.median(Arrays.stream(aligned));
            for (Copy copy : alike) {
                Map.Entry<Long, KernelSample.Task> owner = collectives.floorEntry(copy.span.startNs());
                if (!copy.isAligned()
                        && aligned.length > 0
                        && owner != null
                        && owner.getValue().span().contains(copy.span.startNs())) {
                    excessNs.computeIfAbsent(owner.getKey(), unseen -> new HashMap<>())
                            .merge(
                                    copy.lane,
                                    (double) copy.span.durationNs() - (double) copy.bytes * nsPerByte,
                                    Double::sum);
                }
            }
        }
        return excessNs.entrySet().stream()
                .map(planes -> {
                    KernelSample.Task task = requireNonNull(collectives.get(planes.getKey()));
                    long exposedNs = rank.callOf(task)
                            .map(call -> call.exposedWithin(task.durationNs()))
                            .orElse(0L);
                    return Claim.of(
                            task,
                            Math.min(
                                    (double) exposedNs,
                                    Collections.max(planes.getValue().values())));
                })
                .filter(claim -> claim.savedNs() > 0)
                .toList();
    }

    private static List<Copy> copiesOf(SampledRank rank) {
        CaptureTimeline timeline = rank.ops.timeline;
        SliceLookup lookup = new SliceLookup(timeline);
        long endNs = rank.sample.tasks.get(rank.sample.tasks.size() - 1).span().endNs();
        int[] slices = timeline.lanes.stream()
                .filter(lane -> lane.role() == LaneRole.COLLECTIVE_PLANE)
                .flatMap(lane -> lane.rows().stream())
                .flatMapToInt(row -> IntStream.range(row.first(), row.firstStartingAtOrAfter(endNs, row.first())))
                .toArray();
        IntArrays.stableSort(slices, (left, right) -> Long.compare(timeline.startOf(left), timeline.startOf(right)));
        return Arrays.stream(slices)
                .limit(MOST_SUB_TASKS)
                .boxed()
                .flatMap(slice -> AscendNames.copyIn(lookup.argumentsOf(slice)).stream()
                        .map(copy -> new Copy(
                                timeline.laneOf(slice).index(),
                                timeline.spanOf(slice),
                                copy.bytes(),
                                List.of(
                                        timeline.nameIdOf(slice),
                                        copy.link(),
                                        Long.numberOfLeadingZeros(copy.bytes()) / 2))))
                .toList();
    }
}
