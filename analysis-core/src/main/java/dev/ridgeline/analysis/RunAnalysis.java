package dev.ridgeline.analysis;

import dev.ridgeline.model.Note;
import dev.ridgeline.model.Progress;
import dev.ridgeline.model.RoleMap;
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
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The results of some captures and steps of one run. Positions count from the whole run's origin. */
public final class RunAnalysis {
    /** What one capture adds to a report. */
    record Part<T>(List<StepRow<T>> rows, List<Note> notes) {}

    /** An empty set keeps all. */
    private record Choice(Set<String> captures, Set<Integer> ranks, Set<String> roles, Set<String> steps) {}

    private static final String NOTHING_SELECTED = "nothing_selected";
    private static final StepId WHOLE = new StepId(0, null, null);

    private final StoredRun run;
    private final Choice choice;
    private final @Nullable String graph;
    private final Progress progress;
    private final long originNs;

    private RunAnalysis(StoredRun run, Choice choice, @Nullable String graph, Progress progress) {
        this.run = run;
        this.choice = choice;
        this.graph = graph;
        this.progress = progress;
        this.originNs = run.originNs();
    }

    public static RunAnalysis of(StoredRun run) {
        return new RunAnalysis(run, new Choice(Set.of(), Set.of(), Set.of(), Set.of()), null, Progress.NONE);
    }

    /** An empty set changes nothing. */
    public RunAnalysis narrowed(Set<String> captures, Set<Integer> ranks, Set<String> roles, Set<String> labels) {
        return new RunAnalysis(
                run,
                new Choice(
                        captures.isEmpty() ? choice.captures : captures,
                        ranks.isEmpty() ? choice.ranks : ranks,
                        roles.isEmpty() ? choice.roles : roles,
                        labels.isEmpty() ? choice.steps : labels),
                graph,
                progress);
    }

    /** @param id of a tuning run's graph; null for the one that ran first */
    public RunAnalysis ofGraph(@Nullable String id) {
        return new RunAnalysis(run, choice, id, progress);
    }

    /** The progress is asked before each capture, and can cancel. */
    public RunAnalysis watchedBy(Progress watcher) {
        return new RunAnalysis(run, choice, graph, watcher);
    }

    /** With other clocks, or another role map. */
    public RunAnalysis changed(UnaryOperator<StoredRun> change) {
        return new RunAnalysis(change.apply(run), choice, graph, progress);
    }

    public String name() {
        return run.name();
    }

    public StoredRun run() {
        return run;
    }

    /** Those of the chosen ranks that can hold the chosen roles. */
    public List<StoredRun.Member> members() {
        return run.members().stream()
                .filter(member -> admits(choice.captures, member.id())
                        && admits(choice.ranks, member.rank())
                        && (admits(choice.roles, member.role())
                                || SavedResults.of(member.open()).hasRanges()))
                .toList();
    }

    public Progress progress() {
        return progress;
    }

    /** What to add to the capture's times to get positions. */
    public long shiftOf(StoredRun.Member member) {
        return member.clockOffsetNs() - originNs;
    }

    /** Whether only some steps or roles are asked for. */
    public boolean choosesSteps() {
        return !choice.steps.isEmpty() || !choice.roles.isEmpty();
    }

    /** Whether some of the run's ranks are not asked for. */
    public boolean leavesRanksOut() {
        return !choice.ranks.isEmpty() && !choice.ranks.containsAll(run.ranks());
    }

    /** The same steps and roles. */
    public RunAnalysis ofAllRanks() {
        return new RunAnalysis(run, new Choice(choice.captures, Set.of(), choice.roles, choice.steps), graph, progress);
    }

    /** @throws RidgelineException if the choice of ranks, roles and steps leaves nothing */
    public void requireSteps() {
        for (Warning warning : summaries().warnings()) {
            if (warning.code().equals(NOTHING_SELECTED)) {
                throw new RidgelineException(warning.message());
            }
        }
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

    public Report<StepRow<StepSummary>> summaries() {
        return summarize(Stream::of, note -> true);
    }

    public Report<StepRow<BucketTimes>> buckets() {
        return detail(step -> step.buckets().stream());
    }

    /** @param allRanges whether ranges that are no role are listed too */
    public Report<StepRow<RoleSpan>> roles(boolean allRanges) {
        Report<StepRow<RoleSpan>> spans = collect((member, capture) -> spansOf(member, capture, allRanges), true);
        return !spans.rows().isEmpty() || choosesSteps()
                ? spans
                : new Rows<>(
                        List.of(),
                        Stream.concat(
                                        spans.warnings().stream(),
                                        Stream.of(Note.of(
                                                "no_roles",
                                                "%s has no mstx ranges and no role folders. Record with mstx on (msprof_tx=True; verl does so itself).",
                                                run.name())))
                                .toList());
    }

    /** A tuning run has one trimmed row for each gradient, and any other one for each step as well. */
    public Report<StepRow<GradientTimes>> gradients() {
        Report<StepRow<TunedGraph>> tuned = tunedGraphs();
        if (tuned.rows().isEmpty()) {
            return detail(step -> step.gradients().stream());
        }
        return new Rows<>(
                tuned.rows().stream()
                        .flatMap(
                                row -> row.figures().gradients().stream().map(CaptureStep.of(row)::<GradientTimes>with))
                        .toList(),
                tuned.warnings());
    }

    /**
     * One row for each capture of a gradient tuning run.
     *
     * @throws RidgelineException if its markers cannot be used
     */
    public Report<StepRow<TunedGraph>> tunedGraphs() {
        Report<StepRow<TunedGraph>> tuned = collect(
                (member, capture) -> {
                    try {
                        return tunedGraph(member, capture);
                    } catch (RidgelineException unusable) {
                        throw new RidgelineException(
                                "%s, %s: %s".formatted(run.name(), member.title(), unusable.getMessage()), unusable);
                    }
                },
                false);
        if (graph != null && tuned.rows().isEmpty()) {
            throw new RidgelineException("%s is no gradient tuning run, so it has no graph %s. Leave --graph out."
                    .formatted(run.name(), graph));
        }
        return tuned.rows().isEmpty() ? new Rows<>(List.of(), List.of()) : tuned;
    }

    /** Rows made from each step's detail. Only one capture's detail is in memory at a time. */
    public <T> Report<StepRow<T>> detail(Function<StepDetail, Stream<? extends T>> rowsOf) {
        return collect(
                (member, capture) -> {
                    CaptureAnalysis.Result result = CaptureAnalysis.of(capture, lensFor(member));
                    return new Part<>(
                            result.steps().stream()
                                    .flatMap(step ->
                                            this.<T>rows(member, step.summary().id(), () -> rowsOf.apply(step)))
                                    .toList(),
                            result.notes.stream()
                                    .filter(note -> !note.code().equals(Shortfalls.TUNING_FAULT))
                                    .toList());
                },
                members().isEmpty() || (choosesSteps() && summaries().rows().isEmpty()));
    }

    Lens lensFor(StoredRun.Member member) {
        return new Lens(run.roleMap(), choice.roles, false, shiftOf(member), false);
    }

    boolean admitsStep(@Nullable String label) {
        return admits(choice.steps, label);
    }

    /** @param expectsRows whether to warn if the choice leaves none */
    <T> Report<StepRow<T>> collect(BiFunction<StoredRun.Member, StoredCapture, Part<T>> analyse, boolean expectsRows) {
        List<StepRow<T>> rows = new ArrayList<>();
        RunNotes notes = new RunNotes();
        List<StoredRun.Member> members = members();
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
        if (expectsRows && rows.isEmpty() && (members.isEmpty() || choosesSteps())) {
            List<String> roles = coverage().roles();
            warnings.add(Note.of(
                    NOTHING_SELECTED,
                    "%s has nothing for the chosen ranks, roles and steps; its ranks are %s%s.",
                    run.name(),
                    Units.ranges(run.ranks()),
                    roles.isEmpty() ? "" : ", and its roles " + String.join(", ", roles)));
        }
        return new Rows<>(rows, warnings);
    }

    private Part<RoleSpan> spansOf(StoredRun.Member member, StoredCapture capture, boolean allRanges) {
        SavedResults saved = SavedResults.of(capture);
        if (saved.hasRanges() && (!run.roleMap().equals(RoleMap.NONE) || (allRanges && saved.otherRanges() > 0))) {
            saved = SavedResults.of(
                    CaptureAnalysis.of(capture, new Lens(run.roleMap(), Set.of(), allRanges, 0, false)));
        }

        List<StepRow<RoleSpan>> rows = new ArrayList<>();
        for (RoleSpan span : saved.roles()) {
            boolean chosen = admits(choice.roles, span.role()) || admits(choice.roles, span.parent());
            StepId id = new StepId(rows.size(), span.step(), span.role());
            this.<RoleSpan>rows(member, id, () -> chosen ? Stream.of(span.shifted(shiftOf(member))) : Stream.empty())
                    .forEach(rows::add);
        }
        return new Part<>(
                rows,
                allRanges && saved.otherRanges() > SpanIndex.MOST_RANGES
                        ? List.of(Note.of(
                                "ranges_left_out",
                                "Of the ranges that are no role, only the first %d are listed. Exclude mstx domains when recording.",
                                SpanIndex.MOST_RANGES))
                        : List.of());
    }

    private Part<TunedGraph> tunedGraph(StoredRun.Member member, StoredCapture capture) {
        TuningRecord tuning =
                capture.gradientSummary().isEmpty() ? null : CaptureAnalysis.of(capture, Lens.PLAIN).tuning;
        if (tuning != null) {
            TunedGraph found = tuning.graph(graph, choice.steps);
            return new Part<>(List.of(new CaptureStep<>(run.name(), member, WHOLE, found)), found.notes());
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

    private <T> Report<StepRow<T>> summarize(
            Function<StepSummary, Stream<? extends T>> rowsOf, Predicate<Note> relevant) {
        return collect(
                (member, capture) -> {
                    SavedResults saved = SavedResults.of(capture);
                    if (saved.hasRanges()
                            && (!run.roleMap().equals(RoleMap.NONE) || !admits(choice.roles, member.role()))) {
                        saved = SavedResults.of(CaptureAnalysis.of(capture, lensFor(member)));
                    }
                    return new Part<>(
                            saved.steps().stream()
                                    .flatMap(step -> this.<T>rows(member, step.id(), () -> rowsOf.apply(step)))
                                    .toList(),
                            saved.notes().stream().filter(relevant).toList());
                },
                true);
    }

    private <T> Stream<StepRow<T>> rows(StoredRun.Member member, StepId id, Supplier<Stream<? extends T>> figures) {
        return admitsStep(id.label())
                ? figures.get().map(one -> new CaptureStep<T>(run.name(), member, id, one))
                : Stream.empty();
    }

    private static <T> boolean admits(Set<T> chosen, @Nullable T value) {
        return chosen.isEmpty() || (value != null && chosen.contains(value));
    }
}
