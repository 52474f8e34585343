package dev.ridgeline.ui.shell;

import atlantafx.base.theme.Styles;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.widgets.FilePicker;
import dev.ridgeline.ui.widgets.Widgets;
import java.nio.file.Path;
import java.util.List;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.image.ImageView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.scene.text.TextAlignment;
import org.kordamp.ikonli.feather.Feather;

/** What the window shows while no run is open. */
final class WelcomeView extends VBox {
    WelcomeView(ShellViewModel model, FilePicker files, List<Path> samples) {
        super(12);
        setId("welcome");
        setAlignment(Pos.CENTER);
        Button folder = Widgets.button(
                Feather.FOLDER,
                "menu.openFolder",
                () -> model.importPaths(files.folderToOpen().stream().toList()));
        folder.getStyleClass().add(Styles.ACCENT);
        HBox actions = new HBox(
                8,
                folder,
                Widgets.button(Feather.FILE, "menu.openFiles", () -> model.importPaths(files.filesToOpen())),
                Widgets.button(Feather.DISC, "welcome.capture", () -> model.page.set(MainPage.CAPTURE)));
        actions.setAlignment(Pos.CENTER);
        Label text = Widgets.paragraph(WindowText.get("welcome.text"), Styles.TEXT_MUTED);
        text.setMaxWidth(520);
        text.setTextAlignment(TextAlignment.CENTER);
        getChildren().addAll(new ImageView(Logo.of(72)), Widgets.label("Ridgeline", Styles.TITLE_1), text, actions);
        addLinks(
                "welcome.samples",
                samples.stream()
                        .map(sample -> Widgets.link(
                                String.valueOf(sample.getFileName()), () -> model.importPaths(List.of(sample))))
                        .toList());
        addLinks(
                "menu.recent",
                model.listing.recent().stream()
                        .map(run -> Widgets.link(run, () -> model.open(run)))
                        .toList());
    }

    private void addLinks(String key, List<Hyperlink> links) {
        if (!links.isEmpty()) {
            VBox group = new VBox(4, Widgets.label(WindowText.get(key), Styles.TEXT_BOLD));
            group.getChildren().addAll(links);
            group.setAlignment(Pos.CENTER);
            group.setPadding(new Insets(16, 0, 0, 0));
            getChildren().add(group);
        }
    }
}
