package dev.ridgeline.analysis;

import dev.ridgeline.model.Note;
import dev.ridgeline.model.Progress;
import dev.ridgeline.model.Rows;
import dev.ridgeline.model.Units;
import dev.ridgeline.result.BackwardTimes;
import dev.ridgeline.result.BucketTimes;
import dev.ridgeline.result.GradientTimes;
import dev.ridgeline.result.Report;
import dev.ridgeline.result.RidgelineException;
import dev.ridgeline.result.RunCoverage;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.result.StepTimes;
import dev.ridgeline.result.Warning;
import dev.ridgeline.store.StoredCapture;
import dev.ridgeline.store.StoredRun;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The results of some captures and steps of one run. Positions count from the whole run's origin. */
public final class RunAnalysis {
    private final StoredRun run;
    private final List<StoredRun.Member> members;
    private final Set<String> steps;
    private final @Nullable String graph;
    private final Progress progress;
    private final long originNs;

    private RunAnalysis(
            StoredRun run,
            List<StoredRun.Member> members,
            Set<String> steps,
            @Nullable String graph,
            Progress progress) {
        this.graph = graph;
        this.run = run;
        this.members = members;
        this.steps = steps;
        this.progress = progress;
        this.originNs = run.originNs();
    }

    public static RunAnalysis of(StoredRun run) {
        return new RunAnalysis(run, run.members(), Set.of(), null, Progress.NONE);
    }

    /** An empty set keeps all. */
    public RunAnalysis narrowed(Set<String> captures, Set<Integer> ranks, Set<String> roles, Set<String> labels) {
        return new RunAnalysis(
                run,
                members.stream()
                        .filter(member -> admits(captures, member.id())
                                && admits(ranks, member.rank())
                                && admits(roles, member.role()))
                        .toList(),
                labels,
                graph,
                progress);
    }

    /** @param id of a tuning run's graph; null for the one that ran first */
    public RunAnalysis ofGraph(@Nullable String id) {
        return new RunAnalysis(run, members, steps, id, progress);
    }

    /** The progress is asked before each capture, and can cancel. */
    public RunAnalysis watchedBy(Progress watcher) {
        return new RunAnalysis(run, members, steps, graph, watcher);
    }

    /** With every time as it was recorded. */
    public RunAnalysis unaligned() {
        StoredRun recorded = run.unaligned();
        Set<String> ids = members.stream().map(StoredRun.Member::id).collect(Collectors.toSet());
        return new RunAnalysis(
                recorded,
                recorded.members().stream()
                        .filter(member -> ids.contains(member.id()))
                        .toList(),
                steps,
                graph,
                progress);
    }

    public String name() {
        return run.name();
    }

    public StoredRun run() {
        return run;
    }

    public List<StoredRun.Member> members() {
        return members;
    }

    public RunCoverage coverage() {
        return CoverageSummary.of(run);
    }

    public Report<StepRow<StepTimes>> steps() {
        return summarize(
                step -> Stream.ofNullable(step.times()), note -> !Shortfalls.ABOUT_BACKWARD.contains(note.code()));
    }

    public Report<StepRow<BackwardTimes>> backward() {
        return summarize(step -> Stream.of(step.backward()), note -> true);
    }

    public Report<StepRow<BucketTimes>> buckets() {
        return detail(step -> step.buckets().stream());
    }

    /** A tuning run has one trimmed row for each gradient, and any other one for each step as well. */
    public Report<StepRow<GradientTimes>> gradients() {
        Report<StepRow<TunedGraph>> tuned = tunedGraphs();
        if (tuned.rows().isEmpty()) {
            return detail(step -> step.gradients().stream());
        }
        return new Rows<>(
                tuned.rows().stream()
                        .flatMap(row -> row.figures().gradients().stream()
                                .map(((CaptureStep<TunedGraph>) row)::<GradientTimes>with))
                        .toList(),
                tuned.warnings());
    }

    /**
     * One row for each capture of a gradient tuning run.
     *
     * @throws RidgelineException if its markers cannot be used
     */
    public Report<StepRow<TunedGraph>> tunedGraphs() {
        Report<StepRow<TunedGraph>> tuned = collect((member, capture) -> {
            try {
                return tunedGraph(member, capture);
            } catch (RidgelineException unusable) {
                throw new RidgelineException(
                        "%s, %s: %s".formatted(run.name(), member.title(), unusable.getMessage()), unusable);
            }
        });
        if (graph != null && tuned.rows().isEmpty()) {
            throw new RidgelineException("%s is no gradient tuning run, so it has no graph %s. Leave --graph out."
                    .formatted(run.name(), graph));
        }
        return tuned.rows().isEmpty() ? new Rows<>(List.of(), List.of()) : tuned;
    }

    private Part<TunedGraph> tunedGraph(StoredRun.Member member, StoredCapture capture) {
        TuningRecord tuning = capture.gradientSummary().isEmpty() ? null : CaptureAnalysis.of(capture, 0, false).tuning;
        if (tuning != null) {
            TunedGraph found = tuning.graph(graph, steps);
            return new Part<>(List.of(new CaptureStep<>(run.name(), member, null, found)), found.notes());
        }
        SavedResults saved = SavedResults.of(capture);
        for (Note note : saved.notes()) {
            // Fused collectives still allow some advice.
            if (note.code().equals(Shortfalls.SUMMARY_MISSING)
                    && saved.steps().stream().allMatch(step -> step.backward().tailNs() == null)) {
                throw new RidgelineException(note.code() + ": " + note.message());
            }
        }
        return new Part<>(List.of(), List.of());
    }

    /** Rows made from each step's detail. Only one capture's detail is in memory at a time. */
    public <T> Report<StepRow<T>> detail(Function<StepDetail, Stream<? extends T>> rowsOf) {
        return collect((member, capture) -> {
            CaptureAnalysis.Result result = CaptureAnalysis.of(capture, member.clockOffsetNs() - originNs, false);
            return new Part<>(
                    result.steps().stream()
                            .flatMap(step -> this.<T>rows(member, step.summary().label(), () -> rowsOf.apply(step)))
                            .toList(),
                    result.notes().stream()
                            .filter(note -> !note.code().equals(Shortfalls.TUNING_FAULT))
                            .toList());
        });
    }

    private record Part<T>(List<StepRow<T>> rows, List<Note> notes) {}

    private <T> Report<StepRow<T>> summarize(
            Function<StepSummary, Stream<? extends T>> rowsOf, Predicate<Note> relevant) {
        return collect((member, capture) -> {
            SavedResults saved = SavedResults.of(capture);
            return new Part<>(
                    saved.steps().stream()
                            .flatMap(step -> this.<T>rows(member, step.label(), () -> rowsOf.apply(step)))
                            .toList(),
                    saved.notes().stream().filter(relevant).toList());
        });
    }

    private <T> Stream<StepRow<T>> rows(
            StoredRun.Member member, @Nullable String step, Supplier<Stream<? extends T>> figures) {
        return admits(steps, step)
                ? figures.get().map(one -> new CaptureStep<T>(run.name(), member, step, one))
                : Stream.empty();
    }

    private <T> Report<StepRow<T>> collect(BiFunction<StoredRun.Member, StoredCapture, Part<T>> analyse) {
        List<StepRow<T>> rows = new ArrayList<>();
        RunNotes notes = new RunNotes();
        for (StoredRun.Member member : members) {
            progress.advance(0);
            StoredCapture capture = member.open();
            Part<T> part = analyse.apply(member, capture);
            rows.addAll(part.rows());
            notes.add(
                    member.title(),
                    Stream.concat(capture.notes().stream(), part.notes().stream())
                            .toList());
        }
        List<Warning> warnings = new ArrayList<>(notes.warnings(run.name()));
        if (rows.isEmpty() && (members.isEmpty() || !steps.isEmpty())) {
            warnings.add(Note.of(
                    "nothing_selected",
                    "%s has nothing for the chosen ranks, roles and steps; its ranks are %s.",
                    run.name(),
                    Units.ranges(run.ranks())));
        }
        return new Rows<>(rows, warnings);
    }

    private static <T> boolean admits(Set<T> chosen, @Nullable T value) {
        return chosen.isEmpty() || (value != null && chosen.contains(value));
    }
}
