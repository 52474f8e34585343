package dev.ridgeline.findings;

import dev.ridgeline.analysis.kernels.ChipPeak;
import dev.ridgeline.analysis.kernels.KernelSample;
import dev.ridgeline.analysis.scan.KernelCover;
import dev.ridgeline.dialect.OperationNames;
import dev.ridgeline.model.KernelMetrics;
import dev.ridgeline.model.KernelWork;
import dev.ridgeline.model.Lazy;
import dev.ridgeline.model.Pipe;
import dev.ridgeline.model.PipeRatios;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The rules that judge each kernel by itself. Their thresholds are those of the vendor's advisor. */
enum SingleKernelRule implements KernelRule {
    AI_CPU(Need.CORES),
    LAYOUT_CHANGES(Need.TYPES),
    CASTS(Need.TYPES),
    CUBE_SHAPES(Need.RATIOS),
    ATTENTION_SHAPES(Need.SHAPES),
    UNUSED_CORES(Need.RATIOS),
    VECTOR_KERNELS(Need.RATIOS),
    NO_BUSY_PIPE(Need.RATIOS),
    DYNAMIC_SHAPES(Need.STATES);

    private static final long SHORT_NS = 20_000;
    private static final double BUSY = 0.8;
    private static final double VECTOR_BUSY = 0.7;
    private static final double LOADING = 0.95;

    private final Need need;

    SingleKernelRule(Need need) {
        this.need = need;
    }

    @Override
    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }

    @Override
    public Need need() {
        return need;
    }

    @Override
    public boolean isOnlyForNpus() {
        return this != LAYOUT_CHANGES && this != CASTS;
    }

    @Override
    public List<Claim> claimsIn(SampledRank rank, List<KernelSample.Task> free) {
        Supplier<KernelCover> onCores = new Lazy<>(() -> KernelCover.of(rank.kernels()
                .filter(kernel -> kernel.metrics().core() != KernelMetrics.Core.AI_CPU)
                .map(KernelSample.Task::span)));
        return free.stream()
                .filter(KernelSample.Task::isKernel)
                .map(kernel -> this == DYNAMIC_SHAPES
                        ? idleInLaunch(kernel)
                        : Claim.of(kernel, savedNs(rank, kernel, onCores)))
                .filter(claim -> claim.savedNs() != 0)
                .toList();
    }

    private static Claim idleInLaunch(KernelSample.Task kernel) {
        long idleNs = Boolean.TRUE.equals(kernel.metrics().isDynamic())
                ? kernel.idleBefore().launchNs()
                : 0;
        return new Claim(List.of(kernel), idleNs, idleNs);
    }

    private double savedNs(SampledRank rank, KernelSample.Task kernel, Supplier<KernelCover> onCores) {
        KernelMetrics metrics = kernel.metrics();
        long timeNs = kernel.durationNs();
        return switch (this) {
            case AI_CPU ->
                metrics.core() == KernelMetrics.Core.AI_CPU && timeNs > SHORT_NS
                        ? timeNs
                                - onCores.get()
                                        .coveredNs(
                                                kernel.span().startNs(),
                                                kernel.span().endNs())
                        : 0;
            case LAYOUT_CHANGES ->
                rank.operationOf(rank.kindOf(kernel)) == OperationNames.Operation.LAYOUT ? timeNs : 0;
            case CASTS -> rank.operationOf(rank.kindOf(kernel)) == OperationNames.Operation.CAST ? timeNs : 0;
            case CUBE_SHAPES ->
                isUnaligned(metrics, KernelWork.Family.MATMUL) && isNeitherComputingNorLoading(metrics.ratios())
                        ? kernel.lostNs()
                        : 0;
            case ATTENTION_SHAPES -> isUnaligned(metrics, KernelWork.Family.ATTENTION) ? kernel.lostNs() : 0;
            case UNUSED_CORES -> (double) timeNs * unusedShare(rank, metrics);
            case VECTOR_KERNELS, NO_BUSY_PIPE -> (double) timeNs * idleShare(metrics, timeNs);
            case DYNAMIC_SHAPES -> 0;
        };
    }

    private static boolean isUnaligned(KernelMetrics metrics, KernelWork.Family family) {
        return metrics.work() != null
                && metrics.work().family() == family
                && !metrics.work().isAligned();
    }

    private static boolean isNeitherComputingNorLoading(@Nullable PipeRatios ratios) {
        return ratios != null && ratios.of(Pipe.CUBE_MAC) < BUSY && ratios.of(Pipe.CUBE_MTE2) < LOADING;
    }

    /** Blocks run in waves of one on each core. A chip with cores of two kinds has two vector cores for each cube core. */
    private static double unusedShare(SampledRank rank, KernelMetrics metrics) {
        int cubeCores = rank.sample.peak.map(ChipPeak::cubeCores).orElse(0);
        int cores = metrics.core() == KernelMetrics.Core.CUBE
                ? cubeCores
                : metrics.core() == KernelMetrics.Core.VECTOR ? 2 * cubeCores : 0;
        return cores == 0 || metrics.blocks() == 0
                ? 0
                : 1 - metrics.blocks() / (Math.ceil((double) metrics.blocks() / cores) * cores);
    }

    private double idleShare(KernelMetrics metrics, long timeNs) {
        PipeRatios ratios = metrics.ratios();
        if (ratios == null) {
            return 0;
        } else if (this == VECTOR_KERNELS) {
            return metrics.core() == KernelMetrics.Core.VECTOR
                    ? Math.max(0, 1 - ratios.of(Pipe.VECTOR_VEC, Pipe.VECTOR_MTE2, Pipe.VECTOR_MTE3) / VECTOR_BUSY)
                    : 0;
        }
        return timeNs > SHORT_NS ? Math.max(0, 1 - ratios.highest() / BUSY) : 0;
    }
}
