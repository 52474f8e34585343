package dev.ridgeline.ui.run;

import static java.util.Comparator.comparingLong;
import static java.util.Objects.requireNonNull;

import dev.ridgeline.advice.FusionResult;
import dev.ridgeline.analysis.capture.RoleSpan;
import dev.ridgeline.analysis.capture.StepDetail;
import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.findings.Finding;
import dev.ridgeline.findings.RunFacts;
import dev.ridgeline.model.Lazy;
import dev.ridgeline.model.SliceKind;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.store.UserData;
import dev.ridgeline.timeline.RangeTotals;
import dev.ridgeline.ui.async.BackgroundExecutor;
import dev.ridgeline.ui.async.CancellableTask;
import dev.ridgeline.ui.async.LatestQueryRunner;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.whatif.WhatIf;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** An open run. Its properties belong to the JavaFX thread; {@link #capture} is for the others. */
public final class RunSession implements AutoCloseable {
    /** How the timeline is to move to a spot. */
    public enum Move {
        /** Only as far as needed, unless the spot would be too small to see. */
        SCROLL,
        ZOOM,
        /** With no margin. */
        EXACTLY
    }

    public final StoredRun run;
    public final UserData userData;
    public final BackgroundExecutor background;
    private final long originNs;
    public final List<RankRow> ranks;
    private final Map<String, StoredRun.Member> members;
    private final Map<String, RankRow> rankOfCapture = new HashMap<>();
    private final Map<String, OpenCapture> captures = new ConcurrentHashMap<>();
    private final CancellableTask lifetime = new CancellableTask("");
    private final Supplier<RunFacts> facts = new Lazy<>(() -> new RunFacts(analysis()));
    private final Supplier<WhatIf> whatIf =
            new Lazy<>(() -> facts.get().replay().orElseGet(() -> WhatIf.of(analysis())));
    private final List<Runnable> closers = new ArrayList<>();
    private final LatestQueryRunner focusing;
    private final LatestQueryRunner locating;
    private final List<BiConsumer<TimelinePosition, Move>> revealers = new ArrayList<>();
    private Consumer<List<TimelinePosition>> comparer = positions -> {};
    private final ObjectProperty<Optional<SelectedItem>> focus = new SimpleObjectProperty<>(Optional.empty());
    public final ObjectProperty<Optional<SelectedRange>> range = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Optional<StepRef>> step = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Optional<FusionResult>> advice = new SimpleObjectProperty<>(Optional.empty());

    private final ObjectProperty<Optional<RunFindings>> diagnosis = new SimpleObjectProperty<>(Optional.empty());
    public final ObjectProperty<List<ResultLane>> resultLanes = new SimpleObjectProperty<>(List.of());
    private Optional<StepRef> advisedStep = Optional.empty();

    public RunSession(StoredRun run, UserData userData, BackgroundExecutor background) {
        this.run = run;
        this.userData = userData;
        this.background = background;
        this.originNs = run.originNs();
        this.ranks = RankRow.of(run);
        this.members = run.members().stream().collect(Collectors.toMap(StoredRun.Member::id, member -> member));
        this.focusing = latestQueryRunner();
        this.locating = latestQueryRunner();
        ranks.forEach(rank -> rank.members().forEach(member -> rankOfCapture.put(member.id(), rank)));
    }

    /** Works out the advice, and then the findings. */
    public void startAdvising() {
        background.run(() -> Map.entry(facts().advice(), longestTail()), found -> {
            advisedStep = found.getValue();
            advice.set(Optional.of(found.getKey()));
            background.run(() -> RunFindings.of(facts()), known -> diagnosis.set(Optional.of(known)));
        });
    }

    /** Its question is cancelled when the run is closed. */
    public LatestQueryRunner latestQueryRunner() {
        LatestQueryRunner runner = background.latestQueryRunner();
        onClose(runner::close);
        return runner;
    }

    public void onClose(Runnable action) {
        closers.add(action);
    }

    public RunAnalysis analysis() {
        BackgroundExecutor.checkOffUiThread();
        return RunAnalysis.of(run).inferringSteps().watchedBy(lifetime);
    }

    /** Shared by the views, so that each fact is worked out once. */
    public RunFacts facts() {
        BackgroundExecutor.checkOffUiThread();
        return facts.get();
    }

    /** @throws RidgelineException if the run has nothing to replay, or too much */
    public WhatIf whatIf() {
        BackgroundExecutor.checkOffUiThread();
        return whatIf.get();
    }

    public OpenCapture capture(String id) {
        BackgroundExecutor.checkOffUiThread();
        return captures.computeIfAbsent(id, unseen -> new OpenCapture(member(id), rankOf(id), originNs, run.roleMap()));
    }

    public StoredRun.Member member(String id) {
        return requireNonNull(members.get(id));
    }

    public RankRow rankOf(String capture) {
        return requireNonNull(rankOfCapture.get(capture));
    }

    public String titleOf(StepRef chosen) {
        StoredRun.Member member = member(chosen.capture());
        return Stream.of(
                        rankOf(chosen.capture()).title(),
                        chosen.id().role() != null ? chosen.id().role() : member.role(),
                        chosen.label() == null ? null : WindowText.get("chart.step", chosen.label()))
                .filter(Objects::nonNull)
                .collect(Collectors.joining(" · "));
    }

    /** Empty until it has been worked out. */
    public ObservableValue<Optional<FusionResult>> advice() {
        return advice;
    }

    /** Empty until it has been worked out, which is after the advice. */
    public ObservableValue<Optional<RunFindings>> diagnosis() {
        return diagnosis;
    }

    /** With the user's own split, which the Suggested lane then shows. */
    public void revise(FusionResult revised) {
        advice.set(Optional.of(revised));
    }

    /** The step that shows best what the advice is about. It is known as soon as the advice is. */
    public Optional<StepRef> advisedStep() {
        return advisedStep;
    }

    public void revealAdvisedStep() {
        advisedStep.ifPresent(this::revealStep);
    }

    public ObservableValue<Optional<SelectedItem>> focus() {
        return focus;
    }

    public ObservableValue<Optional<StepRef>> step() {
        return step;
    }

    public void onReveal(BiConsumer<TimelinePosition, Move> revealer) {
        revealers.add(revealer);
    }

    /** Selects what a query finds, and the step that it lies in. With a move, the timeline then goes there. */
    public void select(Supplier<Optional<SelectedItem>> query, @Nullable Move move) {
        focusing.submit(progress -> query.get().map(item -> PartnerLinks.addTo(item, this)), found -> {
            if (found.isPresent() || move == null) {
                focus.set(found);
            }
            found.ifPresent(chosen -> {
                locating.submit(progress -> stepOf(chosen), located -> located.ifPresent(this::chooseStep));
                if (move != null) {
                    reveal(chosen.position(), move);
                }
            });
        });
    }

    public void select(SliceRef slice, @Nullable Move move) {
        select(() -> Optional.of(capture(slice.capture()).focusOn(slice.slice())), move);
    }

    public void select(StepRow<RoleSpan> row, @Nullable Move move) {
        String track = TrackKeys.child(rankOf(row.capture()).key(), TrackKeys.ROLES);
        Integer slice = row.figures().slice();
        if (row.figures().recognised() || slice == null) {
            select(
                    () -> Optional.of(DerivedSpan.ofRole(row.capture(), row.figures())
                            .focusOn(track, row.figures().parent() == null ? 0 : 1)),
                    move);
        } else {
            select(new SliceRef(row.capture(), slice), move);
        }
    }

    /** Frames the stretch on the ranks involved, and selects the slice, or else the stretch. */
    public void reveal(Finding.TimelineLocation place) {
        Integer slice = place.slice();
        String capture = place.member().id();
        if (slice == null) {
            selectRange(capture, place.span());
            reveal(new TimelinePosition(rankOf(capture).key(), 0, place.withSurroundings()), Move.EXACTLY);
            return;
        }
        select(new SliceRef(capture, slice), null);
        background.run(
                () -> Stream.concat(
                                Stream.ofNullable(place.waiting())
                                        .map(other ->
                                                capture(other.member().id()).positionOf(other.slice())),
                                Stream.of(capture(capture).positionOf(slice)))
                        .toList(),
                positions -> {
                    TimelinePosition own = positions.get(positions.size() - 1);
                    comparer.accept(positions);
                    reveal(new TimelinePosition(own.track(), own.row(), place.withSurroundings()), Move.EXACTLY);
                });
    }

    /** Across all the lanes of that capture. */
    public void selectRange(String capture, TimeSpan span) {
        range.set(Optional.of(new SelectedRange(span, Set.of(rankOf(capture).key()), progress -> {
            OpenCapture open = capture(capture);
            return List.of(new RangeTotals.Lanes(open.timeline(), open.shiftNs, open.timeline().lanes));
        })));
    }

    /** @param showTogether hears of places that are to be seen at once */
    public void onCompare(Consumer<List<TimelinePosition>> showTogether) {
        comparer = showTogether;
    }

    public void chooseStep(StepRef chosen) {
        locating.cancel();
        step.set(Optional.of(chosen));
    }

    public void revealStep(StepRef chosen) {
        chooseStep(chosen);
        focusing.submit(
                progress -> capture(chosen.capture()).step(chosen.id()).map(StepDetail::extent),
                extent -> extent.ifPresent(span ->
                        reveal(new TimelinePosition(rankOf(chosen.capture()).key(), 0, span), Move.ZOOM)));
    }

    public void reveal(TimelinePosition position, Move move) {
        revealers.forEach(revealer -> revealer.accept(position, move));
    }

    @Override
    public void close() {
        lifetime.cancel();
        closers.forEach(Runnable::run);
    }

    private Optional<StepRef> longestTail() {
        return analysis().backward().rows().stream()
                .filter(row -> row.figures().tailNs() != null)
                .max(comparingLong(row -> requireNonNull(row.figures().tailNs())))
                .map(StepRef::of);
    }

    /** Steps overlap where the device lags the host, so host ops go by the markers and all else by the tasks. */
    private Optional<StepRef> stepOf(SelectedItem chosen) {
        OpenCapture capture = capture(chosen.capture());
        SliceKind kind = chosen.slice() == null
                ? SliceKind.KERNEL
                : capture.timeline().kindOf(chosen.slice().slice());
        return capture.steps().stream()
                .filter(detail -> Stream.ofNullable(kind.isDeviceTask() ? detail.extent() : detail.span())
                        .anyMatch(span -> span.contains(chosen.position().span().startNs())))
                .findFirst()
                .map(detail -> new StepRef(chosen.capture(), detail.summary().id()));
    }
}
