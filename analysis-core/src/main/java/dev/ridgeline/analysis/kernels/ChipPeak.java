package dev.ridgeline.analysis.kernels;

import dev.ridgeline.model.KernelMetrics;
import dev.ridgeline.model.Statistics;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.Units;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/**
 * The most FLOPs that a chip can do with 16-bit inputs. It is never guessed.
 *
 * @param cubeCores null where the counters do not say
 */
public record ChipPeak(
        double tflops, Origin origin, @Nullable Integer cubeCores) {
    /** Where the figure comes from. */
    public enum Origin {
        /** The cube cores' cycles, and their stated share of the chip's. */
        COUNTERS,
        /** The most cycles that any kernel has had in a microsecond. That is too few if none fills all cores. */
        BUSIEST_KERNEL,
        STATED
    }

    /** Gathers the cube counters of a capture's kernels. */
    static final class Estimate {
        private static final double FLOPS_PER_CYCLE = 8192;
        private static final int MOST_SAMPLES = 10_000;

        private final DoubleArrayList cyclesPerUs = new DoubleArrayList();
        private double mostCyclesPerUs;
        private double megahertz;

        void add(KernelMetrics kernel, long durationNs) {
            KernelMetrics.CubeCounters cube = kernel.cube();
            if (cube.cycles() > 0 && cube.utilization() > 0 && durationNs > 0 && cyclesPerUs.size() < MOST_SAMPLES) {
                cyclesPerUs.add(cube.cycles() / ((double) durationNs / 1000 * cube.utilization() / 100));
            }
            if (cube.cycles() > 0 && cube.coreTimeUs() > 0) {
                mostCyclesPerUs = Math.max(mostCyclesPerUs, cube.cycles() / cube.coreTimeUs());
                // A kernel with more blocks than there are cores shows less than the clock.
                megahertz = kernel.blocks() == 0
                        ? megahertz
                        : Math.max(megahertz, cube.cycles() / cube.coreTimeUs() / kernel.blocks());
            }
        }

        Optional<ChipPeak> peak() {
            double rate = cyclesPerUs.isEmpty() ? mostCyclesPerUs : Statistics.median(cyclesPerUs.doubleStream());
            return rate == 0
                    ? Optional.empty()
                    : Optional.of(new ChipPeak(
                            rate * FLOPS_PER_CYCLE / 1e6,
                            cyclesPerUs.isEmpty() ? Origin.BUSIEST_KERNEL : Origin.COUNTERS,
                            megahertz == 0 ? null : Integer.valueOf((int) Math.round(rate / megahertz))));
        }
    }

    /** The user's word comes first. */
    static Optional<ChipPeak> chosen(@Nullable Double statedTflops, Optional<ChipPeak> derived) {
        return statedTflops == null ? derived : Optional.of(new ChipPeak(statedTflops, Origin.STATED, null));
    }

    /** Empty unless it is a number above 0. */
    public static Optional<Double> parseTflops(String text) {
        return Optional.of(NumberUtils.toDouble(text, 0)).filter(value -> value > 0 && Double.isFinite(value));
    }

    /** How long so many 16-bit FLOPs take at this rate. */
    double idealNs(double flops) {
        return flops / tflops / 1000;
    }

    public Message text() {
        return Message.of("kernels.peak." + origin.name().toLowerCase(Locale.ROOT), Units.twoDecimals(tflops));
    }
}
