package dev.ridgeline.ui.imports;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import dev.ridgeline.ui.support.Messages;
import dev.ridgeline.ui.support.Sheets;
import dev.ridgeline.ui.support.Widgets;
import javafx.beans.binding.Bindings;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** Each source that is being imported, with its progress, and each that failed, with the reason. */
public final class ImportsView extends ListView<Imports.Entry> {
    public ImportsView(Imports imports, Sheets sheets) {
        super(imports.entries());
        setId("imports");
        getStyleClass().add(Tweaks.EDGE_TO_EDGE);
        setFixedCellSize(50);
        prefHeightProperty()
                .bind(Bindings.min(5, Bindings.size(getItems())).multiply(50).add(4));
        setMinHeight(Region.USE_PREF_SIZE);
        Widgets.showIf(this, Bindings.isNotEmpty(getItems()));
        setCellFactory(list -> new ListCell<>() {
            @Override
            protected void updateItem(Imports.@Nullable Entry entry, boolean empty) {
                super.updateItem(entry, empty);
                // So that a long name is cut instead of making the list scroll sideways.
                setPrefWidth(0);
                setGraphic(entry == null || empty ? null : rowOf(entry, imports, sheets));
            }
        });
    }

    private static Node rowOf(Imports.Entry entry, Imports imports, Sheets sheets) {
        String name = String.valueOf(entry.path().getFileName());
        Label title = Widgets.label(name, Styles.TEXT_SMALL);
        title.setTextOverrun(OverrunStyle.CENTER_ELLIPSIS);
        VBox lines = new VBox(3, title);
        lines.setAlignment(Pos.CENTER_LEFT);
        HBox.setHgrow(lines, Priority.ALWAYS);
        String fault = entry.fault().getValue();
        if (fault.isEmpty()) {
            ProgressBar bar = new ProgressBar();
            bar.getStyleClass().add(Styles.SMALL);
            bar.setMaxWidth(Double.MAX_VALUE);
            bar.progressProperty().bind(entry.done());
            lines.getChildren().add(bar);
            return lines;
        }
        Hyperlink why = Widgets.link(Messages.get("imports.failed"), () -> sheets.tell(name, Widgets.copyable(fault)));
        why.getStyleClass().add("fault");
        lines.getChildren().add(why);
        return Widgets.row(
                2,
                lines,
                Widgets.iconButton(
                        Feather.X, "imports.dismiss", () -> imports.entries().remove(entry)));
    }
}
