package dev.ridgeline.ui.shell;

import dev.ridgeline.model.Lists;
import dev.ridgeline.ui.search.SearchBar;
import dev.ridgeline.ui.timeline.TimelineView;
import dev.ridgeline.ui.widgets.Widgets;
import dev.ridgeline.ui.widgets.WindowServices;
import java.util.List;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.SplitPane;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import org.kordamp.ikonli.feather.Feather;

/** The timeline, its search, and the panel below it. The panel opens when there is something to show in it. */
final class TimelinePage extends SplitPane {
    private static final double PANEL_HEIGHT = 230;

    final TimelineView timeline;
    final SearchBar search;
    private final RunViewModels open;
    private final Preferences preferences;
    private final BottomPanel panel;

    /** @param tools further buttons for its tool bar */
    TimelinePage(RunViewModels open, Preferences preferences, WindowServices services, List<Node> tools) {
        this.open = open;
        this.preferences = preferences;
        search = new SearchBar(open.search, this::stepSearch, this::takeFocus);
        timeline = new TimelineView(
                open.timeline,
                open.markers.markers,
                services.dialogs(),
                search,
                Lists.concat(
                        List.of(
                                Widgets.iconButton(Feather.FLAG, "timeline.marker", this::addMarker),
                                Widgets.iconButton(Feather.CREDIT_CARD, "menu.panel", this::togglePanel)),
                        tools));
        panel = new BottomPanel(open, services);
        getItems().add(timeline);
        setOrientation(Orientation.VERTICAL);
        setResizableWithParent(panel, false);
        Stream.of(open.session.focus(), open.session.range, open.search.text)
                .forEach(input -> input.subscribe((before, now) -> followSelection()));
        heightProperty().subscribe((before, now) -> {
            if (before.doubleValue() == 0) {
                // A divider cannot be placed during the first layout.
                Platform.runLater(this::followSelection);
            }
        });
    }

    /** Returns whether the key was used. */
    boolean handle(KeyEvent event) {
        boolean plain = !event.isShortcutDown() && !event.isAltDown();
        if (plain && event.getCode() == KeyCode.K) {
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

    void takeFocus() {
        timeline.takeFocus();
    }

    void togglePanel() {
        boolean opens = !getItems().contains(panel);
        preferences.put(Preferences.Key.PANEL, opens);
        showPanel(opens);
        takeFocus();
    }

    private void followSelection() {
        showPanel(Boolean.parseBoolean(preferences.get(Preferences.Key.PANEL))
                || open.session.focus().getValue().isPresent()
                || open.session.range.get().isPresent()
                || !open.search.text.get().isEmpty());
    }

    private void showPanel(boolean isWanted) {
        if (!isWanted) {
            getItems().remove(panel);
        } else if (!getItems().contains(panel) && getHeight() > 0) {
            getItems().add(panel);
            setDividerPositions(Math.max(0.7, 1 - PANEL_HEIGHT / getHeight()));
        }
    }

    private void addMarker() {
        open.markers.add(timeline.timeOfInterestNs());
        panel.showMarkers();
        showPanel(true);
    }

    private void stepSearch(int direction) {
        open.search.step(direction, open.timeline.camera.view().startNs());
    }
}
