package dev.ridgeline.ui;

import dev.ridgeline.ui.shell.MainWindow;
import dev.ridgeline.ui.support.Preferences;
import dev.ridgeline.ui.support.Screenshots;
import dev.ridgeline.ui.support.SystemFilePicker;
import dev.ridgeline.ui.support.Task;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import javafx.application.Platform;
import javafx.geometry.Dimension2D;
import javafx.scene.image.Image;
import javafx.stage.Stage;
import org.jspecify.annotations.Nullable;

/** Starts JavaFX, shows the window, and waits for it to close. */
public final class WindowLauncher {
    private static final Dimension2D SCREENSHOT_SIZE = new Dimension2D(1600, 900);

    /** Held, or its level would be forgotten. JavaFX warns when it runs from the class path, as it does here. */
    private static final java.util.logging.Logger JAVAFX_LOG = java.util.logging.Logger.getLogger("javafx");

    private WindowLauncher() {}

    /**
     * The toolkit must have been started.
     *
     * @param width 0 for the remembered size
     */
    public static void show(
            Path folder,
            @Nullable String run,
            Map<Preferences.Key, String> choices,
            @Nullable Path screenshot,
            int width,
            int height) {
        try (Desktop desktop = new Desktop(folder, choices)) {
            CompletableFuture<Optional<Image>> closed = new CompletableFuture<>();
            Dimension2D size = width > 0 ? new Dimension2D(width, height) : screenshot != null ? SCREENSHOT_SIZE : null;
            Platform.runLater(() -> open(desktop, run, size, screenshot != null, closed));
            Optional<Image> image = awaitClosing(closed);
            if (screenshot != null && image.isPresent()) {
                Screenshots.save(image.get(), screenshot);
            }
        } finally {
            Platform.exit();
        }
    }

    public static void startToolkit() {
        JAVAFX_LOG.setLevel(java.util.logging.Level.SEVERE);
        // Coloured fringes on text suit one kind of screen only, and spoil every saved picture.
        System.getProperties().putIfAbsent("prism.lcdtext", "false");
        Platform.startup(() -> Platform.setImplicitExit(false));
    }

    private static void open(
            Desktop desktop,
            @Nullable String run,
            @Nullable Dimension2D size,
            boolean forScreenshot,
            CompletableFuture<Optional<Image>> closed) {
        Thread.currentThread().setUncaughtExceptionHandler((thread, failure) -> closed.completeExceptionally(failure));
        Stage stage = new Stage();
        new MainWindow(stage, desktop.shell, new SystemFilePicker(stage, desktop.preferences), desktop.samples, size);
        stage.setOnHidden(event -> {
            desktop.shell.close();
            desktop.background.tasks().forEach(Task::cancel);
            closed.complete(Optional.empty());
        });
        stage.show();
        if (forScreenshot) {
            desktop.background.setOnFailure(closed::completeExceptionally);
            Screenshots.whenSettled(
                    desktop.background,
                    () -> closed.complete(Optional.of(stage.getScene().snapshot(null))));
        } else {
            Thread.currentThread().setUncaughtExceptionHandler((thread, failure) -> desktop.shell.report(failure));
            desktop.preferences.saveThrough(desktop.background.sequence());
        }
        desktop.shell.start(run);
    }

    private static Optional<Image> awaitClosing(CompletableFuture<Optional<Image>> closed) {
        try {
            return closed.join();
        } catch (CompletionException failed) {
            throw failed.getCause() instanceof RuntimeException cause ? cause : failed;
        }
    }
}
