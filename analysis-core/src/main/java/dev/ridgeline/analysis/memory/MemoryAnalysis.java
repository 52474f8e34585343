package dev.ridgeline.analysis.memory;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.analysis.capture.RoleSpan;
import dev.ridgeline.analysis.capture.StepSummary;
import dev.ridgeline.analysis.run.CaptureStep;
import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.analysis.steps.StepId;
import dev.ridgeline.model.Lazy;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.Note;
import dev.ridgeline.model.RowReport;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.model.UserException;
import dev.ridgeline.result.Report;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.store.Manifest;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.store.arrow.AccessMode;
import dev.ridgeline.store.tables.CaptureTable;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.WarningCode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The memory of a run's chosen captures. One without memory records has no row. One capture is open at a time. */
public final class MemoryAnalysis {
    public static final Message HOW_TO_RECORD = Message.of("memory.record");

    /** A component's share of the process. */
    public record Component(
            String name, Peak peak, @Nullable Long bytes) {}

    /** The rows about one moment of each capture, and those moments. */
    public record AtMoments<T>(Report<StepRow<T>> report, List<StepRow<MemoryMoment>> moments) {}

    private interface MomentQuestion<T> {
        List<T> answer(CaptureMemory memory, MemoryMoment moment, List<Note> notes);
    }

    public final RunAnalysis run;
    private final Supplier<Map<String, List<StepRow<StepSummary>>>> steps;
    private final Supplier<Map<String, List<StepRow<RoleSpan>>>> roles;

    public MemoryAnalysis(RunAnalysis run) {
        this.run = run;
        steps = new Lazy<>(() -> Lists.groupBy(run.summaries().rows(), StepRow::capture));
        roles = new Lazy<>(() -> Lists.groupBy(run.roles(false).rows(), StepRow::capture));
    }

    /** The chosen captures that have memory records. */
    public List<StoredRun.Member> members() {
        return run.members().stream()
                .filter(member -> member.open().manifest().memory() != null)
                .toList();
    }

    /** Of the capture with the highest peak, which decides whether the job fits. */
    public Optional<MemoryAnalysis> ofFullest() {
        return moments(null).rows().stream()
                .max(Comparator.comparingLong(
                        row -> requireNonNullElse(row.figures().allocatedBytes(), 0L)))
                .map(fullest ->
                        new MemoryAnalysis(run.narrowed(Set.of(fullest.capture()), Set.of(), Set.of(), Set.of())));
    }

    /** One of {@link #members()}. A mapped one keeps no file open. */
    public CaptureMemory open(StoredRun.Member member, AccessMode access) {
        return new CaptureMemory(
                run,
                member,
                member.open(),
                access,
                steps.get().getOrDefault(member.id(), List.of()),
                roles.get().getOrDefault(member.id(), List.of()));
    }

    /** @param positionNs from the run's origin; null for each capture's peak */
    public Report<StepRow<MemoryMoment>> moments(@Nullable Long positionNs) {
        return this.<MemoryMoment>ask(positionNs, (memory, moment, notes) -> List.of(moment)).report;
    }

    public AtMoments<LiveBlocks.Holder> byOperator(@Nullable Long positionNs) {
        return ask(
                positionNs, (memory, moment, notes) -> aliveAt(memory, moment).byOperator());
    }

    public AtMoments<LiveBlocks.Holder> byModule(@Nullable Long positionNs) {
        return ask(
                positionNs,
                (memory, moment, notes) ->
                        hasModules(memory, notes) ? aliveAt(memory, moment).byModule() : List.of());
    }

    /** @param most of each capture */
    public AtMoments<LiveBlocks.Block> byBlock(@Nullable Long positionNs, int most) {
        return ask(positionNs, (memory, moment, notes) -> {
            if (requireNonNullElse(moment.liveCount(), 0L) > most) {
                notes.add(Note.of(WarningCode.ROWS_LEFT_OUT, "memory.blocks_left_out", most));
            }
            return aliveAt(memory, moment).largest(most);
        });
    }

    /** The largest first, without those that never reserve anything. */
    public AtMoments<Component> byComponent(@Nullable Long positionNs) {
        return ask(positionNs, (memory, moment, notes) -> {
            if (memory.reservations.stream().allMatch(each -> each.component() == null)) {
                notes.add(Note.of(WarningCode.NO_MEMORY, "memory.no_components"));
            }
            return componentsOf(memory, moment);
        });
    }

    public List<Component> componentsOf(CaptureMemory memory, MemoryMoment moment) {
        return memory.reservations.stream()
                .filter(each -> each.component() != null)
                .flatMap(each -> each.peakIn(chosenSpansOf(memory)).filter(peak -> peak.bytes() > 0).stream()
                        .map(peak ->
                                new Component(requireNonNull(each.component()), peak, each.bytesAt(moment.timeNs()))))
                .sorted(Comparator.comparingLong(component -> -component.peak.bytes()))
                .toList();
    }

    /** The best ratio first, for the step of each capture's peak. */
    public AtMoments<Recomputation.Candidate> recomputation() {
        return ask(
                null,
                (memory, moment, notes) ->
                        hasModules(memory, notes) ? Recomputation.of(memory, moment, notes) : List.of());
    }

    public Report<StepRow<SpanMemory>> bySteps() {
        return overSpans(memory -> memory.steps);
    }

    public Report<StepRow<SpanMemory>> byRoles() {
        Report<StepRow<SpanMemory>> spans = overSpans(memory -> memory.roles);
        return spans.rows().isEmpty()
                ? new RowReport<>(
                        List.of(),
                        Stream.concat(spans.warnings().stream(), run.roles(false).warnings().stream())
                                .distinct()
                                .toList())
                : spans;
    }

    /** Asks the same of every capture, whichever steps are chosen. */
    public <T> List<StepRow<T>> ofWholeCaptures(BiFunction<CaptureMemory, MemoryPeaks, Optional<T>> question) {
        return this.<T>collect((memory, notes) ->
                        question.apply(memory, MemoryPeaks.in(memory, List.of(allOf(memory)))).stream()
                                .map(answer -> row(memory, new StepId(0, null, null), answer))
                                .toList())
                .rows();
    }

    /** Of one open capture. Empty if it has no such moment. */
    public Optional<StepRow<MemoryMoment>> momentOf(CaptureMemory memory, @Nullable Long positionNs) {
        MemoryPeaks peaks = MemoryPeaks.in(memory, chosenSpansOf(memory));
        Optional<Long> timeNs = positionNs != null
                ? Optional.of(positionNs - memory.shiftNs)
                        .filter(time -> memory.whole.contains(time)
                                && chosenSpansOf(memory).stream().anyMatch(span -> span.contains(time)))
                : Optional.ofNullable(
                                peaks.allocated() != null || memory.curve.points > 0
                                        ? peaks.allocated()
                                        : peaks.process())
                        .map(Peak::timeNs);
        return timeNs.map(time -> row(memory, memory.placeOf(time), MemoryMoment.at(memory, peaks, time)));
    }

    /** The rows about one moment of one open capture. */
    public static <T> AtMoments<T> rowsAt(StepRow<MemoryMoment> moment, List<T> figures) {
        return new AtMoments<>(
                new RowReport<>(
                        figures.stream().map(CaptureStep.of(moment)::<T>with).toList(), List.of()),
                List.of(moment));
    }

    private <T> AtMoments<T> ask(@Nullable Long positionNs, MomentQuestion<T> question) {
        List<StepRow<MemoryMoment>> moments = new ArrayList<>();
        Report<StepRow<T>> report = collect((memory, notes) -> momentOf(memory, positionNs)
                .map(moment -> {
                    moments.add(moment);
                    if (moment.figures().isContradicted()) {
                        notes.add(Note.of(WarningCode.FILES_DISAGREE, "memory.contradicted"));
                    } else if (moment.figures().lacksBlocks()) {
                        notes.add(Note.of(WarningCode.FILES_DISAGREE, "memory.lacks_blocks"));
                    }
                    return rowsAt(moment, question.answer(memory, moment.figures(), notes))
                            .report
                            .rows();
                })
                .orElseGet(() -> {
                    if (positionNs != null) {
                        notes.add(Note.of(
                                WarningCode.MEMORY_INCOMPLETE, "memory.not_covered", Message.duration(positionNs)));
                    }
                    return List.of();
                }));
        if (moments.isEmpty() && positionNs != null && !members().isEmpty()) {
            throw new UserException(
                    run.choosesSteps() ? "memory.outside_chosen" : "memory.outside",
                    run.name(),
                    Message.duration(positionNs),
                    Message.duration(run.run.durationNs()));
        }
        return new AtMoments<>(report, moments);
    }

    private Report<StepRow<SpanMemory>> overSpans(Function<CaptureMemory, List<MemorySpan>> spansOf) {
        Map<List<@Nullable Object>, SpanMemory> previous = new HashMap<>();
        return collect((memory, notes) -> {
            List<StepRow<SpanMemory>> rows = new ArrayList<>();
            for (MemorySpan span : spansOf.apply(memory)) {
                // A curve that counts from 0 in each capture cannot be followed into the next.
                boolean standsAlone =
                        memory.kind.countsFromZero() || memory.kind.allocator() == Manifest.Allocator.HOST;
                List<@Nullable Object> series =
                        Arrays.asList(standsAlone ? memory.member.id() : memory.member.rankTitle(), span.role());
                SpanMemory.of(memory, span, previous.get(series)).ifPresent(figures -> {
                    previous.put(series, figures);
                    if (run.includesStep(memory.member, span.step())) {
                        rows.add(row(memory, new StepId(rows.size(), span.step(), span.role()), figures));
                    }
                });
            }
            return rows;
        });
    }

    private <T> Report<StepRow<T>> collect(BiFunction<CaptureMemory, List<Note>, List<StepRow<T>>> rowsOf) {
        return run.collect(
                (member, capture) -> {
                    if (capture.manifest().memory() == null) {
                        return new RunAnalysis.CaptureRows<>(
                                List.of(),
                                List.of(capture.noteIfOlderThan(CaptureTable.MEMORY_CURVE)
                                        .orElseGet(
                                                () -> Note.of(WarningCode.NO_MEMORY, "memory.none", HOW_TO_RECORD))));
                    }
                    try (CaptureMemory memory = open(member, AccessMode.STREAMED)) {
                        List<Note> notes = memory.notes();
                        return new RunAnalysis.CaptureRows<>(rowsOf.apply(memory, notes), notes);
                    }
                },
                run.members().isEmpty() || (run.choosesSteps() && steps.get().isEmpty()));
    }

    private List<TimeSpan> chosenSpansOf(CaptureMemory memory) {
        if (!run.choosesSteps()) {
            return List.of(allOf(memory));
        }
        return (run.optionsFor(memory.member).roles().isEmpty() ? memory.steps : memory.roles)
                .stream()
                        .filter(span -> run.includesStep(memory.member, span.step()))
                        .map(MemorySpan::span)
                        .toList();
    }

    /** The process is sampled before and after all else. */
    private static TimeSpan allOf(CaptureMemory memory) {
        return memory.reservations.stream()
                .map(each ->
                        new TimeSpan(each.timesNs().getLong(0), each.timesNs().topLong() + 1))
                .reduce(memory.whole, TimeSpan::spanning);
    }

    private <T> StepRow<T> row(CaptureMemory memory, StepId id, T figures) {
        return new CaptureStep<>(run.name(), memory.member, id, figures);
    }

    private static LiveBlocks aliveAt(CaptureMemory memory, MemoryMoment moment) {
        return new LiveBlocks(memory, moment.timeNs(), memory.whole);
    }

    private static boolean hasModules(CaptureMemory memory, List<Note> notes) {
        boolean hasModules = memory.hasModules();
        if (!hasModules) {
            notes.add(Note.of(WarningCode.NO_MODULES, "analysis.no_modules"));
        }
        return hasModules && memory.blocks.areRecorded;
    }
}
