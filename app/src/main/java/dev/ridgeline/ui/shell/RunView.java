package dev.ridgeline.ui.shell;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.ui.compare.CompareView;
import dev.ridgeline.ui.fusion.FusionView;
import dev.ridgeline.ui.gradients.GradientsView;
import dev.ridgeline.ui.kernels.KernelsView;
import dev.ridgeline.ui.kernels.KernelsViewModel;
import dev.ridgeline.ui.overview.OverviewView;
import dev.ridgeline.ui.ranks.RanksView;
import dev.ridgeline.ui.roles.RolesView;
import dev.ridgeline.ui.search.SearchBar;
import dev.ridgeline.ui.support.Desk;
import dev.ridgeline.ui.support.Messages;
import dev.ridgeline.ui.support.Preferences;
import dev.ridgeline.ui.support.Screenshots;
import dev.ridgeline.ui.support.Widgets;
import dev.ridgeline.ui.timeline.TimelineView;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javafx.application.Platform;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.SplitPane;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.image.Image;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import org.kordamp.ikonli.feather.Feather;

/** The open run: its views, their tabs and the search. */
final class RunView extends BorderPane {
    private static final double PANEL_HEIGHT = 230;
    private static final double ROOM_FOR_ICONS = 1180;

    private final ShellViewModel shell;
    private final OpenRun open;
    private final Desk desk;
    private final TimelineView timeline;
    private final BottomPanel panel;
    private final SplitPane split;
    private final SearchBar search;
    private final StackPane pages = new StackPane();
    private final Map<View, Node> made = new EnumMap<>(View.class);
    private final ToggleGroup tabs = new ToggleGroup();

    RunView(ShellViewModel shell, OpenRun open, Desk desk) {
        this.shell = shell;
        this.open = open;
        this.desk = desk;
        timeline = new TimelineView(
                open.timeline,
                open.markers.markers(),
                desk.sheets(),
                List.of(
                        Widgets.iconButton(Feather.FLAG, "timeline.marker", this::addMarker),
                        Widgets.iconButton(Feather.IMAGE, "menu.picture", this::savePicture),
                        Widgets.iconButton(Feather.SHARE, "menu.export", this::export),
                        Widgets.iconButton(Feather.HELP_CIRCLE, "menu.keys", () -> KeyHelp.show(desk.sheets()))));
        panel = new BottomPanel(open, desk);
        split = new SplitPane(timeline);
        split.setOrientation(Orientation.VERTICAL);
        SplitPane.setResizableWithParent(panel, false);
        split.heightProperty().addListener((observed, before, now) -> {
            if (before.doubleValue() == 0) { // A divider cannot be placed during the first layout.
                Platform.runLater(this::showPanel);
            }
        });
        search = new SearchBar(open.search, this::stepSearch, this::takeFocus);
        open.search
                .text()
                .addListener((observed, before, now) ->
                        shell.view().set(now.isEmpty() ? shell.view().get() : View.TIMELINE));
        HBox bar = Widgets.row(0, Arrays.stream(View.values()).map(this::tabOf).toArray(Node[]::new));
        bar.getChildren().addAll(Widgets.spacer(), search);
        bar.setId("view-bar");
        pages.setMinSize(0, 0);
        setTop(bar);
        setCenter(pages);
    }

    /** A view is made when it is first shown. The timeline is always laid out, so that it can be sent to a place at once. */
    void show(View view) {
        made.computeIfAbsent(View.TIMELINE, this::make);
        made.computeIfAbsent(view, this::make);
        made.forEach((each, node) -> node.setVisible(each == view));
        tabs.selectToggle(tabs.getToggles().get(view.ordinal()));
        if (!search.isFocusWithin()) {
            takeFocus();
        }
    }

    /** Returns whether the key was used. */
    boolean handle(KeyEvent event) {
        boolean plain = !event.isShortcutDown() && !event.isAltDown();
        if (shell.view().get() != View.TIMELINE) {
            return false;
        } else if (plain && event.getCode() == KeyCode.K) {
            addMarker();
        } else if (plain && event.getCode() == KeyCode.Q) {
            togglePanel();
        } else if (plain && event.getCode() == KeyCode.F3) {
            stepSearch(event.isShiftDown() ? -1 : 1);
        } else {
            return timeline.handle(event);
        }
        return true;
    }

    void focusSearch() {
        search.takeFocus();
    }

    void togglePanel() {
        shell.preferences.put(Preferences.Key.PANEL, !split.getItems().contains(panel));
        showPanel();
        takeFocus();
    }

    void export() {
        ExportSheet.show(open, desk);
    }

    /** A page that scrolls is saved whole. */
    void savePicture() {
        View view = shell.view().get();
        Node page = requireNonNull(made.get(view));
        Image image = Screenshots.of(view == View.TIMELINE ? timeline : requireNonNullElse(page.lookup(".page"), page));
        desk.save(
                open.session.run().name() + "-" + view.name().toLowerCase(Locale.ROOT) + ".png",
                file -> Screenshots.save(image, file));
    }

    private void takeFocus() {
        if (shell.view().get() == View.TIMELINE) {
            timeline.takeFocus();
        } else {
            pages.requestFocus();
        }
    }

    private void addMarker() {
        open.markers.add(timeline.timeOfInterestNs());
        panel.showMarkers();
    }

    private void showKernels(KernelsViewModel.Filter filter) {
        open.kernels.filter().set(filter);
        shell.view().set(View.KERNELS);
    }

    private void stepSearch(int direction) {
        open.search.step(direction, open.timeline.camera().view().startNs());
    }

    private void showPanel() {
        split.getItems().remove(panel);
        if (Boolean.parseBoolean(shell.preferences.get(Preferences.Key.PANEL))) {
            split.getItems().add(panel);
            split.setDividerPositions(Math.max(0.7, 1 - PANEL_HEIGHT / split.getHeight()));
        }
    }

    private Node make(View view) {
        Node node = switch (view) {
            case OVERVIEW -> new OverviewView(open.session, open.summary, desk);
            case TIMELINE -> split;
            case GRADIENTS -> new GradientsView(open.session, open.summary, desk);
            case FUSION -> new FusionView(open.session, desk);
            case ROLES -> new RolesView(open.session, desk, this::showKernels, shell::useRoleMap);
            case RANKS -> new RanksView(open.session, desk);
            case KERNELS ->
                new KernelsView(
                        open.kernels,
                        desk,
                        operator -> shell.showOperatorTests(open.session.run().name(), operator));
            case COMPARE ->
                new CompareView(open.session, shell.runs(), shell.preferences.get(Preferences.Key.EARLIER), desk);
        };
        pages.getChildren().add(node);
        return node;
    }

    private Node tabOf(View view) {
        ToggleButton tab = new ToggleButton(Messages.of(view), view.icon());
        tab.setId("view-" + view.name().toLowerCase(Locale.ROOT));
        tab.getStyleClass().setAll("view-tab");
        tab.setMinWidth(Region.USE_PREF_SIZE);
        tab.contentDisplayProperty()
                .bind(widthProperty()
                        .map(width ->
                                width.doubleValue() < ROOM_FOR_ICONS ? ContentDisplay.TEXT_ONLY : ContentDisplay.LEFT));
        tab.setToggleGroup(tabs);
        tab.setFocusTraversable(false);
        tab.setOnAction(event -> {
            shell.view().set(view);
            show(view);
        });
        return tab;
    }
}
