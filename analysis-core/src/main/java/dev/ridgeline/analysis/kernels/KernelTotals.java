package dev.ridgeline.analysis.kernels;

import dev.ridgeline.analysis.backward.PhaseSpan;
import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.analysis.scan.TaskCursor;
import dev.ridgeline.attribution.KernelReader;
import dev.ridgeline.model.Lazy;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.Note;
import dev.ridgeline.model.RowReport;
import dev.ridgeline.result.Report;
import dev.ridgeline.result.Warning;
import dev.ridgeline.store.StoredCapture;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.store.tables.Tasks;
import dev.ridgeline.text.WarningCode;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The kernels of some ranks, steps and roles, added up. */
public final class KernelTotals {
    /** What a row stands for. */
    public enum Grouping {
        TYPE,
        NAME,
        SHAPE,
        /** Name, input shapes and input types. */
        SIGNATURE,
        /** The innermost operator. */
        OP,
        /** The outermost operator, which is the same on every kind of device. */
        CALLED_OP,
        LINE
    }

    /** Totals with their work, and the peaks that the shares are of. */
    public record Measured(Report<KernelTotal> report, List<ChipPeak> peaks) {}

    /** A row's kernels: their slices by capture, and their durations. */
    public record Instances(Map<String, BitSet> slices, LongList durationsNs) {
        Instances() {
            this(new LinkedHashMap<>(), new LongArrayList());
        }

        void add(StoredRun.Member member, TaskCursor kernel) {
            slices.computeIfAbsent(member.id(), unseen -> new BitSet()).set(kernel.getInt(Tasks.SLICE));
            durationsNs.add(kernel.get(Tasks.DURATION_NS));
        }
    }

    private final KernelScan scan;
    private final Grouping grouping;
    private final Map<KernelTotal.Label, KernelTotal> totals = new HashMap<>();
    private final List<ChipPeak> peaks = new ArrayList<>();

    private KernelTotals(RunAnalysis run, Grouping grouping, Set<PhaseSpan.Phase> phases) {
        this.scan = new KernelScan(run, phases);
        this.grouping = grouping;
    }

    /** Only the times, the largest first. No phases means all kernels. */
    public static Report<KernelTotal> of(RunAnalysis run, Grouping grouping, Set<PhaseSpan.Phase> phases) {
        KernelTotals kernels = new KernelTotals(run, grouping, phases);
        return kernels.finish(
                kernels.scan.forEachCapture((member, capture) -> kernels.add(member, capture, null, null)));
    }

    /** @param statedTflops null for each capture's own peak */
    public static Measured measured(
            RunAnalysis run, Grouping grouping, Set<PhaseSpan.Phase> phases, @Nullable Double statedTflops) {
        KernelTotals kernels = new KernelTotals(run, grouping, phases);
        Report<KernelTotal> report = kernels.finish(kernels.scan.forEachCapture(
                (member, capture) -> kernels.add(member, capture, new WorkMeter(capture), statedTflops)));
        return new Measured(
                report,
                Lists.groupBy(kernels.peaks, peak -> List.of(peak.origin(), Math.round(peak.tflops())))
                        .values()
                        .stream()
                        .map(alike -> alike.get(0))
                        .toList());
    }

    public static Instances instancesOf(
            RunAnalysis run, Grouping grouping, Set<PhaseSpan.Phase> phases, KernelTotal.Label label) {
        Instances found = new Instances();
        KernelScan scan = new KernelScan(run, phases);
        scan.forEachCapture((member, capture) -> {
            KernelLabels labels = new KernelLabels(grouping, new Lazy<>(() -> new KernelReader(capture)));
            return scan.forEachKernel(member, capture, (kernel, strings, step, isChosen) -> {
                if (isChosen && labels.of(kernel, strings).equals(label)) {
                    found.add(member, kernel);
                }
            });
        });
        return found;
    }

    private List<Note> add(
            StoredRun.Member member, StoredCapture capture, @Nullable WorkMeter meter, @Nullable Double statedTflops) {
        KernelLabels labels =
                new KernelLabels(grouping, new Lazy<>(() -> meter == null ? new KernelReader(capture) : meter.reader));
        Set<KernelTotal> own = new HashSet<>();
        List<Note> notes = new ArrayList<>(scan.forEachKernel(member, capture, (kernel, strings, step, isChosen) -> {
            WorkMeter.Measured measured = meter == null ? null : meter.measure(kernel, isChosen);
            if (isChosen) {
                KernelTotal total = totals.computeIfAbsent(
                        labels.of(kernel, strings),
                        label -> new KernelTotal(scan.run().name(), label));
                own.add(total);
                total.add(member.id(), kernel, step);
                if (measured != null) {
                    total.work.add(measured, kernel.get(Tasks.DURATION_NS));
                }
            }
        }));
        Optional<ChipPeak> peak = meter == null ? Optional.empty() : ChipPeak.chosen(statedTflops, meter.finish());
        peak.ifPresent(peaks::add);
        for (KernelTotal total : own) {
            total.work.endCapture(peak);
            total.perStep.endCapture();
        }
        notes.addAll(labels.notes());
        if (meter != null && !own.isEmpty()) {
            notes.addAll(meter.notes());
            notes.addAll(WorkNotes.of(meter, peak.isPresent()));
        }
        return notes;
    }

    private Report<KernelTotal> finish(List<Warning> ofCaptures) {
        RunAnalysis run = scan.run();
        List<Warning> warnings = new ArrayList<>(ofCaptures);
        List<KernelTotal> rows = totals.values().stream()
                .sorted(Comparator.comparingLong((KernelTotal total) -> -total.durationsNs.getSum())
                        .thenComparing(total -> total.label.toString()))
                .toList();
        long wholeNs =
                rows.stream().mapToLong(total -> total.durationsNs.getSum()).sum();
        rows.forEach(total -> total.share = (double) total.durationsNs.getSum() / (double) Math.max(1, wholeNs));
        if (rows.stream().anyMatch(total -> total.work.exceedsPeak())) {
            warnings.add(WorkNotes.ABOVE_PEAK);
        }
        if (rows.isEmpty()) {
            warnings.add(Note.of(WarningCode.NO_KERNELS, "analysis.no_kernels", run.name()));
        }
        return new RowReport<>(rows, Note.reworded(warnings, run.run.wording()));
    }
}
