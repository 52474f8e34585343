package dev.ridgeline.export.tables;

import static dev.ridgeline.model.RowReport.overAll;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.analysis.backward.PhaseSpan;
import dev.ridgeline.analysis.capture.RoleSpan;
import dev.ridgeline.analysis.groups.CollectiveArrivals;
import dev.ridgeline.analysis.groups.GroupAnalysis;
import dev.ridgeline.analysis.groups.JobCollectives;
import dev.ridgeline.analysis.idle.IdleAnalysis;
import dev.ridgeline.analysis.kernels.GradientModules;
import dev.ridgeline.analysis.kernels.KernelRows;
import dev.ridgeline.analysis.kernels.KernelTotals;
import dev.ridgeline.analysis.kernels.ModuleTimes;
import dev.ridgeline.analysis.kernels.StepWork;
import dev.ridgeline.analysis.memory.MemoryAnalysis;
import dev.ridgeline.analysis.pipeline.PipelineAnalysis;
import dev.ridgeline.analysis.pipeline.PipelineWaits;
import dev.ridgeline.analysis.ranks.LinkBandwidth;
import dev.ridgeline.analysis.ranks.RankWaits;
import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.export.table.ResultTable;
import dev.ridgeline.findings.RunFacts;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.Note;
import dev.ridgeline.model.RowReport;
import dev.ridgeline.result.Report;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.WarningCode;
import dev.ridgeline.whatif.CriticalPath;
import dev.ridgeline.whatif.PathSlice;
import dev.ridgeline.whatif.WhatIf;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Each analysis of some runs as a table, by what a row stands for. The commands and SQL both use these. No runs give just the columns. */
public final class RunTables {
    /** The rows of {@code steps}. As in the others, the first is the default. */
    public enum Steps {
        STEP,
        PHASE
    }

    /** Of {@code backward}. */
    public enum Backward {
        STEP,
        BUCKET,
        GRADIENT
    }

    /** Of {@code roles}. */
    public enum Roles {
        SPAN,
        ROLE,
        BATCH
    }

    /** Of {@code ranks}. */
    public enum Ranks {
        RANK,
        STEP,
        COLLECTIVE,
        LINK
    }

    /** Of {@code groups}. */
    public enum Groups {
        GROUP,
        OPERATION,
        SIZE,
        COLLECTIVE,
        RANK,
        STAGE
    }

    /** Of {@code idle}. */
    public enum Idle {
        STRETCH,
        CAUSE,
        NAME
    }

    /** Of {@code memory}. */
    public enum Memory {
        CAPTURE,
        OP,
        MODULE,
        BLOCK,
        COMPONENT,
        STEP,
        ROLE,
        RECOMPUTE
    }

    /** Of {@code path}. */
    public enum CriticalPaths {
        CATEGORY,
        SLICE,
        SLACK
    }

    /** The most that programs get of each run's idle stretches, and of each capture's live blocks. */
    public static final int MOST_STRETCHES = 1_000_000;

    public static final int MOST_BLOCKS = 100_000;

    private final List<RunAnalysis> runs;

    public RunTables(List<RunAnalysis> runs) {
        this.runs = runs;
    }

    public ResultTable<?> steps(Steps rows, @Nullable Double peakTflops) {
        return rows == Steps.STEP
                ? StepTables.steps(overAll(runs, PipelineWaits::stepsOf), new StepWork(runs, peakTflops))
                : StepTables.phases(overAll(runs, run -> run.inferringSteps().steps()));
    }

    public ResultTable<?> backward(Backward rows, @Nullable String graph) {
        Map<String, GradientModules> modules = runs.stream()
                .collect(Collectors.toMap(RunAnalysis::name, GradientModules::new, (first, second) -> first));
        return switch (rows) {
            case STEP -> StepTables.backward(overAll(runs, RunAnalysis::backward));
            case BUCKET ->
                StepTables.buckets(
                        overAll(runs, RunAnalysis::buckets),
                        row -> requireNonNull(modules.get(row.run())).ofBucket(row));
            case GRADIENT ->
                StepTables.gradients(
                        overAll(runs, run -> run.ofGraph(graph).gradients()),
                        row -> requireNonNull(modules.get(row.run())).ofGradient(row));
        };
    }

    public ResultTable<?> roles(Roles rows) {
        Report<StepRow<RoleSpan>> spans = overAll(runs, run -> run.roles(rows != Roles.BATCH));
        return switch (rows) {
            case SPAN -> RoleTables.spans(spans);
            case ROLE -> RoleTables.totals(spans);
            case BATCH -> RoleTables.microBatches(spans);
        };
    }

    public ResultTable<?> ranks(Ranks rows) {
        return switch (rows) {
            case RANK -> RankTables.ranks(waits(false, RankWaits::ranks));
            case STEP -> RankTables.steps(waits(false, RankWaits::steps));
            case COLLECTIVE -> RankTables.collectives(waits(true, RankWaits::collectives));
            case LINK ->
                RankTables.links(
                        runs.stream()
                                .flatMap(run -> LinkBandwidth.allOf(new JobCollectives(run)).stream())
                                .toList(),
                        runs.isEmpty() ? null : runs.get(0).run);
        };
    }

    public ResultTable<?> groups(Groups rows) {
        Supplier<List<GroupAnalysis>> groups = () -> runs.stream()
                .map(run -> GroupAnalysis.of(new JobCollectives(run)))
                .toList();
        return switch (rows) {
            case GROUP -> GroupTables.groups(groups.get());
            case OPERATION -> GroupTables.operations(groups.get());
            case SIZE -> GroupTables.sizes(groups.get());
            case RANK -> GroupTables.ranks(groups.get());
            case COLLECTIVE -> GroupTables.collectives(overAll(runs, RunTables::collectives));
            case STAGE -> GroupTables.stages(overAll(runs, run -> PipelineAnalysis.of(new JobCollectives(run))));
        };
    }

    /** @param most of each run's stretches; null for all, up to the limit */
    public ResultTable<?> idle(Idle rows, @Nullable Integer most) {
        if (rows != Idle.STRETCH) {
            return IdleTables.totals(runs.stream()
                    .map(run -> rows == Idle.NAME ? IdleAnalysis.byName(run) : IdleAnalysis.of(run, 0))
                    .toList());
        }
        List<IdleAnalysis> idle = runs.stream()
                .map(run -> IdleAnalysis.of(run, requireNonNullElse(most, MOST_STRETCHES)))
                .toList();
        return IdleTables.stretches(idle)
                .withWarningsFirst(
                        most == null && idle.stream().anyMatch(run -> run.stretches() > MOST_STRETCHES)
                                ? List.of(Note.of(WarningCode.ROWS_LEFT_OUT, "table.idle_left_out", MOST_STRETCHES))
                                : List.of());
    }

    public ResultTable<?> kernels(KernelRows rows, Set<PhaseSpan.Phase> phases, @Nullable Double peakTflops) {
        if (rows == KernelRows.MODULE) {
            return KernelTables.modules(overAll(runs, run -> ModuleTimes.of(run, phases)));
        }
        List<KernelTotals.Measured> all = runs.stream()
                .map(run -> KernelTotals.measured(run, rows.grouping(), phases, peakTflops))
                .toList();
        return KernelTables.totals(new KernelTotals.Measured(
                overAll(all, KernelTotals.Measured::report),
                all.stream().flatMap(each -> each.peaks().stream()).toList()));
    }

    /**
     * @param atNs null for each capture's peak
     * @param most of each capture's rows
     */
    public ResultTable<?> memory(Memory rows, @Nullable Long atNs, int most, boolean forPeople) {
        return switch (rows) {
            case CAPTURE ->
                MemoryTables.moments(overAll(runs, run -> new MemoryAnalysis(run).moments(atNs)), atNs == null);
            case OP -> firstOfEach(MemoryTables.operators(atMoments(memory -> memory.byOperator(atNs))), most);
            case MODULE -> firstOfEach(MemoryTables.modules(atMoments(memory -> memory.byModule(atNs))), most);
            case BLOCK -> MemoryTables.blocks(atMoments(memory -> memory.byBlock(atNs, most)));
            case COMPONENT ->
                firstOfEach(
                        MemoryTables.components(
                                atMoments(memory -> memory.byComponent(atNs)).report()),
                        most);
            case STEP -> MemoryTables.spans(overAll(runs, run -> new MemoryAnalysis(run).bySteps()));
            case ROLE -> MemoryTables.spans(overAll(runs, run -> new MemoryAnalysis(run).byRoles()));
            case RECOMPUTE ->
                firstOfEach(MemoryTables.recomputation(atMoments(MemoryAnalysis::recomputation), forPeople), most);
        };
    }

    /** @param most of the tasks beside the path */
    public ResultTable<?> path(CriticalPaths rows, int most) {
        return switch (rows) {
            case CATEGORY ->
                WhatIfTables.parts(replayed(model -> CriticalPath.allOf(model).stream()
                        .flatMap(path -> path.parts().stream())
                        .toList()));
            case SLICE -> WhatIfTables.slices(replayed(model -> PathSlice.onPaths(model, CriticalPath.allOf(model))));
            case SLACK -> WhatIfTables.slices(replayed(model -> PathSlice.withSlack(model, most)));
        };
    }

    public ResultTable<?> findings() {
        List<RunFacts> facts = runs.stream().map(RunFacts::new).toList();
        return FindingTables.findings(facts)
                .withWarningsFirst(
                        facts.stream().flatMap(each -> each.warnings().stream()).toList());
    }

    private <T> Report<T> waits(boolean ofEachCollective, Function<RankWaits, List<T>> rowsOf) {
        return overAll(runs, run -> {
            RankWaits waits = RankWaits.of(run, ofEachCollective);
            return new RowReport<>(rowsOf.apply(waits), waits.warnings());
        });
    }

    private static Report<CollectiveArrivals> collectives(RunAnalysis run) {
        JobCollectives job = new JobCollectives(run);
        GroupAnalysis groups = GroupAnalysis.of(job);
        return new RowReport<>(CollectiveArrivals.allOf(job, groups.groups()), groups.warnings());
    }

    private <T> MemoryAnalysis.AtMoments<T> atMoments(Function<MemoryAnalysis, MemoryAnalysis.AtMoments<T>> question) {
        List<MemoryAnalysis.AtMoments<T>> all =
                runs.stream().map(MemoryAnalysis::new).map(question).toList();
        return new MemoryAnalysis.AtMoments<>(
                overAll(all, MemoryAnalysis.AtMoments::report),
                all.stream().flatMap(each -> each.moments().stream()).toList());
    }

    private static <T> ResultTable<StepRow<T>> firstOfEach(ResultTable<StepRow<T>> table, int most) {
        List<StepRow<T>> kept = Lists.groupBy(table.rows(), StepRow::capture).values().stream()
                .flatMap(rows -> rows.stream().limit(most))
                .toList();
        return table.withRows(kept)
                .closedBy(
                        kept.size() == table.rows().size()
                                ? List.of()
                                : List.of(Message.of("table.first_of_each", most)));
    }

    private <T> Report<T> replayed(Function<WhatIf, List<T>> rowsOf) {
        return overAll(runs, run -> {
            WhatIf model = WhatIf.of(run);
            return new RowReport<>(rowsOf.apply(model), Lists.concat(model.warnings(), model.caveats()));
        });
    }
}
