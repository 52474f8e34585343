package dev.ridgeline.findings;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.analysis.backward.PhaseSpan;
import dev.ridgeline.analysis.groups.RankCall;
import dev.ridgeline.analysis.kernels.KernelSample;
import dev.ridgeline.analysis.kernels.WorkNotes;
import dev.ridgeline.analysis.run.CaptureStep;
import dev.ridgeline.dialect.OperationNames;
import dev.ridgeline.model.KernelMetrics;
import dev.ridgeline.model.LaneRole;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.Missing;
import dev.ridgeline.result.Verdict;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.text.Message;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Asks the rules on kernels and transfers in turn. A task that one has priced is not offered to the later ones. */
final class KernelFindings {
    /** The more exactly a rule knows the cause, the earlier it comes. */
    private static final List<KernelRule> RULES = List.of(
            new SlowKernelRule(),
            SingleKernelRule.AI_CPU,
            new SyncBatchNormRule(),
            FusedApiRule.ATTENTION,
            FusedApiRule.RMS_NORM,
            FusedApiRule.ROTARY,
            FusedApiRule.SWIGLU,
            new UnfusedOptimizerRule(),
            SingleKernelRule.LAYOUT_CHANGES,
            SingleKernelRule.CASTS,
            new FusibleSequenceRule(),
            SingleKernelRule.CUBE_SHAPES,
            SingleKernelRule.ATTENTION_SHAPES,
            SingleKernelRule.UNUSED_CORES,
            SingleKernelRule.VECTOR_KERNELS,
            SingleKernelRule.NO_BUSY_PIPE,
            SingleKernelRule.DYNAMIC_SHAPES,
            TransferRule.CONTENTION,
            new UnalignedCopyRule(),
            TransferRule.SMALL_MESSAGES);
    /** Peers run the same kernels, so one rank of each stage and role is read, and no more than so many. */
    private static final int MOST_RANKS = 8;
    /** With the device waiting for the host for this share of the time, shorter kernels mostly lengthen the wait. */
    private static final double HOST_BOUND_SHARE = 0.2;

    private record Priced(SampledRank rank, List<KernelRule.Claim> claims, long priceNs, long idleNs) {}

    final List<Finding> findings = new ArrayList<>();
    private final RunFacts facts;
    private final Map<SampledRank, List<KernelSample.Task>> free = new LinkedHashMap<>();
    private long idleNs;

    KernelFindings(RunFacts facts) {
        this.facts = facts;
        List<StoredRun.Member> members = facts.peers().sets().stream()
                .flatMap(peers -> peers.stream()
                        .filter(row -> row.figures().counts() != null)
                        .map(row -> CaptureStep.of(row).member())
                        .filter(facts.run.members()::contains)
                        .min(Comparator.comparing(member -> facts.isStraggler(member.rankTitle())))
                        .stream())
                .distinct()
                .limit(MOST_RANKS)
                .filter(member -> !Boolean.TRUE.equals(member.open().manifest().withoutDevice()))
                .toList();
        boolean fusionImproves = !members.isEmpty() && facts.advice().verdict() == Verdict.IMPROVES;
        members.stream()
                .map(member -> new SampledRank(facts, member))
                .filter(rank -> rank.kernels().findAny().isPresent())
                // The fusion advice prices the gradients' collectives.
                .forEach(rank -> free.put(
                        rank,
                        rank.sample.tasks.stream()
                                .filter(task ->
                                        task.isKernel() || !fusionImproves || task.phase() != PhaseSpan.Phase.BACKWARD)
                                .toList()));
        Set<String> unchecked = new HashSet<>();
        for (KernelRule rule : RULES) {
            List<SampledRank> fitting = free.keySet().stream()
                    .filter(rank -> rank.isOfNpu || !rule.isOnlyForNpus())
                    .toList();
            List<SampledRank> known =
                    fitting.stream().filter(rank -> has(rank, rule.need())).toList();
            if (known.isEmpty() && !fitting.isEmpty() && unchecked.add(rule.id())) {
                findings.add(Finding.unchecked(rule.id(), remedyFor(rule.need())));
            }
            apply(rule, known);
        }
    }

    /** Of a rank's waiting for its host, the part that these findings have priced. */
    long idleNs() {
        return idleNs;
    }

    /** Whether the runtime's own calls are there, as they are from Level1 on. */
    boolean showsRuntimeCalls() {
        return free.keySet().stream().allMatch(rank -> !rank.isOfNpu || has(rank, KernelRule.Need.SHAPES));
    }

    private void apply(KernelRule rule, List<SampledRank> ranks) {
        List<Priced> all = ranks.stream()
                .map(rank -> price(rank, rule.claimsIn(rank, requireNonNull(free.get(rank)))))
                .toList();
        all.stream()
                .max(Comparator.comparingLong(Priced::priceNs))
                .filter(worst -> worst.priceNs > 0 && facts.isNoticeable(worst.priceNs))
                .ifPresent(worst -> {
                    findings.add(findingOf(rule, worst));
                    idleNs += worst.idleNs;
                    for (Priced each : all) {
                        Set<Integer> taken = each.claims.stream()
                                .flatMap(claim -> claim.tasks().stream())
                                .map(KernelSample.Task::slice)
                                .collect(Collectors.toSet());
                        free.put(
                                each.rank,
                                requireNonNull(free.get(each.rank)).stream()
                                        .filter(task -> !taken.contains(task.slice()))
                                        .toList());
                    }
                });
    }

    /** Idle time with a cause of its own, such as a sync, is not theirs. */
    private Priced price(SampledRank rank, List<KernelRule.Claim> claims) {
        double claimedIdleNs = rank.scale
                * (double) claims.stream().mapToLong(KernelRule.Claim::idleNs).sum();
        long ownIdleNs = claimedIdleNs == 0
                ? 0
                : Math.min(
                        Math.round(claimedIdleNs * facts.hostStalls().untoldShare()),
                        Math.max(0, facts.hostStalls().untoldNs() - idleNs));
        return new Priced(
                rank,
                claims,
                Math.round(rank.scale * (double) KernelEvidence.savedNs(claims) - claimedIdleNs) + ownIdleNs,
                ownIdleNs);
    }

    private Finding findingOf(KernelRule rule, Priced priced) {
        KernelSample.Task shown = Collections.max(
                KernelEvidence.largest(priced.claims).tasks(), Comparator.comparingLong(KernelSample.Task::durationNs));
        StoredRun.Member member = priced.rank.sample.member;
        boolean isHostBound = shown.isKernel()
                && 2 * priced.idleNs < priced.priceNs
                && (double) facts.hostStalls().idleNs >= HOST_BOUND_SHARE * (double) facts.recordedNs();
        Message limit = Message.sentences(
                priced.idleNs == 0 || priced.idleNs == priced.priceNs
                        ? null
                        : Message.of("rule.with_idle", Message.duration(priced.idleNs)),
                Message.of("rule.ceiling"),
                isHostBound ? Message.of("rule.host_first") : null);
        return new Finding(
                rule.id(),
                Finding.Status.FOUND,
                priced.priceNs,
                rule.headline(priced.rank, priced.claims, priced.priceNs),
                Lists.concat(
                        Lists.concat(
                                rule.evidence(priced.rank, priced.claims),
                                rule == SingleKernelRule.DYNAMIC_SHAPES
                                        ? Environment.of(member).slowingLaunches()
                                        : List.of()),
                        List.of(limit)),
                Message.of("rule." + rule.key() + ".remedy"),
                new Finding.TimelineLocation(
                        member, null, shown.span().shifted(facts.run.shiftOf(member)), shown.slice()));
    }

    /** A rank that does not communicate needs nothing for the rules on transfers. */
    private static boolean has(SampledRank rank, KernelRule.Need need) {
        Predicate<Predicate<KernelSample.Task>> anyKernel =
                wanted -> rank.kernels().anyMatch(wanted);
        List<KernelSample.Task> collectives =
                rank.sample.tasks.stream().filter(task -> !task.isKernel()).toList();
        return switch (need) {
            case TYPES ->
                anyKernel.test(kernel -> rank.operationOf(rank.kindOf(kernel)) != OperationNames.Operation.OTHER
                        || kernel.shapes() != null);
            case CORES -> anyKernel.test(kernel -> kernel.metrics().core() != KernelMetrics.Core.UNKNOWN);
            case SHAPES -> anyKernel.test(kernel -> kernel.shapes() != null);
            case RATIOS -> anyKernel.test(kernel -> kernel.metrics().ratios() != null);
            case STATES -> anyKernel.test(kernel -> kernel.metrics().isDynamic() != null && kernel.isLaunched());
            case OPERATORS -> anyKernel.test(kernel -> kernel.op() != Missing.INDEX);
            case TRANSFERS ->
                collectives.isEmpty()
                        || collectives.stream()
                                .anyMatch(task -> rank.callOf(task)
                                        .map(RankCall::transferNs)
                                        .isPresent());
            case TRANSPORTS ->
                collectives.isEmpty()
                        || collectives.stream()
                                .anyMatch(task -> rank.transportOf(task).isPresent());
            case SUB_TASKS ->
                collectives.isEmpty()
                        || rank.ops.timeline.lanes.stream().anyMatch(lane -> lane.role() == LaneRole.COLLECTIVE_PLANE);
        };
    }

    private static Message remedyFor(KernelRule.Need need) {
        return switch (need) {
            case TYPES, CORES, SHAPES, RATIOS -> WorkNotes.RECORD_SHAPES;
            case OPERATORS -> Message.of("rule.record_operators", Message.of("findings.host.record"));
            case STATES -> Message.of("rule.record_states");
            case TRANSFERS, TRANSPORTS, SUB_TASKS -> Message.of("rule.record_transfers");
        };
    }
}
