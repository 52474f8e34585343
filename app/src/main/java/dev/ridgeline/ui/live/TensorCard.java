package dev.ridgeline.ui.live;

import atlantafx.base.theme.Styles;
import dev.ridgeline.bridge.LiveTables;
import dev.ridgeline.capture.debug.graph.Tensor;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.widgets.ResultTableView;
import dev.ridgeline.ui.widgets.Widgets;
import dev.ridgeline.ui.widgets.WindowServices;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** The statistics and the values of the chosen node's output. */
final class TensorCard {
    private TensorCard() {}

    static Node of(LiveViewModel model, WindowServices services) {
        ResultTableView<Tensor.Figures> figures = new ResultTableView<>(services, "live-figures");
        figures.fitHeight(1, 1);
        ResultTableView<Integer> values = new ResultTableView<>(services, "live-values");
        values.fitHeight(4, 4);
        Stream.of(figures, values)
                .forEach(table -> Widgets.showIf(table, table.itemsProperty().map(rows -> !rows.isEmpty())));
        Label about = Widgets.paragraph("", Styles.TEXT_SMALL);
        about.setId("live-tensor");
        model.viewed.subscribe(now -> {
            Tensor tensor = now.map(LiveViewModel.Viewed::tensor).orElse(Tensor.MISSING);
            figures.show(LiveTables.figures(tensor));
            values.show(LiveTables.values(tensor));
            about.setText(now.map(viewed -> WindowText.get(
                                    "live.viewed",
                                    viewed.target().node().name(),
                                    viewed.target().slot(),
                                    viewed.steps() - (viewed.target().previous() ? 1 : 0),
                                    tensor.type() + " " + WindowText.of(tensor.remark()))
                            .strip())
                    .orElse(WindowText.get("live.noTensor")));
        });
        HBox choices = Widgets.row(8);
        model.target.subscribe(now -> now.ifPresentOrElse(
                target -> choices.getChildren().setAll(choicesOf(model, target)), choices.getChildren()::clear));
        return Widgets.card("live.tensor", new VBox(6, about, figures, values), choices, values.tools());
    }

    /** A parameter has a previous value, and an operator may have several outputs. */
    private static List<Node> choicesOf(LiveViewModel model, LiveViewModel.TensorRef target) {
        if (target.node().isParameter()) {
            CheckBox previous = new CheckBox(WindowText.get("live.previous"));
            previous.setId("live-previous");
            previous.setSelected(target.previous());
            previous.setOnAction(event -> model.target.set(
                    Optional.of(new LiveViewModel.TensorRef(target.node(), 0, previous.isSelected()))));
            return List.of(previous);
        }
        ComboBox<Integer> slot = Widgets.choice(
                "live-slot",
                IntStream.range(0, target.node().outputs().size()).boxed().toList(),
                each -> WindowText.get("live.slot", each));
        slot.setValue(target.slot());
        slot.setOnAction(event ->
                model.target.set(Optional.of(new LiveViewModel.TensorRef(target.node(), slot.getValue(), false))));
        return slot.getItems().size() > 1 ? List.of(slot) : List.of();
    }
}
