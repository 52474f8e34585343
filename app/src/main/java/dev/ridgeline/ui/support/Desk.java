package dev.ridgeline.ui.support;

import dev.ridgeline.model.Failures;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Consumer;

/** What every view may ask of the window around it. */
public record Desk(Background background, Sheets sheets, FilePicker files, Consumer<String> status) {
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
                                throw Failures.cannotWrite(file, failure);
                            }
                        },
                        saved -> status.accept(Messages.get("status.saved", saved))));
    }
}
