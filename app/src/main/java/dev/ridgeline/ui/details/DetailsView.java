package dev.ridgeline.ui.details;

import dev.ridgeline.ui.support.Messages;
import java.util.List;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Insets;
import javafx.geometry.VPos;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** Shows the selection's facts on the left and its arguments on the right. */
public final class DetailsView extends ScrollPane {
    private static final int MAX_VALUE_CHARS = 20_000;

    public DetailsView(ObservableValue<Details> details) {
        setId("details");
        setFitToWidth(true);
        show(details.getValue());
        details.addListener((observed, before, now) -> show(now));
    }

    private void show(Details details) {
        Label title = new Label(details.equals(Details.NONE) ? Messages.get("details.empty") : details.title());
        title.getStyleClass().add(details.equals(Details.NONE) ? "text-muted" : "text-bold");
        VBox content = new VBox(6, title, new HBox(40, grid(details.facts(), false), grid(details.arguments(), true)));
        content.setPadding(new Insets(10, 14, 10, 14));
        setContent(content);
        setVvalue(0);
    }

    private static GridPane grid(List<Details.Entry> entries, boolean wraps) {
        GridPane grid = new GridPane(14, 2);
        grid.setMinWidth(wraps ? 0 : Region.USE_PREF_SIZE);
        for (Details.Entry entry : entries) {
            Label name = new Label(entry.name());
            name.getStyleClass().add("text-muted");
            name.setMinWidth(Region.USE_PREF_SIZE);
            GridPane.setValignment(name, VPos.TOP);
            Label value = new Label(
                    entry.value().length() > MAX_VALUE_CHARS
                            ? entry.value().substring(0, MAX_VALUE_CHARS) + "…"
                            : entry.value());
            value.setWrapText(wraps);
            value.setMinHeight(Region.USE_PREF_SIZE);
            grid.addRow(grid.getRowCount(), name, value);
        }
        return grid;
    }
}
