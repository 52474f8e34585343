package dev.ridgeline.ui.widgets;

import dev.ridgeline.io.OutputErrors;
import dev.ridgeline.io.Progress;
import dev.ridgeline.ui.async.BackgroundExecutor;
import dev.ridgeline.ui.async.CancellableTask;
import dev.ridgeline.ui.format.WindowText;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Consumer;

/** What the window provides to every view. */
public record WindowServices(
        BackgroundExecutor background,
        Dialogs dialogs,
        FilePicker files,
        Consumer<String> status,
        ColumnChoices columns) {
    /** What is written to a file. */
    public interface Content {
        void writeTo(Path file) throws IOException;
    }

    /** The same, for work that can be cancelled. */
    public interface LongContent {
        void writeTo(Path file, Progress progress) throws IOException;
    }

    /** Asks where, and writes there in the background. */
    public void save(String suggestedName, Content content) {
        files.toSave(suggestedName).ifPresent(file -> background.run(() -> write(file, content), this::tellSaved));
    }

    /** For what takes long enough to be watched and cancelled. */
    public void save(String suggestedName, CancellableTask task, LongContent content) {
        files.toSave(suggestedName)
                .ifPresent(file ->
                        background.run(task, () -> write(file, same -> content.writeTo(file, task)), this::tellSaved));
    }

    private static Path write(Path file, Content content) {
        try {
            content.writeTo(file);
            return file;
        } catch (IOException failure) {
            throw OutputErrors.cannotWrite(file, failure);
        }
    }

    private void tellSaved(Path file) {
        status.accept(WindowText.get("status.saved", file));
    }
}
