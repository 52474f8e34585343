package dev.ridgeline.findings;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.analysis.backward.Bucket;
import dev.ridgeline.analysis.capture.StepSummary;
import dev.ridgeline.analysis.idle.HostWorkNames;
import dev.ridgeline.analysis.idle.IdleAnalysis;
import dev.ridgeline.analysis.idle.IdleTotal;
import dev.ridgeline.analysis.kernels.KernelTotal;
import dev.ridgeline.analysis.kernels.KernelTotals;
import dev.ridgeline.analysis.ranks.RankWaits;
import dev.ridgeline.analysis.run.CaptureStep;
import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.SliceMeaning;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.text.Message;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What makes a rank late, found by setting its kernels and its idle time beside those of a peer. */
record DelayCause(Kind kind, List<Message> evidence, Message remedy) {
    enum Kind {
        SLOW_DEVICE,
        EXPERT_LOAD,
        KERNELS,
        HOST,
        UNKNOWN
    }

    /** Kernels that are slower by less than this share are as fast. */
    private static final double SAME_SPEED = 0.03;

    private static final DelayCause UNKNOWN =
            new DelayCause(Kind.UNKNOWN, List.of(), Message.of("findings.straggler.remedy"));

    /** The kernels of one type and shape on both ranks. */
    private record Work(String type, boolean isExperts, boolean hasShapes, boolean isSame, long ownNs, long peerNs) {
        long excessNs() {
            return ownNs - peerNs;
        }
    }

    static DelayCause of(RunFacts facts, Stragglers.Late late) {
        RunAnalysis own = only(facts, late.rank(), late.role());
        RunAnalysis peer = only(facts, late.peer(), late.role());
        Message peerTitle = late.peer().rankCaptures().title();
        long excessNs = computingNs(own) - computingNs(peer);
        if (2 * excessNs >= late.gainNs()) {
            return ofKernels(
                    workOf(own, peer), Message.of("findings.cause.computes", Message.duration(excessNs), peerTitle));
        }
        return ofIdleTime(own, peer, peerTitle, late.gainNs())
                .or(() -> ofLateStart(own, peer, peerTitle, late.gainNs()))
                .orElse(UNKNOWN);
    }

    boolean isComputing() {
        return kind != Kind.HOST && kind != Kind.UNKNOWN;
    }

    private static DelayCause ofKernels(List<Work> all, Message longer) {
        if (sum(all, Work::ownNs) == 0 || sum(all, Work::peerNs) == 0) {
            return new DelayCause(Kind.KERNELS, List.of(longer), Message.of("findings.cause.record_kernels"));
        }
        long excessNs = sum(all, Work::excessNs);
        List<Work> same =
                all.stream().filter(work -> work.isSame && !work.isExperts).toList();
        List<Work> experts = all.stream().filter(Work::isExperts).toList();
        double slowdown = slowdownOf(same);
        List<Work> worstType = Collections.max(
                Lists.groupBy(all, Work::type).values(), Comparator.comparingLong(type -> sum(type, Work::excessNs)));
        List<Message> evidence = List.of(
                longer,
                Message.of(
                        "findings.cause.kernel",
                        Bucket.shorten(worstType.get(0).type),
                        Message.duration(sum(worstType, Work::ownNs)),
                        Message.duration(sum(worstType, Work::peerNs))));
        if (3 * sum(experts, Work::excessNs) >= 2 * excessNs
                && !same.isEmpty()
                && slowdown < Math.max(SAME_SPEED, slowdownOf(experts) / 4)) {
            return with(
                    Kind.EXPERT_LOAD,
                    evidence,
                    Message.of("findings.cause.experts"),
                    Message.of("findings.cause.balance"));
        }
        if (isSlowThroughout(same, slowdown)
                && 2 * sum(same, Work::peerNs) >= sum(all, Work::peerNs) - sum(experts, Work::peerNs)) {
            return same.stream().anyMatch(Work::hasShapes)
                    ? with(
                            Kind.SLOW_DEVICE,
                            evidence,
                            Message.of("findings.cause.device", Message.percent(slowdown)),
                            Message.of("findings.cause.check_device"))
                    : with(
                            Kind.KERNELS,
                            evidence,
                            Message.of("findings.cause.all_kernels", Message.percent(slowdown)),
                            Message.of("findings.cause.record_shapes"));
        }
        return 2 * sum(all.stream().filter(work -> !work.isSame).toList(), Work::excessNs) >= excessNs
                ? with(
                        Kind.KERNELS,
                        evidence,
                        Message.of("findings.cause.more_work"),
                        Message.of("findings.imbalance.remedy"))
                : new DelayCause(Kind.KERNELS, evidence, Message.of("findings.cause.check_kernel"));
    }

    private static boolean isSlowThroughout(List<Work> same, double slowdown) {
        List<List<Work>> slowTypes = Lists.groupBy(same, Work::type).values().stream()
                .filter(type -> 3 * slowdownOf(type) >= slowdown)
                .toList();
        return slowdown >= SAME_SPEED
                && slowTypes.size() > 1
                && 3
                                * slowTypes.stream()
                                        .mapToLong(type -> sum(type, Work::peerNs))
                                        .sum()
                        >= 2 * sum(same, Work::peerNs);
    }

    private static Optional<DelayCause> ofIdleTime(RunAnalysis own, RunAnalysis peer, Message peerTitle, long gainNs) {
        List<IdleTotal> totals = IdleAnalysis.byName(own).totals().stream()
                .filter(total -> total.cause.isOfHost())
                .toList();
        Map<List<Object>, Long> ofPeer = IdleAnalysis.byName(peer).totals().stream()
                .filter(total -> total.cause.isOfHost())
                .collect(Collectors.toMap(DelayCause::keyOf, IdleTotal::totalNs));
        long excessNs = totals.stream().mapToLong(IdleTotal::totalNs).sum()
                - ofPeer.values().stream().mapToLong(Long::longValue).sum();
        ToLongFunction<IdleTotal> excessOf = total -> total.totalNs() - ofPeer.getOrDefault(keyOf(total), 0L);
        return totals.stream()
                .max(Comparator.comparingLong(excessOf))
                .filter(worst -> 2 * excessNs >= gainNs)
                .map(worst -> new DelayCause(
                        Kind.HOST,
                        List.of(Message.of(
                                "findings.cause.host",
                                Message.duration(excessNs),
                                peerTitle,
                                Message.duration(excessOf.applyAsLong(worst)),
                                nameOf(worst.name),
                                worst.cause)),
                        worst.cause.remedy()));
    }

    /** The time before a capture's first task is in no idle stretch. */
    private static Optional<DelayCause> ofLateStart(RunAnalysis own, RunAnalysis peer, Message peerTitle, long gainNs) {
        return firstStepOf(own)
                .flatMap(first -> firstStepOf(peer).flatMap(other -> {
                    StoredRun.Member member = CaptureStep.of(first).member();
                    long startNs = requireNonNull(first.figures().onDevice()).startNs();
                    long lateNs = startNs
                            + member.clockOffsetNs()
                            - requireNonNull(other.figures().onDevice()).startNs()
                            - CaptureStep.of(other).member().clockOffsetNs();
                    return 2 * lateNs < gainNs
                            ? Optional.empty()
                            : Optional.of(new DelayCause(
                                    Kind.HOST,
                                    List.of(Message.of(
                                            first.role() != null && member.role() == null
                                                    ? "findings.cause.late_role"
                                                    : "findings.cause.late_start",
                                            Message.duration(lateNs),
                                            peerTitle,
                                            nameOf(new HostWorkNames(member.open())
                                                    .during(new TimeSpan(startNs - lateNs, startNs), Missing.INDEX)
                                                    .orElse(null)))),
                                    UNKNOWN.remedy));
                }));
    }

    private static List<Work> workOf(RunAnalysis own, RunAnalysis peer) {
        List<KernelTotal> owns =
                KernelTotals.of(own, KernelTotals.Grouping.SHAPE, Set.of()).rows();
        Set<KernelTotal> isOwn = Set.copyOf(owns);
        return Lists.groupBy(
                        Lists.concat(
                                owns,
                                KernelTotals.of(peer, KernelTotals.Grouping.SHAPE, Set.of())
                                        .rows()),
                        total -> List.of(total.type(), String.valueOf(total.label.shapes())))
                .values()
                .stream()
                .map(both -> {
                    KernelTotal first = both.get(0);
                    KernelTotal last = both.get(both.size() - 1);
                    return new Work(
                            first.type(),
                            first.meaning() == SliceMeaning.EXPERT_KERNEL,
                            first.label.shapes() != null,
                            both.size() == 2 && first.durationsNs.getCount() == last.durationsNs.getCount(),
                            isOwn.contains(first) ? first.durationsNs.getSum() : 0,
                            isOwn.contains(last) ? 0 : last.durationsNs.getSum());
                })
                .toList();
    }

    private static DelayCause with(Kind kind, List<Message> evidence, Message conclusion, Message remedy) {
        return new DelayCause(kind, Lists.concat(evidence, List.of(conclusion)), remedy);
    }

    private static RunAnalysis only(RunFacts facts, RankWaits.Rank rank, @Nullable String role) {
        return facts.run
                .ofAllRanks()
                .narrowed(
                        rank.rankCaptures().members().stream()
                                .map(StoredRun.Member::id)
                                .collect(Collectors.toSet()),
                        Set.of(),
                        role == null ? Set.of() : Set.of(role),
                        Set.of());
    }

    private static Optional<StepRow<StepSummary>> firstStepOf(RunAnalysis run) {
        return run.summaries().rows().stream()
                .findFirst()
                .filter(row -> row.figures().onDevice() != null);
    }

    private static long computingNs(RunAnalysis run) {
        return run.steps().rows().stream()
                .mapToLong(row -> row.figures().computingNs())
                .sum();
    }

    private static Object nameOf(@Nullable String name) {
        return name != null ? name : Message.of("findings.cause.no_op");
    }

    private static List<Object> keyOf(IdleTotal total) {
        return List.of(total.cause, String.valueOf(total.name));
    }

    private static double slowdownOf(List<Work> works) {
        return (double) sum(works, Work::excessNs) / (double) Math.max(1, sum(works, Work::peerNs));
    }

    private static long sum(List<Work> works, ToLongFunction<Work> part) {
        return works.stream().mapToLong(part).sum();
    }
}
