package dev.ridgeline.findings;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.analysis.capture.StepSummary;
import dev.ridgeline.analysis.idle.IdleAnalysis;
import dev.ridgeline.analysis.idle.IdleCause;
import dev.ridgeline.analysis.idle.IdleStretch;
import dev.ridgeline.analysis.idle.IdleTotal;
import dev.ridgeline.analysis.scan.MarkCursor;
import dev.ridgeline.attribution.HostOps;
import dev.ridgeline.model.Lazy;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.SliceMeaning;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.store.arrow.AccessMode;
import dev.ridgeline.store.arrow.ArrowTable;
import dev.ridgeline.store.tables.CaptureTable;
import dev.ridgeline.store.tables.Marks;
import dev.ridgeline.timeline.CaptureTimeline;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** The time for which a rank's device waits for its host, and how it divides among the causes. Each part goes to one finding. */
final class HostStalls {
    /** Every task is read, so the causes come from the captures that idle most. */
    private static final int MOST_SCANNED = 4;

    private static final int KEPT_STRETCHES = 50;
    private static final long SLOW_LOADER_NS = 10_000_000;
    private static final long SLOW_COLLECTION_NS = 1_000_000;
    private static final long SILENCE_NS = 200_000_000;

    /** Those whose tasks say when the host sent them. What a straggler's host loses is promised by the straggler finding. */
    final List<StepRow<StepSummary>> steps;
    /** Of a rank, over the recording. */
    final long idleNs;

    private final RunFacts facts;
    private final Supplier<IdleAnalysis> scanned = new Lazy<>(this::scan);
    private final Supplier<List<IdleTotal>> toldApart =
            new Lazy<>(() -> causes().stream().filter(this::deservesFinding).toList());
    private final Supplier<List<IdleStretch>> silences = new Lazy<>(this::findSilences);

    HostStalls(RunFacts facts) {
        this.facts = facts;
        List<StepRow<StepSummary>> linked = facts.steps().rows().stream()
                .filter(row -> row.figures().idle() != null)
                .toList();
        List<StepRow<StepSummary>> others = linked.stream()
                .filter(row -> !facts.isStraggler(RunFacts.rankTitleOf(row)))
                .toList();
        steps = others.isEmpty() ? linked : others;
        idleNs = idleNsOf(steps) / RunFacts.ranksIn(steps);
    }

    /** The largest first. None if the idle time is too small to look into. */
    List<IdleTotal> causes() {
        return scanned.get().totals().stream()
                .filter(total -> total.cause.isOfHost())
                .toList();
    }

    /** Empty unless it has a finding of its own. */
    Optional<IdleTotal> of(IdleCause cause) {
        return toldApart.get().stream().filter(total -> total.cause == cause).findFirst();
    }

    /** Long stretches in which the host calls neither an operator nor the runtime, the longest first. None unless they are worth a finding. */
    List<IdleStretch> silences() {
        return silences.get();
    }

    long priceNs(IdleTotal total) {
        return shareOf(total.totalNs());
    }

    long priceNs(List<IdleStretch> stretches) {
        return shareOf(stretches.stream()
                .mapToLong(stretch -> stretch.span().durationNs())
                .sum());
    }

    /** What no cause with a finding of its own explains. */
    long untoldNs() {
        return Math.max(
                0, idleNs - toldApart.get().stream().mapToLong(this::priceNs).sum() - priceNs(silences()));
    }

    /** Of the gaps between kernels, only syncs make many. */
    double untoldShare() {
        return 1 - (double) of(IdleCause.SYNC).map(this::priceNs).orElse(0L) / (double) Math.max(1, idleNs);
    }

    /** What is left for the finding on the host as a whole. */
    long restNs() {
        return Math.max(0, untoldNs() - facts.kernelFindings().idleNs());
    }

    Finding.TimelineLocation placeOf(IdleStretch stretch) {
        return new Finding.TimelineLocation(
                stretch.member(), stretch.step(), stretch.span().shifted(facts.run.shiftOf(stretch.member())), null);
    }

    /** How many such marks the capture has. */
    static long countOf(SliceMeaning meaning, StoredRun.Member member) {
        return slicesOf(meaning, member).size();
    }

    static IntList slicesOf(SliceMeaning meaning, StoredRun.Member member) {
        IntList slices = new IntArrayList();
        try (ArrowTable<Marks> marks = member.open().open(CaptureTable.MARKS, AccessMode.STREAMED)) {
            for (MarkCursor mark = new MarkCursor(marks); mark.next(); ) {
                if (mark.meaning() == meaning) {
                    slices.add(mark.getInt(Marks.SLICE));
                }
            }
        }
        return slices;
    }

    /** Turns a time in the scanned captures into its share of a rank's idle time. */
    private long shareOf(long scannedNs) {
        return scannedNs == 0
                ? 0
                : Math.round((double) idleNs
                        * (double) scannedNs
                        / (double) Math.max(
                                1,
                                causes().stream().mapToLong(IdleTotal::totalNs).sum()));
    }

    private boolean deservesFinding(IdleTotal total) {
        StoredRun.Member member = total.longest().member();
        LongSupplier longestNs = () -> new CaptureTimeline(member.open())
                .spanOf(total.longest().slice())
                .durationNs();
        return facts.isNoticeable(priceNs(total))
                && switch (total.cause) {
                    case ALLOCATOR, COMPILATION -> true;
                    case DATA_LOADER -> longestNs.getAsLong() > SLOW_LOADER_NS;
                    case GARBAGE_COLLECTION -> longestNs.getAsLong() > SLOW_COLLECTION_NS;
                    case SYNC ->
                        2 * countOf(SliceMeaning.SYNC, member)
                                > requireNonNullElse(
                                        member.open().manifest().counts().kernels(), 0L);
                    default -> false;
                };
    }

    /** A pause in every step is the program's own work, and a capture with collections on record would show this one too. */
    private List<IdleStretch> findSilences() {
        List<IdleStretch> found = Lists.groupBy(
                        scanned.get().longest().stream()
                                .map(IdleAnalysis.Row::stretch)
                                .filter(stretch -> stretch.cause() == IdleCause.HOST_LATE
                                        && stretch.span().durationNs() >= SILENCE_NS)
                                .toList(),
                        IdleStretch::member)
                .entrySet()
                .stream()
                .filter(own ->
                        !Boolean.TRUE.equals(own.getKey().open().manifest().withoutDevice())
                                && countOf(SliceMeaning.GARBAGE_COLLECTION, own.getKey()) == 0)
                .filter(own -> own.getValue().size()
                        < Math.max(
                                2,
                                steps.stream()
                                                .filter(row -> row.capture()
                                                        .equals(own.getKey().id()))
                                                .count()
                                        - 1))
                .flatMap(own -> {
                    HostOps ops = new HostOps(new CaptureTimeline(own.getKey().open()));
                    return own.getValue().stream().filter(stretch -> ops.isSilentIn(stretch.span()));
                })
                .sorted(Comparator.comparingLong(stretch -> -stretch.span().durationNs()))
                .toList();
        return facts.isNoticeable(priceNs(found)) ? found : List.of();
    }

    private IdleAnalysis scan() {
        if (steps.isEmpty() || !facts.isNoticeable(idleNs)) {
            return new IdleAnalysis(List.of(), List.of(), 0, List.of());
        }
        Set<String> idlest = Lists.groupBy(steps, StepRow::capture).entrySet().stream()
                .sorted(Comparator.comparingLong(capture -> -idleNsOf(capture.getValue())))
                .limit(MOST_SCANNED)
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
        boolean hasLongGaps = steps.stream()
                .flatMap(row -> requireNonNull(row.figures().idle()).largest().stream())
                .anyMatch(gap -> gap.span().durationNs() >= SILENCE_NS);
        return IdleAnalysis.of(
                facts.run.narrowed(idlest, Set.of(), Set.of(), Set.of()), hasLongGaps ? KEPT_STRETCHES : 0);
    }

    private static long idleNsOf(List<StepRow<StepSummary>> rows) {
        return rows.stream()
                .mapToLong(row -> requireNonNull(row.figures().idle()).totalNs())
                .sum();
    }
}
