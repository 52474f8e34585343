package dev.ridgeline.export.tables;

import static dev.ridgeline.export.table.TableColumn.bytes;
import static dev.ridgeline.export.table.TableColumn.number;
import static dev.ridgeline.export.table.TableColumn.text;
import static dev.ridgeline.export.table.TableColumn.time;
import static dev.ridgeline.export.table.TableColumn.word;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.analysis.backward.PhaseSpan;
import dev.ridgeline.analysis.memory.LiveBlocks;
import dev.ridgeline.analysis.memory.MemoryAnalysis;
import dev.ridgeline.analysis.memory.MemoryMoment;
import dev.ridgeline.analysis.memory.Peak;
import dev.ridgeline.analysis.memory.Recomputation;
import dev.ridgeline.analysis.memory.SpanMemory;
import dev.ridgeline.analysis.run.CaptureStep;
import dev.ridgeline.export.table.ResultTable;
import dev.ridgeline.export.table.TableColumn;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.RowReport;
import dev.ridgeline.result.Report;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.text.Message;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tables of memory. Keys are a contract with scripts: add to them, never rename. */
public final class MemoryTables {
    /** People are shown the modules of a class one by one only if it has this few. */
    private static final int FEW_INSTANCES = 3;
    /** A smaller share of the peak is no gain worth a sentence. */
    private static final double NOTABLE_GAIN = 0.02;

    private static final int MOST_SENTENCES = 8;

    private MemoryTables() {}

    /** @param atPeak false if another moment was asked for */
    public static ResultTable<StepRow<MemoryMoment>> moments(Report<StepRow<MemoryMoment>> report, boolean atPeak) {
        UnaryOperator<@Nullable String> ofPeak = heading -> atPeak ? heading : null;
        UnaryOperator<@Nullable String> ofMoment = heading -> atPeak ? null : heading;
        return StepTables.perStep(
                report,
                List.of(
                        bytes(
                                "peak_allocated_bytes",
                                ofPeak.apply("peak_allocated"),
                                moment -> bytesOf(moment.peaks().allocated())),
                        bytes(
                                "peak_reserved_bytes",
                                ofPeak.apply("peak_reserved"),
                                moment -> bytesOf(moment.peaks().reserved())),
                        bytes(
                                "reserved_at_peak_bytes",
                                null,
                                moment -> moment.peaks().reservedAtPeakBytes()),
                        bytes(
                                "peak_process_bytes",
                                ofPeak.apply("peak_process"),
                                moment -> bytesOf(moment.peaks().process())),
                        bytes("allocated_bytes", ofMoment.apply("allocated"), MemoryMoment::allocatedBytes),
                        bytes("reserved_bytes", ofMoment.apply("reserved"), MemoryMoment::reservedBytes),
                        bytes("process_bytes", ofMoment.apply("process"), MemoryMoment::processBytes),
                        bytes("older_bytes", "older", MemoryMoment::olderBytes),
                        bytes("live_bytes", "live", MemoryMoment::liveBytes),
                        number("live_count", "memory_blocks", MemoryMoment::liveCount),
                        time("at_ns", "at", MemoryMoment::positionNs),
                        word("phase", "phase", MemoryMoment::phase),
                        text("operator", "operator", MemoryMoment::operator),
                        time(
                                "peak_allocated_ns",
                                null,
                                moment -> positionOf(moment.peaks().allocated(), moment)),
                        time(
                                "peak_reserved_ns",
                                null,
                                moment -> positionOf(moment.peaks().reserved(), moment)),
                        time(
                                "peak_process_ns",
                                null,
                                moment -> positionOf(moment.peaks().process(), moment))));
    }

    public static ResultTable<StepRow<LiveBlocks.Holder>> operators(
            MemoryAnalysis.AtMoments<LiveBlocks.Holder> holders) {
        return atMoments(
                holders,
                List.of(
                        text("name", "operator", LiveBlocks.Holder::name),
                        bytes("live_bytes", "live", LiveBlocks.Holder::bytes),
                        number("live_count", "memory_blocks", LiveBlocks.Holder::count),
                        bytes("largest_bytes", "largest", holder -> ofLargest(holder, LiveBlocks.Block::bytes)),
                        text("called_by", "called_by", holder -> ofLargest(holder, LiveBlocks.Block::calledBy)),
                        text("line", "line", holder -> ofLargest(holder, LiveBlocks.Block::line)),
                        text("call_stack", null, holder -> ofLargest(holder, block -> joined(block.stack(), "; ")))));
    }

    public static ResultTable<StepRow<LiveBlocks.Holder>> modules(MemoryAnalysis.AtMoments<LiveBlocks.Holder> holders) {
        return atMoments(
                holders,
                List.of(
                        text("name", "module", LiveBlocks.Holder::name),
                        bytes("with_children_bytes", "with_children", LiveBlocks.Holder::withChildrenBytes),
                        bytes("live_bytes", "own", LiveBlocks.Holder::bytes),
                        number("live_count", "memory_blocks", LiveBlocks.Holder::count),
                        text(
                                "parent",
                                "inside",
                                holder -> holder.path().size() < 2
                                        ? null
                                        : holder.path().get(holder.path().size() - 2)),
                        text("path", null, holder -> joined(holder.path(), "/")),
                        text("line", "line", holder -> ofLargest(holder, LiveBlocks.Block::line))));
    }

    public static ResultTable<StepRow<LiveBlocks.Block>> blocks(MemoryAnalysis.AtMoments<LiveBlocks.Block> blocks) {
        return atMoments(
                blocks,
                List.of(
                        text("name", "operator", LiveBlocks.Block::name),
                        bytes("live_bytes", "size", LiveBlocks.Block::bytes),
                        time("allocated_ns", "allocated_at", LiveBlocks.Block::allocatedNs),
                        time("released_ns", "released_at", LiveBlocks.Block::releasedNs),
                        word("phase", "phase", LiveBlocks.Block::phase),
                        text("called_by", "called_by", LiveBlocks.Block::calledBy),
                        text(
                                "module",
                                "module",
                                block -> block.modules().isEmpty()
                                        ? null
                                        : block.modules().get(block.modules().size() - 1)),
                        text("path", null, block -> joined(block.modules(), "/")),
                        text("line", "line", LiveBlocks.Block::line),
                        text("call_stack", null, block -> joined(block.stack(), "; "))));
    }

    public static ResultTable<StepRow<MemoryAnalysis.Component>> components(
            Report<StepRow<MemoryAnalysis.Component>> report) {
        return StepTables.perStep(
                report,
                List.of(
                        text("name", "component", MemoryAnalysis.Component::name),
                        bytes(
                                "peak_reserved_bytes",
                                "peak_reserved",
                                component -> component.peak().bytes()),
                        bytes("reserved_bytes", "reserved_then", MemoryAnalysis.Component::bytes)));
    }

    public static ResultTable<StepRow<SpanMemory>> spans(Report<StepRow<SpanMemory>> report) {
        return StepTables.perStep(
                report,
                List.of(
                        time("start_ns", null, span -> span.position().startNs()),
                        bytes(
                                "peak_allocated_bytes",
                                "peak_allocated",
                                span -> span.peak().bytes()),
                        time("at_ns", "at", span -> span.peak().timeNs() + span.shiftNs()),
                        bytes("peak_reserved_bytes", "peak_reserved", SpanMemory::peakReservedBytes),
                        bytes("first_allocated_bytes", "at_start", SpanMemory::firstBytes),
                        bytes("last_allocated_bytes", "at_end", SpanMemory::lastBytes),
                        bytes("growth_bytes", "growth", SpanMemory::growthBytes),
                        bytes("unreleased_bytes", "unreleased", SpanMemory::unreleasedBytes)));
    }

    /** @param forPeople leaves out the single modules of a large class, and those that would free nothing */
    public static ResultTable<StepRow<Recomputation.Candidate>> recomputation(
            MemoryAnalysis.AtMoments<Recomputation.Candidate> estimate, boolean forPeople) {
        List<StepRow<Recomputation.Candidate>> rows = estimate.report().rows();
        Map<String, List<StepRow<Recomputation.Candidate>>> ofCapture = Lists.groupBy(rows, StepRow::capture);
        Set<Recomputation.Candidate> advised =
                ofCapture.values().stream().map(MemoryTables::bestOf).collect(Collectors.toSet());
        ResultTable<StepRow<Recomputation.Candidate>> table = StepTables.perStep(
                new RowReport<>(
                        rows.stream()
                                .filter(row -> !forPeople
                                        || (row.figures().freedBytes() > 0
                                                && (row.figures().isClass()
                                                        || advised.contains(row.figures())
                                                        || row.figures().instances() <= FEW_INSTANCES)))
                                .toList(),
                        estimate.report().warnings()),
                List.of(
                        text("name", "module", Recomputation.Candidate::name),
                        number("instances", "instances", candidate -> candidate.isClass() ? candidate.instances() : 1),
                        bytes("kept_bytes", "kept", Recomputation.Candidate::keptBytes),
                        bytes("freed_bytes", "freed", Recomputation.Candidate::freedBytes),
                        time("forward_ns", "recompute_time", Recomputation.Candidate::forwardNs),
                        time("host_ns", "host", Recomputation.Candidate::hostNs),
                        bytes("bytes_per_ms", "per_ms", Recomputation.Candidate::bytesPerMs),
                        bytes("peak_gain_bytes", "peak_gain", Recomputation.Candidate::peakGainBytes),
                        bytes("predicted_peak_bytes", null, Recomputation.Candidate::predictedPeakBytes)));
        return rows.isEmpty()
                ? table
                : table.with("estimate", true)
                        .headedBy(Message.of("memory.estimate"))
                        .closedBy(estimate.moments().stream()
                                .filter(moment -> ofCapture.containsKey(moment.capture()))
                                .limit(MOST_SENTENCES)
                                .map(moment -> about(
                                        moment,
                                        adviceOn(moment.figures(), requireNonNull(ofCapture.get(moment.capture())))))
                                .toList());
    }

    /** What is held at the moment, in one or two sentences. */
    public static Message describe(StepRow<MemoryMoment> row) {
        MemoryMoment moment = row.figures();
        Long allocated = moment.allocatedBytes();
        Message when = Message.list(Stream.of(
                        Message.duration(moment.positionNs()),
                        row.step() == null ? null : Message.of("memory.in_step", row.step()),
                        row.role(),
                        moment.phase(),
                        moment.operator())
                .filter(Objects::nonNull)
                .toList());
        if (allocated == null) {
            return Message.of("memory.before_first", Message.duration(moment.positionNs()));
        }
        boolean isPeak = requireNonNullElse(moment.peaks().allocated(), new Peak(0, Missing.VALUE))
                        .timeNs()
                == moment.timeNs();
        return Message.sentences(
                isPeak
                        ? Message.of("memory.peak", Message.bytes(allocated), when)
                        : Message.of("memory.moment", Message.bytes(allocated), when),
                moment.olderBytes() == null
                        ? null
                        : Message.of(
                                "memory.parts",
                                Message.bytes(moment.olderBytes()),
                                Message.bytes(requireNonNull(moment.liveBytes())),
                                Message.count(requireNonNull(moment.liveCount()), "block")));
    }

    private static Message adviceOn(MemoryMoment peak, List<StepRow<Recomputation.Candidate>> rows) {
        long most = mostGainOf(rows);
        long peakBytes = requireNonNull(peak.allocatedBytes());
        if ((double) most < NOTABLE_GAIN * (double) peakBytes) {
            return Message.sentences(
                    Message.of("memory.no_gain", Message.bytes(peakBytes), Message.percent(NOTABLE_GAIN)),
                    peak.phase() == PhaseSpan.Phase.OPTIMIZER ? Message.of("memory.in_optimizer") : null);
        }
        Recomputation.Candidate best = bestOf(rows);
        return Message.of(
                "memory.best",
                best.name(),
                Message.bytes(peakBytes),
                Message.bytes(best.predictedPeakBytes()),
                Message.duration(requireNonNullElse(best.forwardNs(), best.hostNs())));
    }

    /** The cheapest module that gains nearly as much as any. */
    private static Recomputation.Candidate bestOf(List<StepRow<Recomputation.Candidate>> rows) {
        long most = mostGainOf(rows);
        return rows.stream()
                .map(StepRow::figures)
                .filter(each -> most - each.peakGainBytes() <= Math.abs(most) / 10)
                .min(Comparator.comparingLong(each -> requireNonNullElse(each.forwardNs(), each.hostNs())))
                .orElseThrow();
    }

    private static long mostGainOf(List<StepRow<Recomputation.Candidate>> rows) {
        return rows.stream()
                .mapToLong(row -> row.figures().peakGainBytes())
                .max()
                .orElseThrow();
    }

    /** Each row also says what was older than the recording, so that no format drops it. */
    private static <T> ResultTable<StepRow<T>> atMoments(MemoryAnalysis.AtMoments<T> result, List<TableColumn<T>> own) {
        Map<String, MemoryMoment> moments =
                result.moments().stream().collect(Collectors.toMap(StepRow::capture, StepRow::figures));
        ResultTable<StepRow<T>> table = StepTables.perStep(result.report(), own);
        return ResultTable.of(
                        Lists.concat(
                                table.columns(),
                                List.<TableColumn<StepRow<T>>>of(
                                        time(
                                                "at_ns",
                                                null,
                                                row -> requireNonNull(moments.get(row.capture()))
                                                        .positionNs()),
                                        bytes(
                                                "older_bytes",
                                                null,
                                                row -> requireNonNull(moments.get(row.capture()))
                                                        .olderBytes()))),
                        result.report())
                .with(
                        "moments",
                        moments(new RowReport<>(result.moments(), List.of()), true)
                                .records())
                .closedBy(result.moments().stream()
                        .limit(MOST_SENTENCES)
                        .map(moment -> about(moment, describe(moment)))
                        .toList());
    }

    private static Message about(StepRow<?> row, Message text) {
        return Message.of("common.about", CaptureStep.of(row).member().title(), text);
    }

    private static @Nullable Object ofLargest(
            LiveBlocks.Holder holder, Function<LiveBlocks.Block, @Nullable Object> part) {
        return holder.largest() == null ? null : part.apply(holder.largest());
    }

    private static @Nullable String joined(List<String> parts, String separator) {
        return parts.isEmpty() ? null : String.join(separator, parts);
    }

    private static @Nullable Long bytesOf(@Nullable Peak peak) {
        return peak == null ? null : peak.bytes();
    }

    private static @Nullable Long positionOf(@Nullable Peak peak, MemoryMoment moment) {
        return peak == null ? null : peak.timeNs() + moment.shiftNs();
    }
}
