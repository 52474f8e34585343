package dev.ridgeline.ui.communication;

import dev.ridgeline.analysis.backward.PhaseSpan;
import dev.ridgeline.analysis.capture.StepDetail;
import dev.ridgeline.analysis.collectives.CollectiveCall;
import dev.ridgeline.analysis.groups.CollectiveArrivals;
import dev.ridgeline.analysis.groups.GroupAnalysis;
import dev.ridgeline.analysis.groups.GroupTraffic;
import dev.ridgeline.analysis.groups.Traffic;
import dev.ridgeline.analysis.pipeline.PipelineAnalysis;
import dev.ridgeline.analysis.pipeline.StageStep;
import dev.ridgeline.analysis.run.CaptureStep;
import dev.ridgeline.findings.RunFacts;
import dev.ridgeline.result.Report;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.store.RankCaptures;
import dev.ridgeline.ui.async.LatestQueryRunner;
import dev.ridgeline.ui.run.RunSession;
import dev.ridgeline.ui.run.SliceRef;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;

/** The run's groups and pipelines, and what the user has chosen among them. A rank narrows the groups, and a group the collectives. */
final class CommunicationViewModel {
    /** @param figures only those that some rank has */
    record Loaded(
            GroupAnalysis groups, Report<StepRow<StageStep>> stages, Map<RankFigure, Map<String, Long>> figures) {}

    /** One stage's step with its forward and backward passes, as far as they were recorded. */
    record StageLine(StepRow<StageStep> row, List<PhaseSpan> passes) {}

    final RunSession session;
    final ObjectProperty<Optional<Loaded>> loaded = new SimpleObjectProperty<>(Optional.empty());
    final ObjectProperty<Optional<RankCaptures>> rank = new SimpleObjectProperty<>(Optional.empty());
    final ObjectProperty<List<GroupTraffic>> groups = new SimpleObjectProperty<>(List.of());
    final ObjectProperty<Optional<GroupTraffic>> group = new SimpleObjectProperty<>(Optional.empty());
    final ObjectProperty<List<CollectiveArrivals>> collectives = new SimpleObjectProperty<>(List.of());
    final ObjectProperty<List<StageLine>> schedule = new SimpleObjectProperty<>(List.of());
    private final LatestQueryRunner scheduleQueries;

    CommunicationViewModel(RunSession session) {
        this.session = session;
        scheduleQueries = session.latestQueryRunner();
        LatestQueryRunner collectiveQueries = session.latestQueryRunner();
        group.subscribe(now -> now.ifPresent(chosen -> collectiveQueries.submit(
                progress -> CollectiveArrivals.allOf(session.facts().recordedJob(), List.of(chosen)),
                collectives::set)));
        rank.subscribe((before, now) -> narrowGroups());
        session.background.run(this::load, found -> {
            loaded.set(Optional.of(found));
            narrowGroups();
        });
    }

    /** A second click on a rank shows all groups again. */
    void toggle(RankCaptures clicked) {
        rank.set(rank.get().filter(clicked::equals).isPresent() ? Optional.empty() : Optional.of(clicked));
    }

    void showSchedule(List<StepRow<StageStep>> stages) {
        scheduleQueries.submit(
                progress -> stages.stream()
                        .map(row -> new StageLine(
                                row,
                                session.capture(row.capture())
                                        .step(CaptureStep.of(row).id())
                                        .map(StepDetail::passes)
                                        .orElse(List.of())))
                        .toList(),
                schedule::set);
    }

    void reveal(CollectiveCall call) {
        session.select(new SliceRef(call.member().id(), call.slice()), RunSession.Move.ZOOM);
    }

    /** Shows its longest call. */
    void reveal(Traffic traffic) {
        traffic.longest().ifPresent(this::reveal);
    }

    private Loaded load() {
        RunFacts facts = session.facts();
        Report<StepRow<StageStep>> stages = PipelineAnalysis.of(facts.recordedJob());
        Map<RankFigure, Map<String, Long>> figures = new EnumMap<>(RankFigure.class);
        Stream.of(RankFigure.values())
                .forEach(figure -> figures.put(figure, figure.valuesOf(session, facts, stages.rows())));
        figures.values().removeIf(Map::isEmpty);
        return new Loaded(facts.recordedGroups(), stages, figures);
    }

    private void narrowGroups() {
        groups.set(loaded.get().orElseThrow().groups.groups().stream()
                .filter(each -> rank.get().map(each.group.captured::contains).orElse(true))
                .toList());
        if (group.get().filter(groups.get()::contains).isEmpty()) {
            group.set(groups.get().stream().findFirst());
        }
    }
}
