package dev.ridgeline.analysis.kernels;

import dev.ridgeline.analysis.backward.PhaseSpan;
import dev.ridgeline.analysis.capture.CaptureAnalysis;
import dev.ridgeline.analysis.capture.TaskTimeTotals;
import dev.ridgeline.analysis.capture.TaskVisitor;
import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.analysis.scan.TaskCursor;
import dev.ridgeline.model.Statistics;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.store.StringTable;
import dev.ridgeline.store.tables.Tasks;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * How much longer backward kernels take beside a collective than the same kernels do alone.
 *
 * @param factor 1 if they are no slower
 * @param kernels how many different kernels ran both ways
 */
public record OverlapSlowdown(double factor, int kernels) {
    /** Ranks do the same work, so a few of them tell as much as all. */
    private static final int MOST_CAPTURES = 8;

    private static final int LEAST_KERNELS = 3;
    private static final int LEAST_RUNS = 3;
    /** The kernels that ran both ways must make up this much of backward to stand for it. */
    private static final double LEAST_SHARE = 0.1;
    /** Runs whose quartiles differ by more are not of the same work, although they have one name and shape. */
    private static final double WIDEST_QUARTILES = 1.35;

    /** Without shapes, only its place in the step shows that a kernel is the same. */
    private record Kernel(String name, @Nullable String shapes, int place) {}

    private static final class Runs {
        final LongArrayList aloneNs = new LongArrayList();
        final LongArrayList besideNs = new LongArrayList();

        boolean areComparable() {
            return areAlike(aloneNs) && areAlike(besideNs);
        }

        double factor() {
            return (double) Statistics.median(besideNs.longStream()) / (double) Statistics.median(aloneNs.longStream());
        }

        long workNs() {
            return Statistics.median(aloneNs.longStream()) * (aloneNs.size() + besideNs.size());
        }

        private static boolean areAlike(LongArrayList durationsNs) {
            long[] sorted = durationsNs.longStream().sorted().toArray();
            int quarter = sorted.length / 4;
            return sorted.length >= LEAST_RUNS
                    && (double) sorted[sorted.length - 1 - quarter] < WIDEST_QUARTILES * (double) sorted[quarter];
        }
    }

    /** Empty if too few kernels ran both ways to tell. */
    public static Optional<OverlapSlowdown> of(RunAnalysis run) {
        Map<Kernel, Runs> runs = new HashMap<>();
        long backwardNs = 0;
        for (StoredRun.Member member :
                run.members().stream().limit(MOST_CAPTURES).toList()) {
            run.progress.advance(0);
            Sorter sorter = new Sorter(runs, label -> run.includesStep(member, label));
            CaptureAnalysis.visit(member.open(), run.optionsFor(member), sorter);
            sorter.closeBefore(Long.MAX_VALUE);
            backwardNs += sorter.backwardNs;
        }
        List<Runs> compared = runs.values().stream()
                .filter(Runs::areComparable)
                .sorted(Comparator.comparingDouble(Runs::factor))
                .toList();
        long workNs = compared.stream().mapToLong(Runs::workNs).sum();
        if (compared.size() < LEAST_KERNELS || (double) workNs < LEAST_SHARE * (double) backwardNs) {
            return Optional.empty();
        }
        double factor = compared.stream()
                        .mapToDouble(kernel -> kernel.factor() * (double) kernel.workNs())
                        .sum()
                / (double) workNs;
        // By chance, half of the kernels are slower.
        long slowerNs = compared.stream()
                .filter(kernel -> kernel.factor() > 1)
                .mapToLong(Runs::workNs)
                .sum();
        return Optional.of(new OverlapSlowdown(4 * slowerNs >= 3 * workNs ? Math.max(1, factor) : 1, compared.size()));
    }

    /** Sorts a capture's backward kernels into those wholly beside a collective and those beside none. */
    private static final class Sorter implements TaskVisitor {
        private record Alone(Runs runs, long durationNs, long endNs) {}

        private final Map<Kernel, Runs> runs;
        private final Predicate<@Nullable String> isChosen;
        private final IdentityHashMap<TaskTimeTotals, Integer> places = new IdentityHashMap<>();
        /** Kernels that a collective may yet join. */
        private final List<Alone> running = new ArrayList<>();

        private long communicatingUntilNs = Long.MIN_VALUE;
        private long backwardNs;

        Sorter(Map<Kernel, Runs> runs, Predicate<@Nullable String> isChosen) {
            this.runs = runs;
            this.isChosen = isChosen;
        }

        @Override
        public void visit(TaskCursor task, StringTable strings, @Nullable TaskTimeTotals step) {
            closeBefore(task.startNs());
            if (!task.isKernel()) {
                running.clear();
                communicatingUntilNs = Math.max(communicatingUntilNs, task.endNs());
            } else if (step != null
                    && step.phases.phaseOf(task) == PhaseSpan.Phase.BACKWARD
                    && isChosen.test(step.step.label)) {
                String shapes = strings.find(task.getInt(Tasks.SHAPES));
                Kernel kernel = new Kernel(
                        strings.get(task.getInt(Tasks.NAME)),
                        shapes,
                        shapes == null ? places.merge(step, 1, Integer::sum) : 0);
                Runs own = runs.computeIfAbsent(kernel, unseen -> new Runs());
                long durationNs = task.get(Tasks.DURATION_NS);
                backwardNs += durationNs;
                if (task.endNs() <= communicatingUntilNs) {
                    own.besideNs.add(durationNs);
                } else if (task.startNs() >= communicatingUntilNs) {
                    running.add(new Alone(own, durationNs, task.endNs()));
                }
            }
        }

        void closeBefore(long timeNs) {
            running.stream()
                    .filter(kernel -> kernel.endNs <= timeNs)
                    .forEach(kernel -> kernel.runs.aloneNs.add(kernel.durationNs));
            running.removeIf(kernel -> kernel.endNs <= timeNs);
        }
    }
}
