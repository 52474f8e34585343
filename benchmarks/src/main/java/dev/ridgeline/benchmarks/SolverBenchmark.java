package dev.ridgeline.benchmarks;

import dev.ridgeline.fusion.BucketLimits;
import dev.ridgeline.fusion.BucketSchedule;
import dev.ridgeline.fusion.CollectiveCost;
import dev.ridgeline.fusion.ConstrainedFusionSolver;
import dev.ridgeline.fusion.FusionSolver;
import dev.ridgeline.fusion.Gradients;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** The exact solver on 100,000 gradients. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(1)
public class SolverBenchmark {
    private static final int COUNT = 100_000;

    private final Gradients gradients = new Gradients(
            new SplittableRandom(4).longs(COUNT, 4, 1 << 20).toArray(),
            new SplittableRandom(5).longs(COUNT, 0, 4_000_000_000L).sorted().toArray());
    private final CollectiveCost cost = new CollectiveCost(250_000, 0.06);

    @Benchmark
    public BucketSchedule free() {
        return FusionSolver.optimal(gradients, cost);
    }

    @Benchmark
    public Optional<BucketSchedule> inEightBuckets() {
        return ConstrainedFusionSolver.optimal(gradients, cost, BucketLimits.NONE.withAtMost(8));
    }
}
