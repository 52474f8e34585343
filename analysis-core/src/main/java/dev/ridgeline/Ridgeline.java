package dev.ridgeline;

import dev.ridgeline.advice.FusionAdvisor;
import dev.ridgeline.analysis.kernels.KernelRows;
import dev.ridgeline.analysis.pipeline.PipelineWaits;
import dev.ridgeline.export.table.TableRows;
import dev.ridgeline.export.tables.RunTables;
import dev.ridgeline.export.tables.WhatIfTables;
import dev.ridgeline.model.RowReport;
import dev.ridgeline.result.BackwardTimes;
import dev.ridgeline.result.BucketTimes;
import dev.ridgeline.result.CaptureImport;
import dev.ridgeline.result.CriticalPathPart;
import dev.ridgeline.result.FusionAdvice;
import dev.ridgeline.result.GradientTimes;
import dev.ridgeline.result.GroupTimes;
import dev.ridgeline.result.IdleTime;
import dev.ridgeline.result.KernelTimes;
import dev.ridgeline.result.MemoryHolder;
import dev.ridgeline.result.MemoryPeak;
import dev.ridgeline.result.RankTimes;
import dev.ridgeline.result.Report;
import dev.ridgeline.result.RoleTimes;
import dev.ridgeline.result.RunCoverage;
import dev.ridgeline.result.RunFinding;
import dev.ridgeline.result.RunSummary;
import dev.ridgeline.result.StepPrediction;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.result.StepTimes;
import dev.ridgeline.store.Workspace;
import dev.ridgeline.store.WorkspaceLocation;
import dev.ridgeline.whatif.Prediction;
import dev.ridgeline.whatif.StandardScenarios;
import dev.ridgeline.whatif.WhatIf;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * One workspace: import profiles into it, and ask about its runs. It may be used from several threads. An error that a
 * user can correct is thrown as a {@link RidgelineException}.
 */
public final class Ridgeline implements AutoCloseable {
    private final Workspace workspace;

    private Ridgeline(Workspace workspace) {
        this.workspace = workspace;
    }

    /** Opens the workspace in that folder, making it if need be. */
    public static Ridgeline open(Path workspace) {
        return new Ridgeline(new Workspace(workspace));
    }

    /** {@code $RIDGELINE_WORKSPACE}, or else a folder in the platform's place for a user's data. */
    public static Path defaultWorkspace() {
        return WorkspaceLocation.of(
                System.getenv(), System.getProperty("os.name", ""), Path.of(System.getProperty("user.home")));
    }

    /**
     * Imports every capture at or under the paths; an unchanged one is not read again. A capture that fails gets a row
     * that says why, and does not stop the others.
     *
     * @throws RidgelineException if no path leads to a capture
     */
    public Report<CaptureImport> importPaths(List<Path> paths, ImportOptions options) {
        return options.run(workspace, paths);
    }

    /** Deletes a run from the workspace. Its sources are not touched. */
    public void remove(String run) {
        workspace.remove(run);
    }

    public RunCoverage coverage(String run) {
        return Selection.ofRun(run).in(workspace).coverage();
    }

    /** The most recently imported come first. */
    public List<RunSummary> runs() {
        return List.copyOf(workspace.runs());
    }

    /** One row for each capture and step. */
    public Report<StepRow<StepTimes>> steps(Selection selection) {
        return PipelineWaits.stepsOf(selection.in(workspace));
    }

    /** One row for each capture and step. */
    public Report<StepRow<BackwardTimes>> backward(Selection selection) {
        return selection.in(workspace).backward();
    }

    /** One row for each gradient collective. */
    public Report<StepRow<BucketTimes>> buckets(Selection selection) {
        return selection.in(workspace).buckets();
    }

    /** One row for each gradient of each step. */
    public Report<StepRow<GradientTimes>> gradients(Selection selection) {
        return selection.in(workspace).gradients();
    }

    public FusionAdvice fusion(Selection selection) {
        return FusionAdvisor.advise(selection.in(workspace));
    }

    /** What is worth changing, the largest gain first; then what cannot be told, and what is fine. */
    public Report<RunFinding> findings(Selection selection) {
        return TableRows.of(tablesOf(selection).findings(), RunFinding.class);
    }

    public Report<RoleTimes> roles(Selection selection) {
        return TableRows.of(tablesOf(selection).roles(RunTables.Roles.SPAN), RoleTimes.class);
    }

    public Report<RankTimes> ranks(Selection selection) {
        return TableRows.of(tablesOf(selection).ranks(RunTables.Ranks.RANK), RankTimes.class);
    }

    public Report<GroupTimes> groups(Selection selection) {
        return TableRows.of(tablesOf(selection).groups(RunTables.Groups.GROUP), GroupTimes.class);
    }

    /** So many of the longest stretches, the longest first. */
    public Report<IdleTime> idle(Selection selection, int most) {
        return TableRows.of(tablesOf(selection).idle(RunTables.Idle.STRETCH, Math.max(0, most)), IdleTime.class);
    }

    /** One row for each operator type, the most time first. */
    public Report<KernelTimes> kernels(Selection selection) {
        return TableRows.of(tablesOf(selection).kernels(KernelRows.TYPE, Set.of(), null), KernelTimes.class);
    }

    /** One row for each capture that recorded memory. */
    public Report<MemoryPeak> memory(Selection selection) {
        return TableRows.of(
                tablesOf(selection).memory(RunTables.Memory.CAPTURE, null, Integer.MAX_VALUE, false), MemoryPeak.class);
    }

    /** One row for each capture and operator, the most bytes first. */
    public Report<MemoryHolder> memoryHolders(Selection selection) {
        return TableRows.of(
                tablesOf(selection).memory(RunTables.Memory.OP, null, Integer.MAX_VALUE, false), MemoryHolder.class);
    }

    public Report<CriticalPathPart> criticalPath(Selection selection) {
        return TableRows.of(tablesOf(selection).path(RunTables.CriticalPaths.CATEGORY, 0), CriticalPathPart.class);
    }

    /** The step as recorded, and then the standard scenarios, the largest gain first. */
    public Report<StepPrediction> whatIf(Selection selection) {
        return predicted(selection, StandardScenarios::of);
    }

    /** One row. */
    public Report<StepPrediction> whatIf(Selection selection, Scenario scenario) {
        return predicted(selection, model -> List.of(model.predict(Prediction.CUSTOM, scenario.change)));
    }

    @Override
    public void close() {
        workspace.close();
    }

    private RunTables tablesOf(Selection selection) {
        return new RunTables(List.of(selection.in(workspace)));
    }

    private Report<StepPrediction> predicted(Selection selection, Function<WhatIf, List<Prediction>> rowsOf) {
        WhatIf model = WhatIf.of(selection.in(workspace));
        return TableRows.of(
                WhatIfTables.predictions(new RowReport<>(rowsOf.apply(model), model.warnings())), StepPrediction.class);
    }
}
