package dev.ridgeline.ui.timeline;

import atlantafx.base.controls.CustomTextField;
import dev.ridgeline.model.CollectiveKind;
import dev.ridgeline.store.UserData.Marker;
import dev.ridgeline.text.Message;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.theme.Palette;
import dev.ridgeline.ui.tracks.RankTrack;
import dev.ridgeline.ui.tracks.Track;
import dev.ridgeline.ui.widgets.Dialogs;
import dev.ridgeline.ui.widgets.Widgets;
import java.util.List;
import java.util.stream.Stream;
import javafx.collections.ObservableList;
import javafx.geometry.Insets;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ScrollBar;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The lanes, with their tools and the whole-run strip above and the legend below. */
public final class TimelineView extends VBox {
    private static final double BAR_WIDTH = 12;
    private static final double BUTTON_ZOOM = 2;

    private final TimelineViewModel model;
    private final LanesPane lanes;
    private final MouseHandler gestures;

    /** @param tools further buttons for its tool bar */
    public TimelineView(
            TimelineViewModel model, ObservableList<Marker> markers, Dialogs dialogs, Node search, List<Node> tools) {
        this.model = model;
        this.lanes = new LanesPane(model, markers);
        this.gestures = new MouseHandler(model, lanes);
        RunMinimap strip = new RunMinimap(model);
        HBox.setHgrow(strip, Priority.ALWAYS);
        HBox.setMargin(strip, new Insets(0, BAR_WIDTH, 0, 0));
        Node nothing = Widgets.placeholder(Feather.FILTER, "timeline.nothing");
        nothing.setMouseTransparent(true);
        Widgets.showIf(
                nothing,
                model.tracks
                        .layout()
                        .map(layout -> layout.all().stream()
                                .filter(placed -> !placed.pinned())
                                .allMatch(placed -> placed.expanded()
                                        && placed.track() instanceof RankTrack rank
                                        && rank.isLoaded())));
        StackPane middle = new StackPane(lanes, nothing);
        middle.setMinSize(0, 0);
        HBox.setHgrow(middle, Priority.ALWAYS);
        HBox body = new HBox(middle, scrollBar());
        body.setMinHeight(0);
        VBox.setVgrow(body, Priority.ALWAYS);
        getChildren().addAll(toolBar(dialogs, search, tools), Widgets.row(0, filter(), strip), body, legend());
        setMinHeight(160);
    }

    public void takeFocus() {
        lanes.requestFocus();
    }

    /** Returns whether the key was the timeline's. */
    public boolean handle(KeyEvent event) {
        return KeyHandler.handle(event, model, gestures.anchor());
    }

    /** Where a new marker goes: under the pointer, or else at the selection, or else in the middle. */
    public long timeOfInterestNs() {
        return model.session
                .focus()
                .getValue()
                .filter(focus -> !gestures.isOverLanes())
                .map(focus -> focus.position().span().startNs())
                .orElse(model.camera.view().timeAt(gestures.anchor()));
    }

    private Node toolBar(Dialogs dialogs, Node search, List<Node> tools) {
        VisibleTimeRange camera = model.camera;
        HBox bar = Widgets.row(
                2,
                TrackMenus.layouts(model.tracks.layouts, dialogs),
                TrackMenus.hidden(model.tracks.layouts),
                Widgets.spacer(),
                search,
                Widgets.spacer(),
                Widgets.iconButton(Feather.GIT_COMMIT, "timeline.path", model.path::toggle),
                Widgets.iconButton(
                        Feather.ZOOM_IN, "timeline.zoomIn", () -> camera.zoom(BUTTON_ZOOM, gestures.anchor())),
                Widgets.iconButton(
                        Feather.ZOOM_OUT, "timeline.zoomOut", () -> camera.zoom(1 / BUTTON_ZOOM, gestures.anchor())),
                Widgets.iconButton(Feather.MAXIMIZE, "timeline.whole", camera::showAll));
        bar.getChildren().addAll(tools);
        bar.getStyleClass().add("tools");
        return bar;
    }

    private static Node legend() {
        HBox legend = Widgets.row(
                12,
                Widgets.swatch(Palette.COMPUTE, "legend.compute"),
                Widgets.swatch(Palette.HIDDEN, "legend.hidden"),
                Widgets.swatch(Palette.EXPOSED, "legend.exposed"),
                Widgets.swatch(Palette.WAITING, "legend.delay"),
                Widgets.spacer());
        Stream.of(
                        CollectiveKind.ALL_REDUCE,
                        CollectiveKind.REDUCE_SCATTER,
                        CollectiveKind.ALL_GATHER,
                        CollectiveKind.ALL_TO_ALL,
                        CollectiveKind.SEND_RECEIVE)
                .forEach(kind -> legend.getChildren()
                        .add(Widgets.namedSwatch(Palette.of(kind), WindowText.of(Message.word(kind)))));
        legend.getChildren().add(Widgets.swatch(Palette.OTHER_COLLECTIVE, "legend.otherCollective"));
        legend.setId("timeline-legend");
        legend.setMinWidth(0);
        return legend;
    }

    private Node filter() {
        CustomTextField field = new CustomTextField();
        field.setId("lane-filter");
        field.setLeft(new FontIcon(Feather.FILTER));
        field.setPromptText(WindowText.get("timeline.filter"));
        field.getStyleClass().add("compact");
        field.textProperty().bindBidirectional(model.tracks.filter);
        field.setOnAction(event -> takeFocus());
        Button clear = Widgets.iconButton(Feather.X, "timeline.clearFilter", field::clear);
        clear.visibleProperty().bind(field.textProperty().isNotEmpty());
        field.setRight(clear);
        StackPane corner = new StackPane(field);
        corner.setPadding(new Insets(0, 8, 0, 8));
        corner.setMinWidth(TrackNames.WIDTH);
        corner.setPrefWidth(TrackNames.WIDTH);
        return corner;
    }

    private ScrollBar scrollBar() {
        ScrollBar bar = new ScrollBar();
        bar.setOrientation(Orientation.VERTICAL);
        bar.setMinWidth(BAR_WIDTH);
        bar.setPrefWidth(BAR_WIDTH);
        bar.setUnitIncrement(Track.ROW_HEIGHT);
        bar.blockIncrementProperty().bind(lanes.heightProperty());
        bar.maxProperty().bind(model.tracks.scrollLimit);
        bar.visibleAmountProperty()
                .bind(lanes.heightProperty()
                        .multiply(bar.maxProperty())
                        .divide(bar.maxProperty().add(lanes.heightProperty()).add(1)));
        bar.visibleProperty().bind(model.tracks.scrollLimit.greaterThan(0));
        bar.valueProperty().bindBidirectional(model.tracks.scrollY);
        return bar;
    }
}
