package dev.ridgeline.analysis.kernels;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.model.KernelWork;
import dev.ridgeline.model.PipeRatios;
import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The work of some kernels, and how near the limit they run. A figure is null if none of them has what it needs. */
public final class WorkTotals {
    /** Clocks and counters differ by a little. */
    static final double MOST_SHARE = 1.02;

    public final PipeRatios ratios = new PipeRatios();
    /** The time and FLOPs in the capture that is being read. */
    private final Map<WorkMeter.ShapeRow, double[]> open = new LinkedHashMap<>(2);

    private BigInteger flops = BigInteger.ZERO;
    private long workNs;
    private double bytes;
    private long bytesNs;
    private double idealNs;
    private long withPeakNs;
    private double lostNs;

    void add(WorkMeter.Measured kernel, long durationNs) {
        ratios.add(kernel.metrics().ratios());
        KernelWork work = kernel.metrics().work();
        if (work != null) {
            flops = flops.add(BigInteger.valueOf(work.flops()));
            workNs += durationNs;
            bytes += (double) requireNonNullElse(work.bytes(), 0L);
            bytesNs += work.bytes() == null ? 0 : durationNs;
            double[] sums = open.computeIfAbsent(requireNonNull(kernel.row()), unseen -> new double[2]);
            sums[0] += (double) durationNs;
            sums[1] += (double) work.flops();
        }
    }

    /** For when the capture's meter has finished. */
    void endCapture(Optional<ChipPeak> peak) {
        open.forEach((row, sums) -> {
            lostNs += sums[0] - row.bestNs(sums[1]);
            if (peak.isPresent() && !Double.isNaN(row.peakFactor)) {
                idealNs += peak.get().idealNs(sums[1] / row.peakFactor);
                withPeakNs += (long) sums[0];
            }
        });
        open.clear();
    }

    public @Nullable BigInteger flops() {
        return workNs == 0 ? null : flops;
    }

    public @Nullable Long bytes() {
        return bytesNs == 0 ? null : Long.valueOf(Math.round(bytes));
    }

    /** Over the time of those that have FLOPs. */
    public @Nullable Double tflops() {
        return workNs == 0 ? null : Double.valueOf(flops.doubleValue() / (double) workNs / 1000);
    }

    public @Nullable Double gigabytesPerSecond() {
        return bytesNs == 0 ? null : Double.valueOf(bytes / (double) bytesNs);
    }

    /** Also null where it would be above 1, since the peak or the formula is then wrong. */
    public @Nullable Double peakShare() {
        return withPeakNs == 0 || exceedsPeak() ? null : Double.valueOf(Math.min(1, idealNs / (double) withPeakNs));
    }

    public @Nullable Long lostNs() {
        return workNs == 0 ? null : Long.valueOf(Math.max(0, Math.round(lostNs)));
    }

    boolean exceedsPeak() {
        return idealNs > MOST_SHARE * (double) withPeakNs;
    }
}
