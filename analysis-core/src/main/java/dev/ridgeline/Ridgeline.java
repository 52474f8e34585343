package dev.ridgeline;

import dev.ridgeline.advice.FusionAdvisor;
import dev.ridgeline.analysis.pipeline.PipelineWaits;
import dev.ridgeline.result.BackwardTimes;
import dev.ridgeline.result.BucketTimes;
import dev.ridgeline.result.CaptureImport;
import dev.ridgeline.result.FusionAdvice;
import dev.ridgeline.result.GradientTimes;
import dev.ridgeline.result.Report;
import dev.ridgeline.result.RunCoverage;
import dev.ridgeline.result.RunSummary;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.result.StepTimes;
import dev.ridgeline.store.Workspace;
import dev.ridgeline.store.WorkspaceLocation;
import java.nio.file.Path;
import java.util.List;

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

    @Override
    public void close() {
        workspace.close();
    }
}
