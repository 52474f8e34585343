package dev.ridgeline.ui.whatif;

import atlantafx.base.theme.Styles;
import dev.ridgeline.export.tables.WhatIfTables;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.Units;
import dev.ridgeline.ui.charts.HorizontalBarChart;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.overview.NotesView;
import dev.ridgeline.ui.run.StepRef;
import dev.ridgeline.ui.theme.Palette;
import dev.ridgeline.ui.widgets.ResultTableView;
import dev.ridgeline.ui.widgets.RunChoiceBox;
import dev.ridgeline.ui.widgets.Widgets;
import dev.ridgeline.ui.widgets.WindowServices;
import dev.ridgeline.whatif.Change;
import dev.ridgeline.whatif.Prediction;
import dev.ridgeline.whatif.SavedScenario;
import dev.ridgeline.whatif.ScenarioTimeline;
import java.util.stream.Stream;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.collections.ObservableList;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** A change with its predicted step, the standard changes, the critical path, and the saved scenarios. */
public final class WhatIfView extends BorderPane {
    private final WhatIfViewModel model;
    private final ObservableList<StoredRun> runs;
    private final WindowServices services;

    public WhatIfView(WhatIfViewModel model, ObservableList<StoredRun> runs, WindowServices services) {
        this.model = model;
        this.runs = runs;
        this.services = services;
        setId("whatif");
        setCenter(Widgets.onceKnown(model.loaded, this::pageOf));
    }

    private Node pageOf(WhatIfViewModel.Loaded loaded) {
        if (loaded.refusal() != null) {
            return Widgets.placeholderWithText(Feather.SLIDERS, WindowText.of(loaded.refusal()));
        }
        Button reset = Widgets.button(null, "whatif.reset", () -> model.change.set(Change.NONE));
        Button save = Widgets.button(
                Feather.SAVE,
                "whatif.save",
                () -> services.dialogs().askName(WindowText.get("whatif.save"), "", model::save));
        Stream.of(reset, save).forEach(button -> button.disableProperty().bind(model.change.map(Change.NONE::equals)));
        ResultTableView<Prediction> standard = new ResultTableView<>(services, "whatif-standard");
        standard.fitHeight(1, 10);
        standard.show(WhatIfTables.predictions(loaded.standard()));
        standard.setOnChosen(row -> model.change.set(row.change()));
        HorizontalBarChart path = new HorizontalBarChart(1);
        path.show(loaded.path().stream()
                .map(part -> new HorizontalBarChart.Bar(
                        WindowText.of(Message.word(part.category())),
                        part.criticalNs(),
                        Palette.MARKER,
                        () -> model.session.revealStep(StepRef.of(part.path().step()))))
                .toList());
        return Widgets.page(
                Widgets.columns(
                        Widgets.card("whatif.change", new ChangeForm(model, loaded), reset, save),
                        Widgets.card(
                                "whatif.prediction",
                                Widgets.onceKnown(
                                        model.predicted, timeline -> answerOf(timeline.prediction(), loaded)))),
                Widgets.card(
                        "whatif.timeline",
                        new ScenarioChart(model),
                        Stream.of(ScenarioTimeline.Activity.values())
                                .map(activity -> Widgets.namedSwatch(
                                        ScenarioChart.colourOf(activity), WindowText.of(Message.word(activity))))
                                .toArray(Node[]::new)),
                Widgets.card("whatif.standard", standard, standard.tools()),
                Widgets.card("whatif.path", path),
                savedCard());
    }

    private static Node answerOf(Prediction prediction, WhatIfViewModel.Loaded loaded) {
        long gainNs = prediction.gainNs();
        Label step = Widgets.label(Units.duration(prediction.predictedNs()), Styles.TITLE_2);
        step.setId("whatif-step");
        VBox answer = new VBox(
                4,
                step,
                Widgets.paragraph(
                        prediction.change().equals(Change.NONE)
                                ? WindowText.get("whatif.choose")
                                : WindowText.get(
                                        gainNs >= 0 ? "whatif.shorter" : "whatif.longer",
                                        Units.duration(Math.abs(gainNs)),
                                        Units.percent(Math.abs(prediction.share())),
                                        WindowText.of(prediction.change().text()))),
                Widgets.paragraph(
                        WindowText.get(
                                "whatif.basis",
                                Units.duration(prediction.measuredNs()),
                                Units.duration(prediction.replayedNs())),
                        Styles.TEXT_MUTED));
        Stream.concat(prediction.caveats().stream(), loaded.standard().warnings().stream())
                .forEach(warning ->
                        answer.getChildren().add(NotesView.line(Feather.ALERT_TRIANGLE, WindowText.of(warning))));
        return answer;
    }

    private Node savedCard() {
        ResultTableView<SavedScenario> table = new ResultTableView<>(services, "whatif-saved");
        table.fitHeight(1, 6);
        table.setOnChosen(scenario -> model.change.set(scenario.change()));
        StringProperty rerun = new SimpleStringProperty("");
        Runnable check = () -> model.checkAgainst(
                runs.stream().filter(run -> run.name().equals(rerun.get())).findFirst());
        rerun.subscribe(check);
        model.saved.subscribe(all -> {
            table.show(WhatIfTables.saved(all));
            check.run();
        });
        VBox verdicts = new VBox(4);
        model.checks.subscribe(all -> verdicts.getChildren()
                .setAll(all.stream()
                        .map(each -> NotesView.line(
                                each.isConfirmed() ? Feather.CHECK_CIRCLE : Feather.ALERT_TRIANGLE,
                                WindowText.of(each.text())))
                        .toList()));
        Node card = Widgets.card(
                "whatif.saved",
                new VBox(8, table, verdicts),
                RunChoiceBox.of("whatif-rerun", runs, rerun, "whatif.rerun"),
                table.tools());
        Widgets.showIf(card, model.saved.map(all -> !all.isEmpty()));
        return card;
    }
}
