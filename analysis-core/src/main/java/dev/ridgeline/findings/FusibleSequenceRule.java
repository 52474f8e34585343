package dev.ridgeline.findings;

import dev.ridgeline.analysis.backward.PhaseSpan;
import dev.ridgeline.analysis.kernels.KernelSample;
import dev.ridgeline.dialect.OperationNames;
import dev.ridgeline.model.Pipe;
import dev.ridgeline.model.PipeRatios;
import dev.ridgeline.model.Statistics;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The run of small kernels whose repeats would save most as one kernel, if the host or the memory limits them. */
final class FusibleSequenceRule implements KernelRule {
    private static final int LONGEST = 10;
    private static final int FEWEST_REPEATS = 5;
    private static final int OUTLIER_FACTOR = 10;

    /** The repeats of one run of kinds, which do not overlap. */
    private static final class Repeats {
        final IntArrayList starts = new IntArrayList(2);
        final int length;
        long savedNs;

        Repeats(int length) {
            this.length = length;
        }
    }

    @Override
    public String id() {
        return "fusible_sequence";
    }

    @Override
    public Need need() {
        return Need.TYPES;
    }

    @Override
    public List<Claim> claimsIn(SampledRank rank, List<KernelSample.Task> free) {
        List<KernelSample.Task> kernels = rank.kernels().toList();
        Set<Integer> freeSlices = free.stream().map(KernelSample.Task::slice).collect(Collectors.toSet());
        List<String> kinds = kernels.stream()
                .map(kernel ->
                        freeSlices.contains(kernel.slice()) && isFusible(rank, kernel) ? rank.kindOf(kernel) : "")
                .toList();
        // Nobody can fuse the kernels of different backward nodes, such as the scaling of each gradient.
        int[] nodes = kernels.stream()
                .mapToInt(kernel -> rank.ops.backwardNodeOf(kernel.op()))
                .toArray();
        Map<List<String>, Repeats> all = new HashMap<>();
        for (int start = 0; start < kernels.size(); start++) {
            for (int end = start + 1;
                    !kinds.get(start).isEmpty()
                            && end < Math.min(kernels.size(), start + LONGEST)
                            && !kinds.get(end).isEmpty()
                            && kernels.get(end).step() == kernels.get(start).step()
                            && nodes[end] == nodes[start];
                    end++) {
                Repeats repeats = all.computeIfAbsent(kinds.subList(start, end + 1), run -> new Repeats(run.size()));
                if (repeats.starts.isEmpty() || repeats.starts.topInt() + repeats.length <= start) {
                    repeats.starts.add(start);
                    repeats.savedNs +=
                            Claim.ofFusing(kernels.subList(start, end + 1)).savedNs();
                }
            }
        }
        return all.entrySet().stream()
                .filter(run -> run.getValue().starts.size() >= Math.max(FEWEST_REPEATS, 2 * rank.sample.stepCount())
                        && Set.copyOf(run.getKey()).size() > 1)
                .sorted(Comparator.comparingLong((Map.Entry<List<String>, Repeats> run) -> -run.getValue().savedNs)
                        .thenComparingInt(run -> run.getValue().starts.getInt(0)))
                .map(Map.Entry::getValue)
                .map(repeats -> repeats.starts
                        .intStream()
                        .mapToObj(start -> Claim.ofFusing(kernels.subList(start, start + repeats.length)))
                        .toList())
                .map(FusibleSequenceRule::withoutOutliers)
                .filter(FusibleSequenceRule::isLimitedByHostOrMemory)
                .findFirst()
                .orElse(List.of());
    }

    /** An optimizer has a rule of its own. */
    private static boolean isFusible(SampledRank rank, KernelSample.Task kernel) {
        OperationNames.Operation operation = rank.operationOf(rank.kindOf(kernel));
        return operation != OperationNames.Operation.MATMUL
                && operation != OperationNames.Operation.OTHER
                && kernel.phase() != PhaseSpan.Phase.OPTIMIZER;
    }

    private static boolean isLimitedByHostOrMemory(List<Claim> claims) {
        PipeRatios ratios = new PipeRatios();
        claims.forEach(claim ->
                claim.tasks().forEach(kernel -> ratios.add(kernel.metrics().ratios())));
        return ratios.bound() == Pipe.Bound.MEMORY
                || 2 * claims.stream().mapToLong(Claim::idleNs).sum() >= KernelEvidence.savedNs(claims);
    }

    /** A long wait in one repeat has another cause. */
    private static List<Claim> withoutOutliers(List<Claim> claims) {
        long usualNs = Statistics.median(claims.stream().mapToLong(Claim::savedNs));
        return claims.stream()
                .filter(claim -> claim.savedNs() <= OUTLIER_FACTOR * usualNs)
                .toList();
    }
}
