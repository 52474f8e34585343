package dev.ridgeline.ui.shell;

import dev.ridgeline.model.Units;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.ui.support.Messages;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The workspace's runs; choosing one opens it. */
final class RunListView extends ListView<StoredRun> {
    RunListView(ShellViewModel model) {
        super(model.runs());
        setId("runs");
        getStyleClass().add("edge-to-edge");
        Label empty = new Label(Messages.get("runs.empty"));
        empty.setWrapText(true);
        empty.setPadding(new Insets(12));
        setPlaceholder(empty);
        setCellFactory(list -> new RunCell());
        model.current().addListener((observed, before, now) -> now.ifPresent(getSelectionModel()::select));
        getSelectionModel().selectedItemProperty().addListener((observed, before, now) -> {
            if (now != null) {
                model.open(now);
            }
        });
    }

    private static final class RunCell extends ListCell<StoredRun> {
        RunCell() {
            // So that a long name is cut instead of making the list scroll sideways.
            setPrefWidth(0);
        }

        @Override
        protected void updateItem(@Nullable StoredRun run, boolean empty) {
            super.updateItem(run, empty);
            if (run == null || empty) {
                setGraphic(null);
                return;
            }
            Label ranks = new Label(
                    run.ranks().isEmpty()
                            ? Messages.get("runs.noRanks")
                            : Messages.get("runs.ranks", Units.ranges(run.ranks())));
            ranks.getStyleClass().addAll("text-muted", "text-small");
            VBox lines = new VBox(new Label(run.name()), ranks);
            lines.setAlignment(Pos.CENTER_LEFT);
            setGraphic(lines);
        }
    }
}
