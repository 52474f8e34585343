package dev.ridgeline.ui.shell;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.ui.communication.CommunicationView;
import dev.ridgeline.ui.compare.CompareView;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.fusion.FusionView;
import dev.ridgeline.ui.gradients.GradientsView;
import dev.ridgeline.ui.idle.IdleView;
import dev.ridgeline.ui.kernels.KernelsView;
import dev.ridgeline.ui.kernels.KernelsViewModel;
import dev.ridgeline.ui.memory.MemoryView;
import dev.ridgeline.ui.overview.OverviewView;
import dev.ridgeline.ui.query.QueryView;
import dev.ridgeline.ui.ranks.RanksView;
import dev.ridgeline.ui.roles.RolesView;
import dev.ridgeline.ui.run.SelectedItem;
import dev.ridgeline.ui.search.SearchBar;
import dev.ridgeline.ui.timeline.TimelineView;
import dev.ridgeline.ui.whatif.WhatIfView;
import dev.ridgeline.ui.widgets.Screenshots;
import dev.ridgeline.ui.widgets.Widgets;
import dev.ridgeline.ui.widgets.WindowServices;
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
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import org.kordamp.ikonli.feather.Feather;

/** The open run: its views, their tabs and the search. */
final class RunView extends BorderPane {
    private static final double PANEL_HEIGHT = 230;
    private static final double ROOM_FOR_ICONS = 1420;

    private final ShellViewModel shell;
    private final RunViewModels open;
    private final WindowServices services;
    private final TimelineView timeline;
    private final BottomPanel panel;
    private final SplitPane split;
    private final SearchBar search;
    private final StackPane pages = new StackPane();
    private final Map<RunViewKind, Node> made = new EnumMap<>(RunViewKind.class);
    private final ToggleGroup tabs = new ToggleGroup();

    RunView(ShellViewModel shell, RunViewModels open, WindowServices services) {
        this.shell = shell;
        this.open = open;
        this.services = services;
        timeline = new TimelineView(
                open.timeline,
                open.markers.markers,
                services.dialogs(),
                List.of(
                        whatIfButton(),
                        Widgets.iconButton(Feather.FLAG, "timeline.marker", this::addMarker),
                        Widgets.iconButton(Feather.IMAGE, "menu.picture", this::savePicture),
                        Widgets.iconButton(Feather.SHARE, "menu.export", this::export),
                        Widgets.iconButton(
                                Feather.HELP_CIRCLE, "menu.keys", () -> KeyHelpDialog.show(services.dialogs()))));
        panel = new BottomPanel(open, services);
        split = new SplitPane(timeline);
        split.setOrientation(Orientation.VERTICAL);
        SplitPane.setResizableWithParent(panel, false);
        split.heightProperty().subscribe((before, now) -> {
            if (before.doubleValue() == 0) { // A divider cannot be placed during the first layout.
                Platform.runLater(this::showPanel);
            }
        });
        search = new SearchBar(open.search, this::stepSearch, this::takeFocus);
        open.search.text.subscribe(
                (before, now) -> shell.view.set(now.isEmpty() ? shell.view.get() : RunViewKind.TIMELINE));
        FlowPane tabRows = new FlowPane(
                Arrays.stream(RunViewKind.values()).map(this::tabOf).toArray(Node[]::new));
        HBox.setHgrow(tabRows, Priority.ALWAYS);
        HBox bar = Widgets.row(0, tabRows, search);
        bar.setId("view-bar");
        pages.setMinSize(0, 0);
        setTop(bar);
        setCenter(pages);
    }

    /** A view is made when it is first shown. The timeline is always laid out, so that it can be sent to a place at once. */
    void show(RunViewKind view) {
        made.computeIfAbsent(RunViewKind.TIMELINE, this::make);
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
        if (shell.view.get() != RunViewKind.TIMELINE) {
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
        ExportDialog.show(open, services);
    }

    /** A page that scrolls is saved whole. */
    void savePicture() {
        RunViewKind view = shell.view.get();
        Node page = requireNonNull(made.get(view));
        Image image = Screenshots.of(
                view == RunViewKind.TIMELINE ? timeline : requireNonNullElse(page.lookup(".page"), page));
        services.save(
                open.session.run.name() + "-" + view.name().toLowerCase(Locale.ROOT) + ".png",
                file -> Screenshots.save(image, file));
    }

    private void takeFocus() {
        if (shell.view.get() == RunViewKind.TIMELINE) {
            timeline.takeFocus();
        } else {
            pages.requestFocus();
        }
    }

    private Node whatIfButton() {
        Node button = Widgets.iconButton(Feather.SLIDERS, "timeline.whatIf", () -> {
            open.whatIf.get().scaleSelectedSlice();
            shell.view.set(RunViewKind.WHATIF);
        });
        button.disableProperty()
                .bind(open.session
                        .focus()
                        .map(focus -> focus.map(SelectedItem::slice).isEmpty()));
        return button;
    }

    private void addMarker() {
        open.markers.add(timeline.timeOfInterestNs());
        panel.showMarkers();
    }

    private void showKernels(KernelsViewModel.Filter filter) {
        open.kernels.filter.set(filter);
        shell.view.set(RunViewKind.KERNELS);
    }

    private void showInstances(KernelsViewModel.Chosen row) {
        open.search.showPicked(row.title(), row.instances().slices());
        shell.view.set(RunViewKind.TIMELINE);
    }

    private void stepSearch(int direction) {
        open.search.step(direction, open.timeline.camera.view().startNs());
    }

    private void showPanel() {
        split.getItems().remove(panel);
        if (Boolean.parseBoolean(shell.preferences.get(Preferences.Key.PANEL))) {
            split.getItems().add(panel);
            split.setDividerPositions(Math.max(0.7, 1 - PANEL_HEIGHT / split.getHeight()));
        }
    }

    private Node make(RunViewKind view) {
        Node node = switch (view) {
            case OVERVIEW -> new OverviewView(open.session, open.summary, services);
            case TIMELINE -> split;
            case GRADIENTS -> new GradientsView(open.session, open.summary, services);
            case FUSION -> new FusionView(open.session, services);
            case ROLES -> new RolesView(open.session, services, this::showKernels, shell::useRoleMap);
            case RANKS -> new RanksView(open.session, services);
            case COMMUNICATION -> new CommunicationView(open.session, services);
            case IDLE -> new IdleView(open.session, services);
            case KERNELS ->
                new KernelsView(
                        open.kernels,
                        services,
                        operator -> shell.showOperatorTests(open.session.run.name(), operator),
                        this::showInstances);
            case MEMORY -> new MemoryView(open.session, services);
            case WHATIF -> new WhatIfView(open.whatIf.get(), shell.runs, services);
            case COMPARE ->
                new CompareView(open.session, shell.runs, shell.preferences.get(Preferences.Key.EARLIER), services);
            case QUERY -> new QueryView(open.session, shell.runs, services);
        };
        pages.getChildren().add(node);
        return node;
    }

    private Node tabOf(RunViewKind view) {
        ToggleButton tab = new ToggleButton(WindowText.of(view), view.icon());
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
            shell.view.set(view);
            show(view);
        });
        return tab;
    }
}
