package dev.ridgeline.ui.shell;

import atlantafx.base.theme.Styles;
import dev.ridgeline.export.TraceWindow;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.model.Units;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.ui.run.Range;
import dev.ridgeline.ui.run.Rank;
import dev.ridgeline.ui.run.TrackKeys;
import dev.ridgeline.ui.support.Desk;
import dev.ridgeline.ui.support.Messages;
import dev.ridgeline.ui.support.Task;
import dev.ridgeline.ui.support.Widgets;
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
final class ExportSheet {
    private ExportSheet() {}

    static void show(OpenRun open, Desk desk) {
        StoredRun run = open.session.run();
        Optional<Range> range = open.session.range().get();
        TimeSpan span = range.map(Range::span).orElse(open.timeline.camera().span());
        Set<String> touched = range.stream()
                .flatMap(selected -> selected.tracks().stream())
                .map(TrackKeys::rank)
                .collect(Collectors.toSet());
        List<Rank> ranks = open.session.ranks();
        CheckListView<String> chosen = new CheckListView<>(FXCollections.observableArrayList(
                ranks.stream().map(Rank::title).toList()));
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
                new Label(Messages.get(
                        range.isPresent() ? "export.range" : "export.view",
                        Units.duration(span.startNs()),
                        Units.duration(span.endNs()))),
                chosen,
                Widgets.row(
                        14,
                        Widgets.link(Messages.get("export.all"), chosen.getCheckModel()::checkAll),
                        Widgets.link(Messages.get("export.none"), chosen.getCheckModel()::clearChecks)));
        for (TraceWindow.Format format : TraceWindow.Format.values()) {
            RadioButton choice = new RadioButton(Messages.of(format));
            choice.setUserData(format);
            choice.setToggleGroup(formats);
            choice.setSelected(format == TraceWindow.Format.JSON);
            content.getChildren().add(choice);
        }
        desk.sheets()
                .ask(Messages.get("menu.export"), content, "export.go", () -> {
                    TraceWindow window = new TraceWindow(
                            run,
                            chosen.getCheckModel().getCheckedIndices().stream()
                                    .sorted()
                                    .flatMap(rank -> ranks.get(rank).members().stream())
                                    .toList(),
                            span);
                    write(
                            window,
                            (TraceWindow.Format) formats.getSelectedToggle().getUserData(),
                            desk);
                })
                .disableProperty()
                .bind(Bindings.isEmpty(chosen.getCheckModel().getCheckedIndices()));
    }

    private static void write(TraceWindow window, TraceWindow.Format format, Desk desk) {
        desk.files()
                .toSave(window.run().name() + "." + format.name().toLowerCase(Locale.ROOT))
                .ifPresent(file -> {
                    Task task = new Task(Messages.get("export.running", file.getFileName()));
                    desk.background()
                            .run(
                                    task,
                                    () -> window.writeTo(file, format, task),
                                    slices -> desk.status().accept(Messages.get("export.done", slices, file)));
                });
    }
}
