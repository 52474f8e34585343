package dev.ridgeline.ui.shell;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.widgets.FilePicker;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javafx.stage.DirectoryChooser;
import javafx.stage.FileChooser;
import javafx.stage.Stage;
import org.jspecify.annotations.Nullable;

/** The dialogs of the desktop, which open where the last one was. */
public final class SystemFilePicker implements FilePicker {
    private final Stage owner;
    private final Preferences preferences;

    public SystemFilePicker(Stage owner, Preferences preferences) {
        this.owner = owner;
        this.preferences = preferences;
    }

    @Override
    public Optional<Path> folderToOpen() {
        DirectoryChooser chooser = new DirectoryChooser();
        chooser.setTitle(WindowText.get("menu.openFolder"));
        chooser.setInitialDirectory(lastFolder());
        return Optional.ofNullable(chooser.showDialog(owner)).map(this::remember);
    }

    @Override
    public List<Path> filesToOpen() {
        FileChooser chooser = new FileChooser();
        chooser.setTitle(WindowText.get("menu.openFiles"));
        chooser.setInitialDirectory(lastFolder());
        return requireNonNullElse(chooser.showOpenMultipleDialog(owner), List.<File>of()).stream()
                .map(this::remember)
                .toList();
    }

    @Override
    public Optional<Path> toSave(String suggestedName) {
        FileChooser chooser = new FileChooser();
        chooser.setInitialDirectory(lastFolder());
        chooser.setInitialFileName(suggestedName.replaceAll("[/\\\\:*?\"<>|]", "_"));
        return Optional.ofNullable(chooser.showSaveDialog(owner)).map(this::remember);
    }

    private @Nullable File lastFolder() {
        File folder = new File(preferences.get(Preferences.Key.FOLDER));
        return folder.isDirectory() ? folder : null;
    }

    private Path remember(File file) {
        preferences.put(Preferences.Key.FOLDER, requireNonNullElse(file.getParent(), ""));
        return file.toPath();
    }
}
