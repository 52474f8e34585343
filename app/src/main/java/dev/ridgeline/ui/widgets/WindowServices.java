package dev.ridgeline.ui.widgets;

import dev.ridgeline.io.OutputErrors;
import dev.ridgeline.ui.async.BackgroundExecutor;
import dev.ridgeline.ui.format.WindowText;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Consumer;

/** What the window provides to every view. */
public record WindowServices(
        BackgroundExecutor background, Dialogs dialogs, FilePicker files, Consumer<String> status) {
    /** What is written to a file. */
    public interface Content {
        void writeTo(Path file) throws IOException;
    }

    /** Asks where, and writes there in the background. */
    public void save(String suggestedName, Content content) {
        files.toSave(suggestedName)
                .ifPresent(file -> background.run(
                        () -> {
                            try {
                                content.writeTo(file);
                                return file;
                            } catch (IOException failure) {
                                throw OutputErrors.cannotWrite(file, failure);
                            }
                        },
                        saved -> status.accept(WindowText.get("status.saved", saved))));
    }
}
