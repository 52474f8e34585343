package dev.ridgeline.ui.shell;

import atlantafx.base.theme.Styles;
import dev.ridgeline.io.Encodings;
import dev.ridgeline.text.InvalidValueException;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.widgets.Widgets;
import dev.ridgeline.ui.widgets.WindowServices;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import javafx.collections.FXCollections;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** Asks for a path to import, and for the encoding of its tables. */
final class ImportDialog {
    private static final List<String> COMMON_ENCODINGS = List.of("UTF-8", "GB18030", "Big5", "UTF-16", "windows-1252");

    private ImportDialog() {}

    static void show(ShellViewModel model, WindowServices services) {
        TextField path = Widgets.field("import.path");
        path.setPrefColumnCount(32);
        ComboBox<String> encoding = new ComboBox<>(FXCollections.observableArrayList(COMMON_ENCODINGS));
        encoding.setId("import-encoding");
        encoding.setEditable(true);
        encoding.setPromptText(WindowText.get("import.detect"));
        Label hint = Widgets.paragraph(WindowText.get("import.encodingHint"), Styles.TEXT_MUTED, Styles.TEXT_SMALL);
        hint.setPrefWidth(480);
        VBox content = new VBox(
                8,
                Widgets.row(
                        4,
                        path,
                        Widgets.iconButton(
                                Feather.FOLDER,
                                "menu.openFolder",
                                () -> services.files()
                                        .folderToOpen()
                                        .ifPresent(folder -> path.setText(folder.toString()))),
                        Widgets.iconButton(
                                Feather.FILE,
                                "menu.openFiles",
                                () -> services.files().filesToOpen().stream()
                                        .findFirst()
                                        .ifPresent(file -> path.setText(file.toString())))),
                Widgets.row(8, new Label(WindowText.get("import.encoding")), encoding),
                hint);
        services.dialogs()
                .ask(WindowText.get("menu.import"), content, "import.go", () -> {
                    String name = encoding.getEditor().getText().strip();
                    try {
                        model.importPaths(
                                List.of(Path.of(path.getText().strip())),
                                name.isEmpty() ? null : Encodings.named(name));
                    } catch (InvalidValueException | InvalidPathException wrong) {
                        model.failure.set(WindowText.reason(wrong));
                    }
                })
                .disableProperty()
                .bind(path.textProperty().map(String::isBlank));
        path.requestFocus();
    }
}
