package dev.ridgeline.ui.details;

import dev.ridgeline.timeline.RangeTotals;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.widgets.ResultTableView;
import dev.ridgeline.ui.widgets.Widgets;
import dev.ridgeline.ui.widgets.WindowServices;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;

/** A range's slices by name. */
public final class TotalsView extends BorderPane {
    public TotalsView(TotalsViewModel model, WindowServices services) {
        ResultTableView<RangeTotals.Name> table = new ResultTableView<>(services, "selection");
        table.setPlaceholder(Widgets.placeholder(Feather.COLUMNS, "totals.empty"));
        table.setOnActivated(model::showLongest);
        model.table().subscribe(table::show);
        Label summary = new Label();
        summary.setId("selection-summary");
        summary.textProperty().bind(model.summary());
        summary.setTooltip(new Tooltip(WindowText.get("totals.explanation")));
        HBox head = Widgets.row(8, summary, Widgets.spacer(), table.tools());
        head.getStyleClass().add("panel-head");
        Widgets.showIf(head, model.summary().map(text -> !text.isEmpty()));
        setTop(head);
        setCenter(table);
    }
}
