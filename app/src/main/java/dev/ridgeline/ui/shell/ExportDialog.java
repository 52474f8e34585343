package dev.ridgeline.ui.shell;

import atlantafx.base.theme.Styles;
import dev.ridgeline.export.trace.TraceExport;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.text.Units;
import dev.ridgeline.ui.async.CancellableTask;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.run.RankRow;
import dev.ridgeline.ui.run.SelectedRange;
import dev.ridgeline.ui.run.TrackKeys;
import dev.ridgeline.ui.widgets.Widgets;
import dev.ridgeline.ui.widgets.WindowServices;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javafx.beans.binding.Bindings;
import javafx.collections.FXCollections;
import javafx.scene.control.Label;
import javafx.scene.control.RadioButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.VBox;
import org.controlsfx.control.CheckListView;

/** Asks which ranks and which form, and writes the selected range, or else what is in view. */
final class ExportDialog {
    private ExportDialog() {}

    static void show(RunViewModels open, WindowServices services) {
        StoredRun run = open.session.run;
        Optional<SelectedRange> range = open.session.range.get();
        TimeSpan span = range.map(SelectedRange::span).orElse(open.timeline.camera.span());
        Set<String> touched = range.stream()
                .flatMap(selected -> selected.tracks().stream())
                .map(TrackKeys::rank)
                .collect(Collectors.toSet());
        List<RankRow> ranks = open.session.ranks;
        CheckListView<String> chosen = new CheckListView<>(FXCollections.observableArrayList(
                ranks.stream().map(RankRow::title).toList()));
        chosen.getStyleClass().add(Styles.DENSE);
        chosen.setPrefSize(380, 6 + 28 * Math.min(7, ranks.size()));
        chosen.getCheckModel()
                .checkIndices(IntStream.range(0, ranks.size())
                        .filter(rank -> touched.isEmpty()
                                ? rank < 8
                                : touched.contains(ranks.get(rank).key()))
                        .toArray());
        ToggleGroup formats = new ToggleGroup();
        VBox content = new VBox(
                8,
                new Label(WindowText.get(
                        range.isPresent() ? "export.range" : "export.view",
                        Units.duration(span.startNs()),
                        Units.duration(span.endNs()))),
                chosen,
                Widgets.row(
                        14,
                        Widgets.link(WindowText.get("export.all"), chosen.getCheckModel()::checkAll),
                        Widgets.link(WindowText.get("export.none"), chosen.getCheckModel()::clearChecks)));
        for (TraceExport.Format format : TraceExport.Format.values()) {
            RadioButton choice = new RadioButton(WindowText.of(format));
            choice.setUserData(format);
            choice.setToggleGroup(formats);
            choice.setSelected(format == TraceExport.Format.JSON);
            content.getChildren().add(choice);
        }
        services.dialogs()
                .ask(WindowText.get("menu.export"), content, "export.go", () -> {
                    TraceExport window = new TraceExport(
                            run,
                            chosen.getCheckModel().getCheckedIndices().stream()
                                    .sorted()
                                    .flatMap(rank -> ranks.get(rank).members().stream())
                                    .toList(),
                            span);
                    write(
                            window,
                            (TraceExport.Format) formats.getSelectedToggle().getUserData(),
                            services);
                })
                .disableProperty()
                .bind(Bindings.isEmpty(chosen.getCheckModel().getCheckedIndices()));
    }

    private static void write(TraceExport window, TraceExport.Format format, WindowServices services) {
        services.files()
                .toSave(window.run().name() + "." + format.name().toLowerCase(Locale.ROOT))
                .ifPresent(file -> {
                    CancellableTask task = new CancellableTask(WindowText.get("export.running", file.getFileName()));
                    services.background()
                            .run(
                                    task,
                                    () -> window.writeTo(file, format, task),
                                    slices -> services.status().accept(WindowText.get("export.done", slices, file)));
                });
    }
}
