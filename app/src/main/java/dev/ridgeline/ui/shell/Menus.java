package dev.ridgeline.ui.shell;

import dev.ridgeline.ui.support.Desk;
import dev.ridgeline.ui.support.FilePicker;
import dev.ridgeline.ui.support.Messages;
import dev.ridgeline.ui.support.Preferences;
import dev.ridgeline.ui.support.Theme;
import dev.ridgeline.ui.support.Widgets;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuItem;
import javafx.scene.control.RadioMenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.input.KeyCombination;
import javafx.stage.WindowEvent;

/** The menu bar. */
final class Menus extends MenuBar {
    private final ShellViewModel model;
    private final ObservableValue<Optional<RunView>> run;

    Menus(
            ShellViewModel model,
            ObservableValue<Optional<RunView>> run,
            Desk desk,
            RunTree tree,
            List<Path> samples,
            Consumer<String> useLanguage) {
        this.model = model;
        this.run = run;
        setUseSystemMenuBar(true);
        getMenus()
                .addAll(
                        file(desk.files(), tree, samples),
                        view(useLanguage),
                        menu("menu.help", keyed(Widgets.item("menu.keys", () -> KeyHelp.show(desk.sheets())), "F1")));
    }

    private Menu file(FilePicker files, RunTree tree, List<Path> samples) {
        Menu recent = menu("menu.recent");
        Menu file = menu(
                "menu.file",
                keyed(
                        Widgets.item(
                                "menu.openFolder",
                                () -> model.importPaths(
                                        files.folderToOpen().stream().toList())),
                        "Shortcut+O"),
                keyed(Widgets.item("menu.openFiles", () -> model.importPaths(files.filesToOpen())), "Shortcut+Shift+O"),
                Widgets.item("page.operators", () -> model.page().set(Page.OPERATORS)),
                Widgets.item("page.capture", () -> model.page().set(Page.CAPTURE)),
                Widgets.item("page.live", () -> model.page().set(Page.LIVE)),
                recent,
                menu(
                        "welcome.samples",
                        samples.stream()
                                .map(sample -> Widgets.namedItem(
                                        String.valueOf(sample.getFileName()), () -> model.importPaths(List.of(sample))))
                                .toArray(MenuItem[]::new)),
                new SeparatorMenuItem(),
                forRun("menu.picture", RunView::savePicture),
                keyed(forRun("menu.export", RunView::export), "Shortcut+E"),
                new SeparatorMenuItem(),
                forRun("runs.rename", shown -> tree.askRename(openName())),
                forRun("runs.remove", shown -> tree.askRemove(openName())),
                keyed(forRun("menu.close", shown -> model.close()), "Shortcut+W"),
                new SeparatorMenuItem(),
                keyed(
                        Widgets.item(
                                "menu.quit",
                                () -> getScene()
                                        .getWindow()
                                        .fireEvent(new WindowEvent(
                                                getScene().getWindow(), WindowEvent.WINDOW_CLOSE_REQUEST))),
                        "Shortcut+Q"));
        file.setOnShowing(event -> {
            recent.getItems()
                    .setAll(model.recent().stream()
                            .map(name -> Widgets.namedItem(name, () -> model.open(name)))
                            .toList());
            recent.setDisable(recent.getItems().isEmpty());
        });
        return file;
    }

    private Menu view(Consumer<String> useLanguage) {
        Menu menu = menu("menu.view");
        for (View view : View.values()) {
            menu.getItems()
                    .add(keyed(
                            forRun("view." + view.name().toLowerCase(Locale.ROOT), shown -> {
                                model.view().set(view);
                                model.page().set(Page.RUN);
                            }),
                            "Shortcut+" + (view.ordinal() + 1)));
        }
        CheckMenuItem dark = new CheckMenuItem(Messages.get("menu.dark"));
        dark.setSelected(Theme.isDark());
        dark.setOnAction(event -> {
            model.preferences.put(Preferences.Key.THEME, dark.isSelected() ? "dark" : "light");
            Theme.use(dark.isSelected());
        });
        CheckMenuItem aligned = new CheckMenuItem(Messages.get("menu.alignClocks"));
        aligned.setId("menu-alignClocks");
        aligned.setSelected(model.alignsClocks());
        aligned.setOnAction(event -> model.alignClocks(aligned.isSelected()));
        RadioMenuItem english = new RadioMenuItem("English");
        english.setSelected(Messages.isEnglish());
        english.setOnAction(event -> useLanguage.accept(Messages.ENGLISH));
        RadioMenuItem chinese = new RadioMenuItem("简体中文");
        chinese.setSelected(!Messages.isEnglish());
        chinese.setOnAction(event -> useLanguage.accept(Messages.CHINESE));
        menu.getItems()
                .addAll(
                        new SeparatorMenuItem(),
                        keyed(forRun("menu.search", RunView::focusSearch), "Shortcut+F"),
                        forRun("menu.panel", RunView::togglePanel),
                        aligned,
                        new SeparatorMenuItem(),
                        dark,
                        new SeparatorMenuItem(),
                        english,
                        chinese);
        return menu;
    }

    private String openName() {
        return model.openRun().getValue().orElseThrow().session.run().name();
    }

    private MenuItem forRun(String key, Consumer<RunView> action) {
        MenuItem item = Widgets.item(key, () -> run.getValue().ifPresent(action));
        item.disableProperty().bind(run.map(Optional::isEmpty));
        return item;
    }

    private static Menu menu(String key, MenuItem... items) {
        return new Menu(Messages.get(key), null, items);
    }

    private static MenuItem keyed(MenuItem item, String keys) {
        item.setAccelerator(KeyCombination.keyCombination(keys));
        return item;
    }
}
