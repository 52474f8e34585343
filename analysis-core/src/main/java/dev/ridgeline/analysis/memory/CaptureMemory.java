package dev.ridgeline.analysis.memory;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.analysis.capture.RoleSpan;
import dev.ridgeline.analysis.capture.StepSummary;
import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.analysis.steps.StepId;
import dev.ridgeline.attribution.HostOps;
import dev.ridgeline.attribution.PythonCode;
import dev.ridgeline.model.Lazy;
import dev.ridgeline.model.Note;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.store.Manifest;
import dev.ridgeline.store.StoredCapture;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.store.StringTable;
import dev.ridgeline.store.arrow.AccessMode;
import dev.ridgeline.store.arrow.ArrowTable;
import dev.ridgeline.store.arrow.ColumnSpec;
import dev.ridgeline.store.tables.CaptureTable;
import dev.ridgeline.text.WarningCode;
import dev.ridgeline.timeline.CaptureTimeline;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One capture's memory tables, open, with its steps and roles. Times are on its own clock. One thread at a time may use it. */
public final class CaptureMemory implements AutoCloseable {
    public final StoredRun.Member member;
    /** What to add to its times to get positions. */
    public final long shiftNs;

    public final AllocatorCurve curve;
    public final Blocks blocks;
    /** From its first event or point to just after its last. */
    public final TimeSpan whole;

    public final List<MemorySpan> steps;
    /** Without those that lie in another. */
    public final List<MemorySpan> roles;

    public final Manifest.Memory kind;

    final StoredCapture capture;

    final List<Reservation> reservations;
    final Supplier<HostOps> ops;
    final Supplier<PythonCode> code;

    private final Supplier<HostPhases> phases;
    private final List<ArrowTable<?>> tables = new ArrayList<>();
    private final StringTable strings;

    CaptureMemory(
            RunAnalysis run,
            StoredRun.Member member,
            StoredCapture capture,
            AccessMode access,
            List<StepRow<StepSummary>> stepTable,
            List<StepRow<RoleSpan>> roleTable) {
        this.member = member;
        this.capture = capture;
        shiftNs = run.shiftOf(member);
        kind = requireNonNull(capture.manifest().memory());
        strings = capture.strings(access);
        Int2ObjectMap<String> known = new Int2ObjectOpenHashMap<>();
        IntFunction<String> names = id -> known.computeIfAbsent(id, strings::get);
        Supplier<HostOps> hostOps = new Lazy<>(() -> new HostOps(new CaptureTimeline(capture)));
        ops = hostOps;
        code = new Lazy<>(() -> new PythonCode(hostOps.get()));
        curve = new AllocatorCurve(open(CaptureTable.MEMORY_CURVE, access));
        blocks = new Blocks(open(CaptureTable.MEMORY_BLOCKS, access), names, ops);
        reservations = Optional.ofNullable(open(CaptureTable.MEMORY_RESERVATIONS, access))
                .map(table -> Reservation.allIn(table, names))
                .orElse(List.of());
        TimeSpan recorded = Stream.concat(
                        Stream.ofNullable(capture.manifest().dense()),
                        curve.points == 0
                                ? Stream.empty()
                                : Stream.of(new TimeSpan(curve.timeNs(0), curve.timeNs(curve.points - 1))))
                .reduce(TimeSpan::spanning)
                .orElse(new TimeSpan(0, 0));
        whole = new TimeSpan(recorded.startNs(), recorded.endNs() + 1);
        List<MemorySpan> stepSpans = MemorySpan.stepsOf(
                capture, member.role(), whole, !run.optionsFor(member).roles().isEmpty(), stepTable);
        steps = stepSpans;
        roles = roleTable.stream()
                .map(StepRow::figures)
                .filter(role ->
                        role.parent() == null || !run.optionsFor(member).roles().isEmpty())
                .map(role -> new MemorySpan(
                        role.step(),
                        role.role(),
                        role.host() == null ? whole : role.host().shifted(-shiftNs),
                        true))
                .toList();
        phases = new Lazy<>(() -> new HostPhases(capture, stepSpans));
    }

    public HostPhases phases() {
        return phases.get();
    }

    public boolean hasModules() {
        return code.get().hasModules();
    }

    public Optional<Reservation> process() {
        return reservations.stream().filter(each -> each.component() == null).findFirst();
    }

    /** What was allocated before the curve's first point. There must be one. */
    long bytesAtStart() {
        return curve.allocatedBytes(0)
                - blocks.aliveAt(curve.timeNs(0), whole)
                        .mapToLong(blocks::bytes)
                        .sum();
    }

    /** The step and role at that time. */
    StepId placeOf(long timeNs) {
        Optional<MemorySpan> step = MemorySpan.at(steps, timeNs);
        Optional<MemorySpan> role = MemorySpan.at(roles, timeNs);
        return new StepId(
                0,
                step.or(() -> role).map(MemorySpan::step).orElse(null),
                role.or(() -> step).map(MemorySpan::role).orElse(null));
    }

    /** What its figures leave out. */
    List<Note> notes() {
        List<Note> notes = new ArrayList<>();
        if (kind.allocator() == Manifest.Allocator.NONE) {
            notes.add(Note.of(WarningCode.NO_MEMORY, "memory.only_process", MemoryAnalysis.HOW_TO_RECORD));
        } else if (kind.countsFromZero()) {
            notes.add(Note.of(WarningCode.MEMORY_INCOMPLETE, "memory.from_zero"));
        } else if (!blocks.areRecorded) {
            notes.add(Note.of(WarningCode.MEMORY_INCOMPLETE, "memory.no_blocks"));
        }
        if (kind.allocator() == Manifest.Allocator.GRAPH_ENGINE) {
            notes.add(Note.of(WarningCode.MEMORY_INCOMPLETE, "memory.graph_engine"));
        } else if (kind.allocator() == Manifest.Allocator.HOST) {
            notes.add(Note.of(WarningCode.MEMORY_INCOMPLETE, "memory.host"));
        }
        if (kind.devicesLeftOut() != null) {
            notes.add(Note.of(
                    WarningCode.MEMORY_INCOMPLETE,
                    "memory.devices_left_out",
                    kind.devicesLeftOut().toString()));
        }
        if (kind.cut()) {
            notes.add(Note.of(WarningCode.MEMORY_INCOMPLETE, "memory.cut"));
        }
        if (kind.unmatchedFrees() > 0) {
            notes.add(Note.of(WarningCode.MEMORY_INCOMPLETE, "memory.unmatched", kind.unmatchedFrees()));
        }
        if (kind.skippedEvents() > 0) {
            notes.add(Note.of(WarningCode.MEMORY_ROWS_SKIPPED, "memory.no_size", kind.skippedEvents()));
        }
        if (steps.stream().anyMatch(step -> !step.isOnHost())) {
            notes.add(Note.of(WarningCode.NO_STEP_MARKERS, "memory.device_steps"));
        }
        return notes;
    }

    @Override
    public void close() {
        tables.forEach(ArrowTable::close);
        strings.close();
    }

    private <F extends Enum<F> & ColumnSpec> @Nullable ArrowTable<F> open(CaptureTable<F> declared, AccessMode access) {
        ArrowTable<F> table = capture.has(declared) ? capture.open(declared, access) : null;
        Optional.ofNullable(table).ifPresent(tables::add);
        return table;
    }
}
