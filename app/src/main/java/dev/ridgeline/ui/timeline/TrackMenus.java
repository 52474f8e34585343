package dev.ridgeline.ui.timeline;

import atlantafx.base.theme.Styles;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.run.TrackKeys;
import dev.ridgeline.ui.tracks.LaneArrangement;
import dev.ridgeline.ui.tracks.RankTrack;
import dev.ridgeline.ui.tracks.Track;
import dev.ridgeline.ui.tracks.TrackLayout;
import dev.ridgeline.ui.widgets.Dialogs;
import dev.ridgeline.ui.widgets.Widgets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.InvalidationListener;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The menus that arrange the tracks. */
final class TrackMenus {
    private TrackMenus() {}

    /** For a right click on a track. */
    static List<MenuItem> of(TrackList tracks, TrackLayout.Placed placed) {
        String key = placed.track().key();
        String everywhere = TrackKeys.inEveryRank(key);
        SavedLaneLayouts layouts = tracks.layouts;
        List<MenuItem> items = new ArrayList<>();
        if (!placed.track().isHeading()) {
            items.add(Widgets.item(
                    placed.pinned() ? "track.unpin" : "track.pin",
                    () -> layouts.change(now -> now.withPinned(key, !placed.pinned()))));
        }
        if (placed.track().canCollapse()) {
            items.add(Widgets.item(
                    placed.expanded() ? "track.collapseEverywhere" : "track.expandEverywhere",
                    () -> layouts.change(now -> now.withExpanded(everywhere, !placed.expanded()))));
        }
        tracks.neighbour(placed, -1)
                .ifPresent(above -> items.add(Widgets.item("track.up", () -> tracks.move(key, above))));
        tracks.neighbour(placed, 1)
                .ifPresent(below -> items.add(Widgets.item("track.down", () -> tracks.move(key, below))));
        items.add(new SeparatorMenuItem());
        String title = Stream.concat(tracks.find(TrackKeys.rank(key)).stream(), Stream.of(placed.track()))
                .distinct()
                .map(Track::title)
                .collect(Collectors.joining(" · "));
        items.add(Widgets.item("track.hide", () -> layouts.change(now -> now.withHidden(key, title))));
        if (!(placed.track() instanceof RankTrack)) {
            items.add(Widgets.item(
                    "track.hideEverywhere",
                    () -> layouts.change(
                            now -> now.withHidden(everywhere, placed.track().title()))));
        }
        return items;
    }

    static MenuButton hidden(SavedLaneLayouts layouts) {
        MenuButton button = flat("hidden-lanes", Feather.EYE_OFF);
        layouts.current().subscribe(now -> {
            button.setText(WindowText.get("layout.hidden", now.hidden().size()));
            button.setVisible(!now.hidden().isEmpty());
            button.setManaged(button.isVisible());
            button.getItems()
                    .setAll(now.hidden().entrySet().stream()
                            .sorted(Map.Entry.comparingByValue())
                            .map(track -> Widgets.namedItem(
                                    WindowText.get("layout.show", track.getValue()),
                                    () -> layouts.change(before -> before.withShown(track.getKey()))))
                            .toList());
        });
        return button;
    }

    static MenuButton layouts(SavedLaneLayouts layouts, Dialogs dialogs) {
        MenuButton button = flat("layouts", Feather.LAYERS);
        button.setText(WindowText.get("layout.title"));
        Runnable fill = () -> {
            Menu delete = new Menu(WindowText.get("layout.delete"));
            button.getItems().clear();
            layouts.named.forEach((name, saved) -> {
                button.getItems().add(Widgets.namedItem(name, () -> layouts.change(now -> saved)));
                delete.getItems().add(Widgets.namedItem(name, () -> layouts.delete(name)));
            });
            if (!delete.getItems().isEmpty()) {
                button.getItems().addAll(new SeparatorMenuItem(), delete);
            }
            button.getItems()
                    .addAll(
                            Widgets.item(
                                    "layout.saveAs",
                                    () -> dialogs.askName(WindowText.get("layout.name"), "", layouts::saveAs)),
                            Widgets.item("layout.reset", () -> layouts.change(now -> LaneArrangement.DEFAULT)));
        };
        fill.run();
        layouts.named.addListener((InvalidationListener) observed -> fill.run());
        return button;
    }

    private static MenuButton flat(String id, Ikon icon) {
        MenuButton button = new MenuButton(null, new FontIcon(icon));
        button.setId(id);
        button.getStyleClass().addAll(Styles.FLAT, "tool");

        return button;
    }
}
