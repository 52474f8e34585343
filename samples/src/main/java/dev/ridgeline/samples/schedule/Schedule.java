package dev.ridgeline.samples.schedule;

import dev.ridgeline.samples.job.Workload;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.stream.IntStream;

/**
 * When everything happens on every rank of a job.
 *
 * <p>Ranks affect each other only through the time at which the last one arrives at each all-reduce. Those times are all
 * that is kept; with them, any rank can be replayed alone, a step at a time and as often as a writer needs.
 */
public final class Schedule {

    public final Workload workload;
    /** By step and bucket, in true time. */
    private final long[][] lastArrivalsNs;

    public Schedule(Workload workload) {
        this.workload = workload;
        this.lastArrivalsNs = new long[workload.steps()][workload.bucketEnds().size()];
        List<TrainingLoop> loops =
                IntStream.range(0, workload.ranks()).mapToObj(this::newLoop).toList();
        for (int step = 0; step < workload.steps(); step++) {
            for (int rank = 0; rank < loops.size(); rank++) {
                long[] arrivalsNs = loops.get(rank).beginStep();
                for (int bucket = 0; bucket < arrivalsNs.length; bucket++) {
                    long trueNs = arrivalsNs[bucket] - workload.clockSkewNs(rank);
                    lastArrivalsNs[step][bucket] = Math.max(lastArrivalsNs[step][bucket], trueNs);
                }
            }
            for (int rank = 0; rank < loops.size(); rank++) {
                loops.get(rank).finishStep(lastArrivalsOnClockOf(rank, step));
            }
        }
    }

    public Worker worker(int rank) {
        Worker usual = Worker.of(rank, startNs(rank));
        // A clock of its own means a host of its own.
        return workload.clockSkewNs(rank) == 0
                ? usual
                : new Worker(rank, "skewed" + rank, usual.device(), usual.pid(), usual.startNs());
    }

    /** The rank's steps on its own clock. Each iteration plays them anew, with the same result. */
    public Iterable<Step> steps(int rank) {
        return () -> new Iterator<>() {
            private final TrainingLoop loop = newLoop(rank);
            private int played;

            @Override
            public boolean hasNext() {
                return played < workload.steps();
            }

            @Override
            public Step next() {
                if (!hasNext()) {
                    throw new NoSuchElementException();
                }
                loop.beginStep();
                return loop.finishStep(lastArrivalsOnClockOf(rank, played++));
            }
        };
    }

    private TrainingLoop newLoop(int rank) {
        return new TrainingLoop(workload, rank, startNs(rank));
    }

    private long startNs(int rank) {
        return Worker.usualStartNs(rank) + workload.clockSkewNs(rank);
    }

    private long[] lastArrivalsOnClockOf(int rank, int step) {
        return Arrays.stream(lastArrivalsNs[step])
                .map(trueNs -> trueNs + workload.clockSkewNs(rank))
                .toArray();
    }
}
