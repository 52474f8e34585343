package dev.ridgeline.analysis.kernels;

import dev.ridgeline.analysis.backward.PhaseSpan;
import dev.ridgeline.analysis.capture.CaptureAnalysis;
import dev.ridgeline.analysis.capture.MissingDataWarnings;
import dev.ridgeline.analysis.capture.TaskTimeTotals;
import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.analysis.scan.TaskCursor;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.Note;
import dev.ridgeline.model.RowReport;
import dev.ridgeline.model.SliceMeaning;
import dev.ridgeline.result.Report;
import dev.ridgeline.result.Warning;
import dev.ridgeline.store.StoredCapture;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.store.StringTable;
import dev.ridgeline.store.tables.Tasks;
import dev.ridgeline.text.WarningCode;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The kernels of some ranks, steps and roles, added up. Collectives are no kernels, as in the vendor's statistics. */
public final class KernelTotals {
    /** What a row stands for. */
    public enum Grouping {
        TYPE,
        NAME,
        SHAPE
    }

    /** The kernels of one type, name or shape. A kernel whose type was not recorded goes under its name. */
    public static final class Total {
        public final String run;
        public final String type;
        public final @Nullable String name;
        public final @Nullable String shapes;

        /** Null unless the totals are {@link KernelTotals#bySignature by signature}. */
        public final @Nullable String inputTypes;

        private final LongSummaryStatistics durations = new LongSummaryStatistics();
        private final LongArrayList perStepNs = new LongArrayList();
        private double share;
        private SliceMeaning meaning = SliceMeaning.NONE;
        private String longestCapture = "";
        private int longestSlice;

        private Total(
                String run, String type, @Nullable String name, @Nullable String shapes, @Nullable String inputTypes) {
            this.inputTypes = inputTypes;
            this.run = run;
            this.type = type;
            this.name = name;
            this.shapes = shapes;
        }

        public LongSummaryStatistics durationsNs() {
            return durations;
        }

        /** Of all the chosen kernels' time. */
        public double share() {
            return share;
        }

        /** Its sum in each step of each rank in which it ran. */
        public long[] perStepNs() {
            return perStepNs.toLongArray();
        }

        public SliceMeaning meaning() {
            return meaning;
        }

        public String longestCapture() {
            return longestCapture;
        }

        public int longestSlice() {
            return longestSlice;
        }
    }

    /** String ids of one capture; unknown where they do not tell rows apart. */
    private record Key(int type, int name, int shapes, int inputTypes) {}

    private final RunAnalysis run;
    private final Set<Grouping> groupings;
    private final Set<PhaseSpan.Phase> phases;
    private final Map<List<@Nullable String>, Total> totals = new HashMap<>();
    private boolean lacksTypes;

    private KernelTotals(RunAnalysis run, Set<Grouping> groupings, Set<PhaseSpan.Phase> phases) {
        this.run = run;
        this.groupings = groupings;
        this.phases = phases;
    }

    /** The largest first. No phases means all kernels. */
    public static Report<Total> of(RunAnalysis run, Grouping grouping, Set<PhaseSpan.Phase> phases) {
        return of(run, Set.of(grouping), phases);
    }

    /** One total for each name, input shapes and input types. */
    public static Report<Total> bySignature(RunAnalysis run) {
        return of(run, Set.of(Grouping.NAME, Grouping.SHAPE), Set.of());
    }

    private static Report<Total> of(RunAnalysis run, Set<Grouping> groupings, Set<PhaseSpan.Phase> phases) {
        KernelTotals kernels = new KernelTotals(run, groupings, phases);
        List<Warning> warnings = new ArrayList<>(run.<Total>collect(
                        (member, capture) -> new RunAnalysis.CaptureRows<>(List.of(), kernels.add(member, capture)),
                        false)
                .warnings());
        List<Total> rows = kernels.totals.values().stream()
                .sorted(Comparator.comparingLong((Total total) -> -total.durations.getSum())
                        .thenComparing(total -> total.type + total.name + total.shapes))
                .toList();
        long wholeNs =
                rows.stream().mapToLong(total -> total.durations.getSum()).sum();
        rows.forEach(total -> total.share = (double) total.durations.getSum() / (double) Math.max(1, wholeNs));
        if (kernels.lacksTypes) {
            warnings.add(Note.of(WarningCode.TYPES_MISSING, "analysis.types_missing", run.name()));
        }
        if (rows.isEmpty()) {
            warnings.add(Note.of(WarningCode.NO_KERNELS, "analysis.no_kernels", run.name()));
        }
        return new RowReport<>(rows, Note.reworded(warnings, run.run.wording()));
    }

    private List<Note> add(StoredRun.Member member, StoredCapture capture) {
        Map<Key, Total> known = new HashMap<>();
        Map<TaskTimeTotals, Map<Total, long[]>> byStep = new LinkedHashMap<>();
        CaptureAnalysis.Result result = CaptureAnalysis.of(capture, run.optionsFor(member), (task, strings, step) -> {
            if (task.isKernel() && isChosen(member, task, step)) {
                Total total = known.computeIfAbsent(keyOf(task), key -> totalOf(key, strings));
                long durationNs = task.get(Tasks.DURATION_NS);
                if (durationNs > total.durations.getMax()) {
                    total.longestCapture = member.id();
                    total.meaning = task.meaning();
                    total.longestSlice = task.getInt(Tasks.SLICE);
                }
                total.durations.accept(durationNs);
                if (step != null && groupings.contains(Grouping.TYPE)) {
                    byStep.computeIfAbsent(step, unseen -> new HashMap<>())
                            .computeIfAbsent(total, unseen -> new long[1])[0] += durationNs;
                }
            }
        });
        byStep.values().forEach(sums -> sums.forEach((total, sumNs) -> total.perStepNs.add(sumNs[0])));
        return result.notes().stream()
                .filter(note -> note.kind() == WarningCode.VENDOR_TABLE
                        || (!phases.isEmpty() && MissingDataWarnings.NO_PHASES.contains(note.kind())))
                .toList();
    }

    private boolean isChosen(StoredRun.Member member, TaskCursor task, @Nullable TaskTimeTotals step) {
        if (step == null) {
            return phases.isEmpty() && !run.choosesSteps();
        }
        PhaseSpan.Phase phase = phases.isEmpty() ? null : step.phases.phaseOf(task);
        return run.includesStep(member, step.step.label)
                && (phases.isEmpty() || (phase != null && phases.contains(phase)));
    }

    private Key keyOf(TaskCursor task) {
        int type = task.getInt(Tasks.OPERATOR_TYPE);
        return new Key(
                type,
                type == Missing.INDEX || groupings.contains(Grouping.NAME) ? task.getInt(Tasks.NAME) : Missing.INDEX,
                groupings.contains(Grouping.SHAPE) ? task.getInt(Tasks.SHAPES) : Missing.INDEX,
                groupings.size() > 1 ? task.getInt(Tasks.INPUT_TYPES) : Missing.INDEX);
    }

    private Total totalOf(Key key, StringTable strings) {
        lacksTypes |= key.type == Missing.INDEX;
        String type = strings.get(key.type == Missing.INDEX ? key.name : key.type);
        String name = groupings.contains(Grouping.NAME) ? strings.get(key.name) : null;
        String shapes = strings.find(key.shapes);
        String inputTypes = strings.find(key.inputTypes);
        return totals.computeIfAbsent(
                Arrays.<@Nullable String>asList(type, name, shapes, inputTypes),
                unseen -> new Total(run.name(), type, name, shapes, inputTypes));
    }
}
