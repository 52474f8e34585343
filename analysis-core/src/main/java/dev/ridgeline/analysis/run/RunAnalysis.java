package dev.ridgeline.analysis.run;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.analysis.backward.TunedGraph;
import dev.ridgeline.analysis.capture.AnalysisOptions;
import dev.ridgeline.analysis.capture.CachedStepResults;
import dev.ridgeline.analysis.capture.CaptureAnalysis;
import dev.ridgeline.analysis.capture.MissingDataWarnings;
import dev.ridgeline.analysis.capture.RoleSpan;
import dev.ridgeline.analysis.capture.RoleSpanIndex;
import dev.ridgeline.analysis.capture.StepDetail;
import dev.ridgeline.analysis.capture.StepSummary;
import dev.ridgeline.analysis.steps.StepId;
import dev.ridgeline.io.Progress;
import dev.ridgeline.model.Lazy;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.Note;
import dev.ridgeline.model.RoleMap;
import dev.ridgeline.model.RowReport;
import dev.ridgeline.model.UserException;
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
import dev.ridgeline.text.Message;
import dev.ridgeline.text.WarningCode;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The results of some captures and steps of one run. Positions count from the whole run's origin. */
public final class RunAnalysis {
    /** What one capture adds to a report. */
    public record CaptureRows<T>(List<StepRow<T>> rows, List<Note> notes) {}

    /** An empty set keeps all. */
    private record Filter(
            Set<String> captures,
            Set<Integer> ranks,
            Set<String> roles,
            Set<String> steps,
            boolean onlyComparable,
            boolean infersSteps) {}

    public final StoredRun run;
    private final Filter filter;
    private final @Nullable String graph;
    public final Progress progress;
    private final long originNs;
    private final StepResultsMemo results;
    private final Supplier<RepeatedCaptures> repeated;
    private final Supplier<List<StoredRun.Member>> chosen = new Lazy<>(this::chooseMembers);
    private final Supplier<ComparableSteps> comparable = new Lazy<>(this::findComparableSteps);

    private RunAnalysis(
            StoredRun run, Filter filter, @Nullable String graph, Progress progress, StepResultsMemo results) {
        this.run = run;
        this.filter = filter;
        this.graph = graph;
        this.progress = progress;
        this.originNs = run.originNs();
        this.results = results;
        repeated = new Lazy<>(() -> RepeatedCaptures.among(
                run.name(),
                run.members().stream()
                        .filter(member -> matches(filter.captures, member.id()))
                        .toList()));
    }

    public static RunAnalysis of(StoredRun run) {
        return new RunAnalysis(
                run,
                new Filter(Set.of(), Set.of(), Set.of(), Set.of(), false, false),
                null,
                Progress.NONE,
                new StepResultsMemo());
    }

    /** An empty set changes nothing. */
    public RunAnalysis narrowed(Set<String> captures, Set<Integer> ranks, Set<String> roles, Set<String> labels) {
        return new RunAnalysis(
                run,
                new Filter(
                        captures.isEmpty() ? filter.captures : captures,
                        ranks.isEmpty() ? filter.ranks : ranks,
                        roles.isEmpty() ? filter.roles : roles,
                        labels.isEmpty() ? filter.steps : labels,
                        filter.onlyComparable,
                        filter.infersSteps),
                graph,
                progress,
                results);
    }

    /** @param id of a tuning run's graph; null for the one that ran first */
    public RunAnalysis ofGraph(@Nullable String id) {
        return new RunAnalysis(run, filter, id, progress, results);
    }

    /** The progress is asked before each capture, and can cancel. */
    public RunAnalysis watchedBy(Progress watcher) {
        return new RunAnalysis(run, filter, graph, watcher, results);
    }

    /** Where there are no step markers, the iterations that repeat are the steps. */
    public RunAnalysis inferringSteps() {
        return new RunAnalysis(
                run,
                new Filter(filter.captures, filter.ranks, filter.roles, filter.steps, filter.onlyComparable, true),
                graph,
                progress,
                results);
    }

    /** Only the steps that are whole and that the ranks share. Every median, comparison and verdict starts here. */
    public RunAnalysis comparable() {
        return filter.onlyComparable
                ? this
                : new RunAnalysis(
                        run,
                        new Filter(filter.captures, filter.ranks, filter.roles, filter.steps, true, filter.infersSteps),
                        graph,
                        progress,
                        results);
    }

    /** Whether {@link #comparable} has fewer steps or ranks. */
    public boolean hasIncomparableSteps() {
        return !comparable.get().notes.isEmpty();
    }

    /** Whether this analysis is without some steps because they cannot be compared. */
    public boolean leavesStepsOut() {
        return filter.onlyComparable && hasIncomparableSteps();
    }

    /** Whether the capture is a copy of another, or has none of the steps that are compared. */
    public boolean leavesOut(StoredRun.Member member) {
        return repeated.get().copies().contains(member)
                || (filter.onlyComparable && !comparable.get().keeps(member));
    }

    /** All ranks, chosen or not, with each recording once. */
    public StoredRun withoutCopies() {
        return run.without(repeated.get().copies());
    }

    /** Says which captures and steps are left out, and why. */
    public List<Warning> completenessWarnings() {
        return Lists.concat(repeated.get().notes(), comparable.get().notes);
    }

    /** With other clocks, or another role map. */
    public RunAnalysis changed(UnaryOperator<StoredRun> change) {
        return new RunAnalysis(change.apply(run), filter, graph, progress, results);
    }

    public Set<String> memberIds() {
        return members().stream().map(StoredRun.Member::id).collect(Collectors.toSet());
    }

    public String name() {
        return run.name();
    }

    /** Those of the chosen ranks that can hold the chosen roles. */
    public List<StoredRun.Member> members() {
        return chosen.get().stream().filter(member -> !leavesOut(member)).toList();
    }

    /** What to add to the capture's times to get positions. */
    public long shiftOf(StoredRun.Member member) {
        return member.clockOffsetNs() - originNs;
    }

    /** Whether only some steps or roles are asked for. */
    public boolean choosesSteps() {
        return !filter.steps.isEmpty() || !filter.roles.isEmpty();
    }

    /** Whether some of the run's ranks are not asked for. */
    public boolean leavesRanksOut() {
        return !filter.ranks.isEmpty() && !filter.ranks.containsAll(run.ranks());
    }

    /** How many of the job's ranks are not here; null if its size is not known. */
    public @Nullable Integer missingRanks() {
        List<StoredRun.Member> members = members();
        Integer worldSize =
                members.isEmpty() ? null : members.get(0).open().manifest().worldSize();
        int here = Lists.distinctSorted(members, StoredRun.Member::rank).size();
        int known = Math.max(requireNonNullElse(worldSize, 0), run.ranks().size());
        return worldSize == null && here >= known ? null : Math.max(0, known - here);
    }

    /** The same steps and roles. */
    public RunAnalysis ofAllRanks() {
        return filter.ranks.isEmpty()
                ? this
                : new RunAnalysis(
                        run,
                        new Filter(
                                filter.captures,
                                Set.of(),
                                filter.roles,
                                filter.steps,
                                filter.onlyComparable,
                                filter.infersSteps),
                        graph,
                        progress,
                        results);
    }

    /** @throws RidgelineException if the choice of ranks, roles and steps leaves nothing */
    public void requireSteps() {
        for (Warning warning : Note.select(summaries().warnings(), WarningCode.NOTHING_SELECTED)) {
            throw new UserException(Note.from(warning).text());
        }
    }

    public RunCoverage coverage() {
        return CoverageSummary.of(run, results);
    }

    public Report<StepRow<StepTimes>> steps() {
        return summarize(
                step -> Stream.ofNullable(step.times()),
                note -> !MissingDataWarnings.ABOUT_BACKWARD.contains(note.kind()));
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
                : new RowReport<>(
                        List.of(),
                        Lists.concat(
                                spans.warnings(),
                                List.of(new Note(
                                        WarningCode.NO_ROLES,
                                        run.wording().apply(Message.of("analysis.no_roles", run.name()))))));
    }

    /** A tuning run has one trimmed row for each gradient, and any other one for each step as well. */
    public Report<StepRow<GradientTimes>> gradients() {
        Report<StepRow<TunedGraph>> tuned = tunedGraphs();
        if (tuned.rows().isEmpty()) {
            return detail(step -> step.gradients().stream());
        }
        return new RowReport<>(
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
        return new TunedGraphRows(this, graph, filter.steps, results).collect();
    }

    /** Rows made from each step's detail. Only one capture's detail is in memory at a time. */
    public <T> Report<StepRow<T>> detail(Function<StepDetail, Stream<? extends T>> rowsOf) {
        return collect(
                (member, capture) -> {
                    CaptureAnalysis.Result result = CaptureAnalysis.of(capture, optionsFor(member));
                    return new CaptureRows<>(
                            result.steps().stream()
                                    .flatMap(step ->
                                            this.<T>rows(member, step.summary().id(), () -> rowsOf.apply(step)))
                                    .toList(),
                            result.notes().stream()
                                    .filter(note -> note.kind() != WarningCode.TUNING_FAULT)
                                    .toList());
                },
                members().isEmpty() || (choosesSteps() && summaries().rows().isEmpty()));
    }

    public AnalysisOptions optionsFor(StoredRun.Member member) {
        return new AnalysisOptions(run.roleMap(), filter.roles, false, shiftOf(member), false, filter.infersSteps);
    }

    public boolean includesStep(StoredRun.Member member, @Nullable String label) {
        return matches(filter.steps, label)
                && (!filter.onlyComparable || comparable.get().keeps(member, label));
    }

    /** @param expectsRows whether to warn if the choice leaves none */
    public <T> Report<StepRow<T>> collect(
            BiFunction<StoredRun.Member, StoredCapture, CaptureRows<T>> analyse, boolean expectsRows) {
        List<StepRow<T>> rows = new ArrayList<>();
        MergedWarnings notes = new MergedWarnings();
        List<StoredRun.Member> members = members();
        for (StoredRun.Member member : members) {
            progress.advance(0);
            StoredCapture capture = member.open();
            CaptureRows<T> part = analyse.apply(member, capture);
            rows.addAll(part.rows());
            notes.add(member.title(), Lists.concat(capture.notes(), part.notes()));
        }
        List<Warning> warnings = new ArrayList<>(Lists.concat(notes.warnings(run.name()), completenessWarnings()));
        if (expectsRows && rows.isEmpty() && !leavesStepsOut() && (members.isEmpty() || choosesSteps())) {
            List<String> roles = coverage().roles();
            warnings.add(Note.of(
                    WarningCode.NOTHING_SELECTED,
                    "analysis.nothing_selected",
                    run.name(),
                    Message.ranges(run.ranks()),
                    roles.isEmpty() ? "" : Message.of("analysis.and_roles", roles)));
        }
        return new RowReport<>(rows, warnings.isEmpty() ? warnings : Note.reworded(warnings, run.wording()));
    }

    private CaptureRows<RoleSpan> spansOf(StoredRun.Member member, StoredCapture capture, boolean allRanges) {
        CachedStepResults saved = results.of(member);
        if (saved.hasRanges() && (!run.roleMap().equals(RoleMap.NONE) || (allRanges && saved.otherRanges() > 0))) {
            saved = CachedStepResults.of(CaptureAnalysis.of(
                    capture, new AnalysisOptions(run.roleMap(), Set.of(), allRanges, 0, false, false)));
        }

        List<StepRow<RoleSpan>> rows = new ArrayList<>();
        for (RoleSpan span : saved.roles()) {
            boolean chosen = matches(filter.roles, span.role()) || matches(filter.roles, span.parent());
            StepId id = new StepId(rows.size(), span.step(), span.role());
            this.<RoleSpan>rows(member, id, () -> chosen ? Stream.of(span.shifted(shiftOf(member))) : Stream.empty())
                    .forEach(rows::add);
        }
        return new CaptureRows<>(
                rows,
                allRanges && saved.otherRanges() > RoleSpanIndex.MOST_RANGES
                        ? List.of(Note.of(
                                WarningCode.RANGES_LEFT_OUT, "analysis.ranges_left_out", RoleSpanIndex.MOST_RANGES))
                        : List.of());
    }

    private <T> Report<StepRow<T>> summarize(
            Function<StepSummary, Stream<? extends T>> rowsOf, Predicate<Note> relevant) {
        return collect(
                (member, capture) -> {
                    CachedStepResults saved = resultsOf(member);
                    return new CaptureRows<>(
                            saved.steps().stream()
                                    .flatMap(step -> this.<T>rows(member, step.id(), () -> rowsOf.apply(step)))
                                    .toList(),
                            saved.notes().stream().filter(relevant).toList());
                },
                true);
    }

    private <T> Stream<StepRow<T>> rows(StoredRun.Member member, StepId id, Supplier<Stream<? extends T>> figures) {
        return includesStep(member, id.label())
                ? figures.get().map(one -> new CaptureStep<T>(run.name(), member, id, one))
                : Stream.empty();
    }

    private CachedStepResults resultsOf(StoredRun.Member member) {
        CachedStepResults saved = filter.infersSteps ? results.withInferredSteps(member) : results.of(member);
        return saved.hasRanges() && (!run.roleMap().equals(RoleMap.NONE) || !matches(filter.roles, member.role()))
                ? results.of(member, optionsFor(member))
                : saved;
    }

    private List<StoredRun.Member> chooseMembers() {
        return withoutCopies().members().stream()
                .filter(member -> matches(filter.captures, member.id())
                        && matches(filter.ranks, member.rank())
                        && (matches(filter.roles, member.role())
                                || results.of(member).hasRanges()))
                .toList();
    }

    private ComparableSteps findComparableSteps() {
        return new ComparableSteps(
                run.name(),
                chosen.get(),
                run.members(),
                member -> resultsOf(member).steps(),
                label -> matches(filter.steps, label));
    }

    private static <T> boolean matches(Set<T> chosen, @Nullable T value) {
        return chosen.isEmpty() || (value != null && chosen.contains(value));
    }
}
