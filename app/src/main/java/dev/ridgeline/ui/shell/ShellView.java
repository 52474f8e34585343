package dev.ridgeline.ui.shell;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.ui.details.DetailsView;
import dev.ridgeline.ui.support.Messages;
import dev.ridgeline.ui.timeline.TimelineView;
import javafx.application.Platform;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.SplitPane;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.controlsfx.control.StatusBar;

/** The whole window. */
public final class ShellView extends BorderPane {
    public ShellView(ShellViewModel model) {
        getStylesheets()
                .add(requireNonNull(ShellView.class.getResource("/dev/ridgeline/ui/ridgeline.css"))
                        .toExternalForm());
        Label heading = new Label(Messages.get("runs.title"));
        heading.getStyleClass().add("pane-title");
        BorderPane runs = new BorderPane(new RunListView(model), heading, null, null, null);
        Label verdict = new Label();
        verdict.setId("verdict");
        verdict.textProperty().bind(model.verdict());
        verdict.setWrapText(true);
        verdict.setMaxWidth(Double.MAX_VALUE);
        verdict.setMinHeight(Region.USE_PREF_SIZE);
        TimelineView timeline = new TimelineView(model.timeline());
        VBox.setVgrow(timeline, Priority.ALWAYS);
        DetailsView details = new DetailsView(model.timeline().details());
        setCenter(split(
                Orientation.HORIZONTAL,
                0.13,
                runs,
                runs,
                split(Orientation.VERTICAL, 0.84, details, new VBox(verdict, timeline), details)));
        StatusBar status = new StatusBar();
        status.textProperty().bind(model.status());
        setBottom(status);
        Platform.runLater(timeline::requestFocus);
    }

    private static SplitPane split(Orientation orientation, double position, Node keepsItsSize, Node... parts) {
        SplitPane split = new SplitPane(parts);
        split.setOrientation(orientation);
        split.setDividerPositions(position);
        SplitPane.setResizableWithParent(keepsItsSize, false);
        return split;
    }
}
