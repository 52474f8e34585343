package dev.ridgeline.findings;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.analysis.collectives.Transport;
import dev.ridgeline.analysis.kernels.KernelSample;
import dev.ridgeline.analysis.scan.KernelCover;
import dev.ridgeline.dialect.OperationNames;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.Statistics;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rules on how collectives move their bytes. Only the transfer that no kernel hides is priced. */
enum TransferRule implements KernelRule {
    /** A transfer within a machine that a matmul slows, since both need the memory. */
    CONTENTION(Need.TRANSPORTS),
    SMALL_MESSAGES(Need.TRANSFERS);

    private static final long SMALL_WITHIN_MACHINE = 16_000_000;
    private static final long SMALL_BETWEEN_MACHINES = 1_000_000;
    private static final double MOST_SMALL_SHARE = 0.2;
    private static final double SLOW_GB_S = 14.4;

    /** @param transport null where the vendor's tables do not give it */
    private record Transfer(
            KernelSample.Task task, @Nullable Transport transport, long bytes, long timeNs, long exposedNs) {
        static Optional<Transfer> of(SampledRank rank, KernelSample.Task task) {
            Transport transport = rank.transportOf(task).orElse(null);
            return rank.callOf(task).flatMap(call -> {
                Long timeNs = call.transferNs();
                Long bytes = transport == null
                        ? call.messageBytes()
                        : Long.valueOf(transport.rdmaBytes() > 0 ? transport.rdmaBytes() : transport.sdmaBytes());
                long durationNs = call.call().durationNs();
                return timeNs == null
                                || bytes == null
                                || timeNs == 0
                                || (transport != null && transport.isRetransmitted())
                        ? Optional.empty()
                        : Optional.of(new Transfer(
                                task,
                                transport,
                                bytes,
                                timeNs,
                                call.exposedWithin(durationNs) - call.exposedWithin(Math.max(0, durationNs - timeNs))));
            });
        }

        boolean isWithinMachine() {
            return transport != null && transport.rdmaBytes() == 0;
        }

        boolean isSmall() {
            return bytes < (isWithinMachine() ? SMALL_WITHIN_MACHINE : SMALL_BETWEEN_MACHINES);
        }

        /** Of one link, in GB/s. */
        double linkRate() {
            return (double) bytes / (double) requireNonNull(transport).sdmaNs();
        }
    }

    private final Need need;

    TransferRule(Need need) {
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
        return this == CONTENTION;
    }

    @Override
    public List<Claim> claimsIn(SampledRank rank, List<KernelSample.Task> free) {
        List<Transfer> transfers =
                free.stream().flatMap(task -> Transfer.of(rank, task).stream()).toList();
        return (this == CONTENTION ? contended(rank, transfers) : small(transfers))
                .filter(claim -> claim.savedNs() > 0)
                .toList();
    }

    /** Without a large one, the best of the small ones gives the rate. */
    private static Stream<Claim> small(List<Transfer> all) {
        return Lists.groupBy(all, Transfer::isWithinMachine).values().stream().flatMap(alike -> {
            List<Transfer> small = alike.stream().filter(Transfer::isSmall).toList();
            double nsPerByte = (double) alike.stream()
                            .filter(each -> !each.isSmall())
                            .mapToLong(Transfer::timeNs)
                            .sum()
                    / (double) Math.max(
                            1,
                            alike.stream()
                                    .filter(each -> !each.isSmall())
                                    .mapToLong(Transfer::bytes)
                                    .sum());
            double rate = nsPerByte > 0
                    ? nsPerByte
                    : small.stream()
                            .mapToDouble(each -> (double) each.timeNs / (double) each.bytes)
                            .min()
                            .orElse(0);
            return small.size() <= MOST_SMALL_SHARE * alike.size()
                    ? Stream.empty()
                    : small.stream()
                            .map(each -> Claim.of(each.task, (double) each.exposedNs - (double) each.bytes * rate));
        });
    }

    /** A small transfer is slow even alone, so only those of about the same size are compared. */
    private static Stream<Claim> contended(SampledRank rank, List<Transfer> all) {
        KernelCover matmuls = KernelCover.of(rank.kernels()
                .filter(kernel -> rank.operationOf(kernel.type()) == OperationNames.Operation.MATMUL)
                .map(KernelSample.Task::span));
        Predicate<Transfer> isBeside = each -> matmuls.coveredNs(
                        each.task.span().endNs() - each.timeNs, each.task.span().endNs())
                > 0;
        return Lists.groupBy(
                        all.stream().filter(Transfer::isWithinMachine).toList(),
                        each -> Long.numberOfLeadingZeros(each.bytes) / 2)
                .values()
                .stream()
                .flatMap(alike -> {
                    double[] alone = alike.stream()
                            .filter(isBeside.negate())
                            .mapToDouble(Transfer::linkRate)
                            .toArray();
                    double usual = alone.length == 0 ? 0 : Statistics.median(Arrays.stream(alone));
                    return alike.stream()
                            .filter(isBeside)
                            .filter(each -> each.linkRate() < Math.min(SLOW_GB_S, usual))
                            .map(each -> Claim.of(
                                    each.task,
                                    Math.min(
                                            (double) each.exposedNs,
                                            (double) each.timeNs * (1 - each.linkRate() / usual))));
                });
    }
}
