package dev.ridgeline.ui.imports;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.widgets.Dialogs;
import dev.ridgeline.ui.widgets.Widgets;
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
public final class ImportsView extends ListView<ImportQueue.Entry> {
    public ImportsView(ImportQueue imports, Dialogs dialogs) {
        super(imports.entries);
        setId("imports");
        getStyleClass().add(Tweaks.EDGE_TO_EDGE);
        setFixedCellSize(50);
        prefHeightProperty()
                .bind(Bindings.min(5, Bindings.size(getItems())).multiply(50).add(4));
        setMinHeight(Region.USE_PREF_SIZE);
        Widgets.showIf(this, Bindings.isNotEmpty(getItems()));
        setCellFactory(list -> new ListCell<>() {
            @Override
            protected void updateItem(ImportQueue.@Nullable Entry entry, boolean empty) {
                super.updateItem(entry, empty);
                // So that a long name is cut instead of making the list scroll sideways.
                setPrefWidth(0);
                setGraphic(entry == null || empty ? null : rowOf(entry, imports, dialogs));
            }
        });
    }

    private static Node rowOf(ImportQueue.Entry entry, ImportQueue imports, Dialogs dialogs) {
        String name = String.valueOf(entry.path.getFileName());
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
            bar.progressProperty().bind(entry.done);
            lines.getChildren().add(bar);
            return lines;
        }
        Hyperlink why =
                Widgets.link(WindowText.get("imports.failed"), () -> dialogs.showInfo(name, Widgets.copyable(fault)));
        why.getStyleClass().add("fault");
        lines.getChildren().add(why);
        return Widgets.row(
                2, lines, Widgets.iconButton(Feather.X, "imports.dismiss", () -> imports.entries.remove(entry)));
    }
}
