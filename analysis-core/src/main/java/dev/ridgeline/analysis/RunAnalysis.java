package dev.ridgeline.analysis;

import dev.ridgeline.model.Note;
import dev.ridgeline.model.Progress;
import dev.ridgeline.model.Rows;
import dev.ridgeline.model.Units;
import dev.ridgeline.result.BackwardTimes;
import dev.ridgeline.result.BucketTimes;
import dev.ridgeline.result.GradientTimes;
import dev.ridgeline.result.Report;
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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The results of some captures and steps of one run. Positions count from the whole run's origin. */
public final class RunAnalysis {
    private final StoredRun run;
    private final List<StoredRun.Member> members;
    private final Set<String> steps;
    private final Progress progress;
    private final long originNs;

    private RunAnalysis(StoredRun run, List<StoredRun.Member> members, Set<String> steps, Progress progress) {
        this.run = run;
        this.members = members;
        this.steps = steps;
        this.progress = progress;
        this.originNs = run.originNs();
    }

    public static RunAnalysis of(StoredRun run) {
        return new RunAnalysis(run, run.members(), Set.of(), Progress.NONE);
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
                progress);
    }

    /** The progress is asked before each capture, and can cancel. */
    public RunAnalysis watchedBy(Progress watcher) {
        return new RunAnalysis(run, members, steps, watcher);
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

    public Report<StepRow<GradientTimes>> gradients() {
        return detail(step -> step.gradients().stream());
    }

    /** Rows made from each step's detail. Only one capture's detail is in memory at a time. */
    public <T> Report<StepRow<T>> detail(Function<StepDetail, Stream<? extends T>> rowsOf) {
        return collect((member, capture) -> {
            CaptureAnalysis.Result result = CaptureAnalysis.of(capture, member.clockOffsetNs() - originNs, false);
            return new Part<>(
                    result.steps().stream()
                            .flatMap(step -> this.<T>rows(member, step.summary().label(), () -> rowsOf.apply(step)))
                            .toList(),
                    result.notes());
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
