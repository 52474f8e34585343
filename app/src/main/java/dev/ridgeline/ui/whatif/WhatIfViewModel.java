package dev.ridgeline.ui.whatif;

import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.model.RowReport;
import dev.ridgeline.model.UserException;
import dev.ridgeline.result.Report;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.text.Message;
import dev.ridgeline.ui.async.LatestQueryRunner;
import dev.ridgeline.ui.run.RunSession;
import dev.ridgeline.ui.run.SelectedItem;
import dev.ridgeline.whatif.Change;
import dev.ridgeline.whatif.CriticalPath;
import dev.ridgeline.whatif.Prediction;
import dev.ridgeline.whatif.SavedScenario;
import dev.ridgeline.whatif.ScenarioTimeline;
import dev.ridgeline.whatif.StandardScenarios;
import dev.ridgeline.whatif.WhatIf;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/** The change that is being tried, what it gives, and the saved ones. */
public final class WhatIfViewModel {
    private static final double FIRST_SHARE = 0.5;

    /**
     * What does not depend on the change.
     *
     * @param kernels the types that take most time
     * @param refusal why there is no replay; then all else is empty
     */
    record Loaded(
            Report<Prediction> standard,
            List<CriticalPath.Part> path,
            List<String> kernels,
            boolean canResplit,
            @Nullable Message refusal) {}

    final RunSession session;
    final ObjectProperty<Optional<Loaded>> loaded = new SimpleObjectProperty<>(Optional.empty());
    final ObjectProperty<Change> change = new SimpleObjectProperty<>(Change.NONE);
    final ObjectProperty<Optional<ScenarioTimeline>> predicted = new SimpleObjectProperty<>(Optional.empty());
    final ObjectProperty<List<SavedScenario>> saved = new SimpleObjectProperty<>(List.of());
    final ObjectProperty<List<SavedScenario.Check>> checks = new SimpleObjectProperty<>(List.of());
    private final LatestQueryRunner predicting;
    private final LatestQueryRunner checking;

    public WhatIfViewModel(RunSession session) {
        this.session = session;
        predicting = session.latestQueryRunner();
        checking = session.latestQueryRunner();
        session.latestQueryRunner().submit(progress -> load(), found -> {
            loaded.set(Optional.of(found));
            if (found.refusal == null) {
                // While a slider moves, a slightly old prediction beats none.
                change.subscribe(now -> predicting.submitWithoutCancelling(
                        () -> ScenarioTimeline.of(session.whatIf(), now),
                        timeline -> predicted.set(Optional.of(timeline))));
            }
        });
        session.background.run(this::readSaved, saved::set);
    }

    /** Adds the name of the slice that is selected on the timeline. */
    public void scaleSelectedSlice() {
        session.focus()
                .getValue()
                .map(SelectedItem::slice)
                .ifPresent(slice -> session.background.run(
                        () -> session.capture(slice.capture()).timeline().nameOf(slice.slice()),
                        name -> scale(name, Set.of())));
    }

    void scale(String pattern, Set<Integer> ranks) {
        edit(now -> now.and(Change.of(new Change.Scaling(pattern, FIRST_SHARE, ranks))));
    }

    /** @param scaling null to take it out */
    void replaceScaling(int place, Change.@Nullable Scaling scaling) {
        List<Change.Scaling> all = change.get().scalings();
        edit(now -> now.withScalings(IntStream.range(0, all.size())
                .boxed()
                .flatMap(each -> Stream.ofNullable(each == place ? scaling : all.get(each)))
                .toList()));
    }

    void edit(UnaryOperator<Change> edited) {
        Change next = edited.apply(change.get());
        if (!next.equals(change.get())) {
            change.set(next);
        }
    }

    void save(String name) {
        Change chosen = change.get();
        session.background.run(
                () -> {
                    SavedScenario.of(name, session.whatIf().predict(Prediction.CUSTOM, chosen))
                            .save(session.userData, session.run.name());
                    return readSaved();
                },
                saved::set);
    }

    void checkAgainst(Optional<StoredRun> rerun) {
        List<SavedScenario> scenarios = saved.get();
        checking.submit(
                progress -> rerun.stream()
                        .map(run -> RunAnalysis.of(run).inferringSteps().watchedBy(progress))
                        .flatMap(later ->
                                scenarios.stream().map(scenario -> scenario.checkedAgainst(session.run.name(), later)))
                        .toList(),
                checks::set);
    }

    private List<SavedScenario> readSaved() {
        return SavedScenario.allOf(session.userData, session.run.name());
    }

    private Loaded load() {
        try {
            WhatIf model = session.whatIf();
            return new Loaded(
                    new RowReport<>(StandardScenarios.of(model), model.warnings()),
                    CriticalPath.typicalOf(model).parts(),
                    StandardScenarios.busiestKernels(model),
                    model.canResplit(),
                    null);
        } catch (UserException refused) {
            return new Loaded(
                    new RowReport<>(List.of(), List.of()), List.of(), List.of(), false, Message.reason(refused));
        }
    }
}
