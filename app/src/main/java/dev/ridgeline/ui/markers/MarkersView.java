package dev.ridgeline.ui.markers;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import dev.ridgeline.store.UserData;
import dev.ridgeline.ui.format.TextFitting;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.widgets.Dialogs;
import dev.ridgeline.ui.widgets.Widgets;
import javafx.animation.PauseTransition;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.TextArea;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The markers as a list; choosing one goes there. */
public final class MarkersView extends ListView<UserData.Marker> {
    public MarkersView(MarkersViewModel model, Dialogs dialogs) {
        super(model.markers);
        setId("markers");
        getStyleClass().addAll(Styles.DENSE, Tweaks.EDGE_TO_EDGE);
        setPlaceholder(Widgets.placeholder(Feather.FLAG, "markers.empty"));
        setCellFactory(list -> new ListCell<>() {
            @Override
            protected void updateItem(UserData.@Nullable Marker marker, boolean empty) {
                super.updateItem(marker, empty);
                setGraphic(marker == null || empty ? null : rowOf(marker, model, dialogs));
            }
        });
    }

    /** The run's notes. They are saved soon after the typing stops. */
    public static TextArea notesOf(MarkersViewModel model, String id) {
        TextArea area = new TextArea();
        area.setId(id);
        area.setWrapText(true);
        area.setPromptText(WindowText.get("report.notes"));
        area.setAccessibleText(area.getPromptText());
        area.textProperty().bindBidirectional(model.notes);
        PauseTransition pause = new PauseTransition(Duration.seconds(1));
        pause.setOnFinished(event -> model.saveNotes(() -> {}));
        area.textProperty().subscribe((before, now) -> pause.playFromStart());
        return area;
    }

    private static Node rowOf(UserData.Marker marker, MarkersViewModel model, Dialogs dialogs) {
        Hyperlink name = Widgets.link(marker.name(), () -> model.reveal(marker));
        name.setPrefWidth(210);
        Label time = Widgets.label(TextFitting.exactly(marker.positionNs()), Styles.TEXT_MUTED);
        time.setPrefWidth(210);
        return Widgets.row(
                4,
                name,
                time,
                Widgets.iconButton(
                        Feather.EDIT_2,
                        "markers.rename",
                        () -> dialogs.askName(
                                WindowText.get("markers.rename"), marker.name(), text -> model.rename(marker, text))),
                Widgets.iconButton(Feather.TRASH_2, "markers.remove", () -> model.remove(marker)));
    }
}
