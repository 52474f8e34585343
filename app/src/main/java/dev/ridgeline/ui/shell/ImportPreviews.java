package dev.ridgeline.ui.shell;

import dev.ridgeline.ingest.ImportPreview;
import dev.ridgeline.store.Workspace;
import dev.ridgeline.ui.async.BackgroundExecutor;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;

/** What is on screen while the first capture of a large import is read. */
public final class ImportPreviews implements AutoCloseable {
    public final ObjectProperty<Optional<RunViewModels>> shown = new SimpleObjectProperty<>(Optional.empty());

    /** Of a source that gets one. */
    public long leastBytes = ImportPreview.LEAST_BYTES;

    private final Workspace workspace;
    private final BackgroundExecutor background;

    /** A query may still be reading one that has left the screen. They are a few megabytes each, and go with the window. */
    private final List<ImportPreview> made = new CopyOnWriteArrayList<>();

    ImportPreviews(Workspace workspace, BackgroundExecutor background) {
        this.workspace = workspace;
        this.background = background;
    }

    /** @param then starts the import, which would otherwise take the processors from the preview */
    void show(List<Path> paths, Runnable then) {
        background.run(
                () -> {
                    Optional<ImportPreview> preview = paths.stream()
                            .findFirst()
                            .flatMap(path -> ImportPreview.sourceIn(path, workspace, leastBytes))
                            .flatMap(source -> ImportPreview.of(source, workspace));
                    preview.ifPresent(made::add);
                    return preview;
                },
                preview -> {
                    preview.ifPresent(first -> {
                        end();
                        shown.set(Optional.of(
                                new RunViewModels(first.run(), first.workspace().userData(), background)));
                    });
                    then.run();
                });
    }

    void end() {
        shown.get().ifPresent(preview -> preview.session.close());
        shown.set(Optional.empty());
    }

    @Override
    public void close() {
        made.forEach(ImportPreview::close);
    }
}
