package dev.ridgeline.analysis.kernels;

import dev.ridgeline.analysis.backward.PhaseSpan;
import dev.ridgeline.analysis.capture.TaskTimeTotals;
import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.analysis.scan.TaskCursor;
import dev.ridgeline.attribution.KernelReader;
import dev.ridgeline.attribution.PythonCode;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.Note;
import dev.ridgeline.model.RowReport;
import dev.ridgeline.model.SliceMeaning;
import dev.ridgeline.result.Report;
import dev.ridgeline.result.Warning;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.store.tables.Tasks;
import dev.ridgeline.text.WarningCode;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The time of one module's kernels, with those of the modules inside it. A backward kernel belongs to the modules of its forward op. */
public final class ModuleTimes {
    public final String run;
    /** Null for the kernels outside all modules. */
    public final @Nullable String name;
    /** The module that it was first called from. */
    public final @Nullable ModuleTimes parent;
    /** The longest first. */
    public final List<ModuleTimes> children = new ArrayList<>();

    public final StepSums perStep = new StepSums();

    private long forwardNs;
    private long backwardNs;
    private long ownNs;
    private long count;

    private ModuleTimes(String run, @Nullable String name, @Nullable ModuleTimes parent) {
        this.run = run;
        this.name = name;
        this.parent = parent;
    }

    /** Each module comes before those inside it. */
    public static Report<ModuleTimes> of(RunAnalysis run, Set<PhaseSpan.Phase> phases) {
        Map<Optional<String>, ModuleTimes> modules = new LinkedHashMap<>();
        List<Warning> warnings = forEachKernel(run, phases, modules, (member, kernel, step, around) -> {
            around.forEach(module -> module.add(kernel, step));
            around.get(around.size() - 1).ownNs += kernel.get(Tasks.DURATION_NS);
        });
        return new RowReport<>(
                inTreeOrder(modules.values().stream()
                                .filter(module -> module.parent == null)
                                .collect(Collectors.toCollection(ArrayList::new)))
                        .toList(),
                warnings);
    }

    /** @param name null for the kernels outside all modules */
    public static KernelTotals.Instances instancesOf(
            RunAnalysis run, Set<PhaseSpan.Phase> phases, @Nullable String name) {
        KernelTotals.Instances found = new KernelTotals.Instances();
        forEachKernel(run, phases, new HashMap<>(), (member, kernel, step, around) -> {
            if (around.stream().anyMatch(module -> Objects.equals(module.name, name))) {
                found.add(member, kernel);
            }
        });
        return found;
    }

    public long forwardNs() {
        return forwardNs;
    }

    /** With what is recomputed. */
    public long backwardNs() {
        return backwardNs;
    }

    public long totalNs() {
        return forwardNs + backwardNs;
    }

    /** Without the modules inside it. */
    public long ownNs() {
        return ownNs;
    }

    public long count() {
        return count;
    }

    /** From the outermost module to this one. */
    public List<ModuleTimes> path() {
        return parent == null ? List.of(this) : Lists.concat(parent.path(), List.of(this));
    }

    private interface Visitor {
        /** @param around from the outermost; never empty */
        void visit(StoredRun.Member member, TaskCursor kernel, @Nullable TaskTimeTotals step, List<ModuleTimes> around);
    }

    private static List<Warning> forEachKernel(
            RunAnalysis run, Set<PhaseSpan.Phase> phases, Map<Optional<String>, ModuleTimes> modules, Visitor visitor) {
        KernelScan scan = new KernelScan(run, phases);
        return scan.forEachCapture((member, capture) -> {
            KernelReader reader = new KernelReader(capture);
            PythonCode code = new PythonCode(reader.ops);
            if (!code.hasModules()) {
                return List.of(Note.of(WarningCode.NO_MODULES, "analysis.no_modules"));
            }
            Int2ObjectMap<List<ModuleTimes>> aroundCall = new Int2ObjectOpenHashMap<>();
            List<Note> notes = scan.forEachKernel(member, capture, (kernel, strings, step, isChosen) -> {
                if (isChosen) {
                    visitor.visit(
                            member,
                            kernel,
                            step,
                            aroundCall.computeIfAbsent(
                                    code.moduleCallOf(reader.opOf(kernel)),
                                    (int call) -> modulesOn(code.pathOf(call), run.name(), modules)));
                }
            });
            modules.values().forEach(module -> module.perStep.endCapture());
            return notes;
        });
    }

    /** A module that is recomputed is called from backward, and still counts for those that called it in forward. */
    private static List<ModuleTimes> modulesOn(
            List<String> path, String run, Map<Optional<String>, ModuleTimes> modules) {
        if (path.isEmpty()) {
            return List.of(modules.computeIfAbsent(Optional.empty(), unseen -> new ModuleTimes(run, null, null)));
        }
        List<ModuleTimes> around = new ArrayList<>();
        for (String name : path) {
            ModuleTimes outer = around.isEmpty() ? null : around.get(around.size() - 1);
            ModuleTimes module = modules.computeIfAbsent(Optional.of(name), unseen -> {
                ModuleTimes added = new ModuleTimes(run, name, outer);
                Optional.ofNullable(outer).ifPresent(known -> known.children.add(added));
                return added;
            });
            around.addAll(outer == null ? module.path() : List.of(module));
        }
        return around.stream().distinct().toList();
    }

    private static Stream<ModuleTimes> inTreeOrder(List<ModuleTimes> siblings) {
        siblings.sort(Comparator.comparingLong(module -> -module.totalNs()));
        return siblings.stream().flatMap(module -> Stream.concat(Stream.of(module), inTreeOrder(module.children)));
    }

    private void add(TaskCursor kernel, @Nullable TaskTimeTotals step) {
        long durationNs = kernel.get(Tasks.DURATION_NS);
        backwardNs += kernel.isUnder(SliceMeaning.BACKWARD_NODE) ? durationNs : 0;
        forwardNs += kernel.isUnder(SliceMeaning.BACKWARD_NODE) ? 0 : durationNs;
        count++;
        perStep.add(step, durationNs);
    }
}
