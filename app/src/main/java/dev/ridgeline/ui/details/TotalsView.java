package dev.ridgeline.ui.details;

import dev.ridgeline.timeline.RangeTotals;
import dev.ridgeline.ui.support.Desk;
import dev.ridgeline.ui.support.Messages;
import dev.ridgeline.ui.support.ResultTableView;
import dev.ridgeline.ui.support.Widgets;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;

/** A range's slices by name. */
public final class TotalsView extends BorderPane {
    public TotalsView(TotalsViewModel model, Desk desk) {
        ResultTableView<RangeTotals.Name> table = new ResultTableView<>(desk, "selection");
        table.setPlaceholder(Widgets.placeholder(Feather.COLUMNS, Messages.get("totals.empty")));
        table.setOnActivated(model::showLongest);
        Widgets.follow(model.table(), table::show);
        Label summary = new Label();
        summary.setId("selection-summary");
        summary.textProperty().bind(model.summary());
        summary.setTooltip(new Tooltip(Messages.get("totals.explanation")));
        HBox head = Widgets.row(8, summary, Widgets.spacer(), table.tools());
        head.getStyleClass().add("panel-head");
        Widgets.showIf(head, model.summary().map(text -> !text.isEmpty()));
        setTop(head);
        setCenter(table);
    }
}
