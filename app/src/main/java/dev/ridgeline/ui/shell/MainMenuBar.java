package dev.ridgeline.ui.shell;

import dev.ridgeline.text.Language;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.theme.Theme;
import dev.ridgeline.ui.widgets.FilePicker;
import dev.ridgeline.ui.widgets.Widgets;
import dev.ridgeline.ui.widgets.WindowServices;
import java.nio.file.Path;
import java.util.List;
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
final class MainMenuBar extends MenuBar {
    private final ShellViewModel model;
    private final ObservableValue<Optional<RunView>> run;

    MainMenuBar(
            ShellViewModel model,
            ObservableValue<Optional<RunView>> run,
            WindowServices services,
            RunTree tree,
            List<Path> samples,
            Consumer<Language> useLanguage,
            Runnable find) {
        this.model = model;
        this.run = run;
        setUseSystemMenuBar(true);
        getMenus()
                .addAll(
                        file(services, tree, samples),
                        view(useLanguage, find),
                        menu(
                                "menu.help",
                                keyed(Widgets.item("menu.keys", () -> KeyHelpDialog.show(services.dialogs())), "F1")));
    }

    private Menu file(WindowServices services, RunTree tree, List<Path> samples) {
        FilePicker files = services.files();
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
                Widgets.item("menu.import", () -> ImportDialog.show(model, services)),
                Widgets.item("mainpage.operators", () -> model.page.set(MainPage.OPERATORS)),
                Widgets.item("mainpage.capture", () -> model.page.set(MainPage.CAPTURE)),
                Widgets.item("mainpage.live", () -> model.page.set(MainPage.LIVE)),
                recent,
                menu(
                        "welcome.samples",
                        samples.stream()
                                .map(sample -> Widgets.namedItem(
                                        String.valueOf(sample.getFileName()), () -> model.importPaths(List.of(sample))))
                                .toArray(MenuItem[]::new)),
                new SeparatorMenuItem(),
                keyed(forTimelines("menu.report", shown -> shown.handOver.askForReport()), "Shortcut+R"),
                keyed(forTimelines("menu.link", shown -> shown.handOver.copyLink()), "Shortcut+L"),
                forRun("menu.pack", shown -> shown.handOver.pack()),
                forRun("menu.picture", RunView::savePicture),
                keyed(forTimelines("menu.export", RunView::export), "Shortcut+E"),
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
                    .setAll(model.listing.recent().stream()
                            .map(name -> Widgets.namedItem(name, () -> model.open(name)))
                            .toList());
            recent.setDisable(recent.getItems().isEmpty());
        });
        return file;
    }

    private Menu view(Consumer<Language> useLanguage, Runnable find) {
        Menu menu = menu("menu.view");
        for (RunViewKind view : RunViewKind.values()) {
            MenuItem item = forRun("runviewkind." + view.word(), shown -> model.show(view));
            menu.getItems().add(view.ordinal() < 9 ? keyed(item, "Shortcut+" + (view.ordinal() + 1)) : item);
        }
        CheckMenuItem dark = new CheckMenuItem(WindowText.get("menu.dark"));
        dark.setSelected(Theme.isDark());
        dark.setOnAction(event -> {
            model.preferences.put(Preferences.Key.THEME, dark.isSelected() ? "dark" : "light");
            Theme.use(dark.isSelected());
        });
        CheckMenuItem aligned = new CheckMenuItem(WindowText.get("menu.alignClocks"));
        aligned.setId("menu-alignClocks");
        aligned.setSelected(model.listing.alignsClocks());
        aligned.setOnAction(event -> model.alignClocks(aligned.isSelected()));
        RadioMenuItem english = new RadioMenuItem("English");
        english.setSelected(WindowText.language() == Language.EN);
        english.setOnAction(event -> useLanguage.accept(Language.EN));
        RadioMenuItem chinese = new RadioMenuItem("简体中文");
        chinese.setSelected(WindowText.language() == Language.ZH);
        chinese.setOnAction(event -> useLanguage.accept(Language.ZH));
        menu.getItems()
                .addAll(
                        new SeparatorMenuItem(),
                        keyed(Widgets.item("menu.find", find), "Shortcut+P"),
                        keyed(Widgets.item("menu.sidebar", model::toggleSidebar), "Shortcut+B"),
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
        return model.openRun().getValue().orElseThrow().session.run.name();
    }

    private MenuItem forRun(String key, Consumer<RunView> action) {
        MenuItem item = Widgets.item(key, () -> run.getValue().ifPresent(action));
        item.disableProperty().bind(run.map(Optional::isEmpty));
        return item;
    }

    /** A run may have only its summary. */
    private MenuItem forTimelines(String key, Consumer<RunView> action) {
        MenuItem item = forRun(key, action);
        item.disableProperty()
                .bind(model.openRun()
                        .map(open -> open.filter(shown -> !shown.session.ranks.isEmpty())
                                .isEmpty()));
        return item;
    }

    private static Menu menu(String key, MenuItem... items) {
        return new Menu(WindowText.get(key), null, items);
    }

    private static MenuItem keyed(MenuItem item, String keys) {
        item.setAccelerator(KeyCombination.keyCombination(keys));
        return item;
    }
}
