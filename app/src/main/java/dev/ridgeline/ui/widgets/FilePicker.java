package dev.ridgeline.ui.widgets;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The system's file dialogs. An empty answer means that the user has cancelled. */
public interface FilePicker {
    Optional<Path> folderToOpen();

    List<Path> filesToOpen();

    Optional<Path> toSave(String suggestedName);
}
