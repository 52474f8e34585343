package dev.ridgeline.ui.shell;

import dev.ridgeline.ingest.ImportPreview;
import dev.ridgeline.store.Workspace;
import dev.ridgeline.ui.async.BackgroundExecutor;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;

/** What is on screen while the first capture of a large import is read. */
public final class ImportPreviews implements AutoCloseable {
    /** A window that is hidden draws nothing. */
    private static final long MOST_WAIT_MS = 1_500;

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

    /** @param then starts the import, whatever becomes of the preview. Until that is drawn, it would take the processors from it */
    void show(List<Path> paths, Runnable then) {
        CompletableFuture<Boolean> drawn = new CompletableFuture<>();
        background.run(
                () -> make(paths, drawn),
                preview -> preview.ifPresent(first -> show(first, drawn)),
                () -> background.run(
                        () -> drawn.completeOnTimeout(false, MOST_WAIT_MS, TimeUnit.MILLISECONDS)
                                .join(),
                        unused -> then.run()));
    }

    private Optional<ImportPreview> make(List<Path> paths, CompletableFuture<Boolean> drawn) {
        Optional<ImportPreview> preview = paths.stream()
                .findFirst()
                .flatMap(path -> ImportPreview.sourceIn(path, workspace, leastBytes))
                .flatMap(source -> ImportPreview.of(source, workspace));
        preview.ifPresentOrElse(made::add, () -> drawn.complete(false));
        return preview;
    }

    private void show(ImportPreview preview, CompletableFuture<Boolean> drawn) {
        end();
        RunViewModels models =
                new RunViewModels(preview.run(), preview.workspace().userData(), background);
        models.whenLanesShow(() -> drawn.complete(true));
        shown.set(Optional.of(models));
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
