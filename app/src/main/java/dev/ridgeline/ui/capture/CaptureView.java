package dev.ridgeline.ui.capture;

import atlantafx.base.theme.Styles;
import dev.ridgeline.bridge.DeviceAndCaptureTables;
import dev.ridgeline.capture.drivers.CaptureListener.Stage;
import dev.ridgeline.capture.session.CaptureHosts;
import dev.ridgeline.export.table.ResultTable;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.overview.NotesView;
import dev.ridgeline.ui.widgets.ResultTableView;
import dev.ridgeline.ui.widgets.Widgets;
import dev.ridgeline.ui.widgets.WindowServices;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.animation.Animation;
import javafx.animation.KeyFrame;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextArea;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The form on the left; on the right the devices, what will be run, and what it says. */
public final class CaptureView extends BorderPane {
    private static final double FORM_WIDTH = 470;
    private static final javafx.util.Duration REFRESH = javafx.util.Duration.seconds(5);

    private final CaptureViewModel model;
    private final WindowServices services;

    public CaptureView(CaptureViewModel model, WindowServices services) {
        this.model = model;
        this.services = services;
        setId("capture");
        ScrollPane form = Widgets.page(
                CaptureForm.target(model, services.dialogs()), CaptureForm.settings(model, services.dialogs()));
        form.setPrefWidth(FORM_WIDTH);
        form.getContent().disableProperty().bind(model.state().map(state -> state != CaptureViewModel.State.IDLE));
        Node log = log();
        VBox.setVgrow(log, Priority.ALWAYS);
        ScrollPane results = Widgets.page(notices(), devices(), preview(), log);
        results.setFitToHeight(true);
        results.getContent().getStyleClass().add("beside");
        setTop(bar());
        setLeft(form);
        setCenter(results);
        model.targets.load();
        model.profiles.load();
        if (model.site().equals(CaptureHosts.LOCAL) && !model.devices.connected.get()) {
            model.devices.connect(CaptureHosts.LOCAL);
        }
        javafx.animation.Timeline ticks =
                new javafx.animation.Timeline(new KeyFrame(REFRESH, tick -> model.devices.refresh()));
        ticks.setCycleCount(Animation.INDEFINITE);
        visibleProperty().and(sceneProperty().isNotNull()).subscribe(shown -> {
            if (shown) {
                ticks.play();
            } else {
                ticks.stop();
            }
        });
    }

    private Node bar() {
        ObservableValue<Boolean> busy = model.state().map(state -> state != CaptureViewModel.State.IDLE);
        ObservableValue<Boolean> unfit = busy.flatMap(running ->
                model.request.map(request -> running || !request.faults().isEmpty()));
        Button rehearse = Widgets.button(Feather.CHECK_SQUARE, "capture.check", model::dryRun);
        Button start = Widgets.button(Feather.PLAY, "capture.start", model::start);
        start.getStyleClass().add(Styles.ACCENT);
        Stream.of(rehearse, start).forEach(button -> button.disableProperty().bind(unfit));
        Button stop = Widgets.button(Feather.SQUARE, "capture.stop", model::stop);
        stop.disableProperty().bind(busy.map(running -> !running));
        stop.textProperty()
                .bind(model.state()
                        .flatMap(state -> model.log.stage.map(stage -> WindowText.get(
                                state == CaptureViewModel.State.IDLE
                                                || (state == CaptureViewModel.State.RUNNING && stage == Stage.RECORDING)
                                        ? "capture.stop"
                                        : "sheet.cancel"))));
        Label stage = new Label();
        stage.textProperty().bind(model.log.stage.map(WindowText::of));
        ProgressBar progress = new ProgressBar();
        progress.progressProperty().bind(busy.flatMap(running -> model.log.progress.map(share -> running ? share : 0)));
        HBox doing = Widgets.row(8, stage, progress);
        Widgets.showIf(doing, busy);
        return Widgets.titleBar("mainpage.capture", doing, rehearse, start, stop);
    }

    private Node notices() {
        return NotesView.notices(
                "capture-notices",
                Bindings.createObjectBinding(
                        () -> Stream.concat(
                                        Stream.of(model.fault.get()).filter(text -> !text.isEmpty()),
                                        model.log.warnings.stream())
                                .toList(),
                        model.fault,
                        model.log.warnings));
    }

    private Node devices() {
        ResultTableView<DeviceAndCaptureTables.Row> table = new ResultTableView<>(services, "devices");
        table.fitHeight(1, 8);
        Widgets.showIf(table, table.itemsProperty().map(rows -> !rows.isEmpty()));
        Label notes = Widgets.paragraph("", Styles.TEXT_MUTED, Styles.TEXT_SMALL);
        notes.setId("device-notes");
        Widgets.showIf(notes, notes.textProperty().isNotEmpty());
        Runnable update = () -> {
            Optional<DevicePoller.Reading> reading = model.devices.reading.get();
            ResultTable<DeviceAndCaptureTables.Row> found = DeviceAndCaptureTables.devices(
                    reading.map(DevicePoller.Reading::hosts).orElse(List.of()));
            table.show(found);
            notes.setText(reading.map(known -> known.fault()
                            + found.warnings().stream().map(WindowText::of).collect(Collectors.joining("\n")))
                    .orElse(WindowText.get(model.devices.connected.get() ? "capture.asking" : "capture.notConnected")));
        };
        model.devices.reading.subscribe(reading -> update.run());
        model.devices.connected.subscribe(connected -> update.run());
        Button connect =
                Widgets.button(Feather.REFRESH_CW, "capture.connect", () -> model.devices.connect(model.site()));
        connect.getStyleClass().add("compact");
        return Widgets.card("capture.devices", new VBox(6, table, notes), connect, table.tools());
    }

    private Node preview() {
        TextArea text = Widgets.code("capture-preview", 8);
        text.setPromptText(WindowText.get("capture.noPreview"));
        text.textProperty().bind(model.preview);
        return Widgets.card(
                "capture.preview",
                text,
                Widgets.iconButton(Feather.COPY, "capture.copyPreview", () -> Widgets.copy(text.getText())));
    }

    private Node log() {
        ListView<String> lines = new ListView<>(model.log.lines);
        lines.setId("capture-log");
        lines.getStyleClass().addAll("code", "log");
        lines.setPlaceholder(Widgets.label(WindowText.get("capture.noLog"), Styles.TEXT_MUTED));
        lines.setPrefHeight(120);
        lines.setMinHeight(120);
        model.log.lines.subscribe(() -> lines.scrollTo(model.log.lines.size()));
        return Widgets.card(
                "capture.log",
                lines,
                Widgets.iconButton(
                        Feather.COPY, "capture.copyLog", () -> Widgets.copy(String.join("\n", model.log.lines))));
    }
}
