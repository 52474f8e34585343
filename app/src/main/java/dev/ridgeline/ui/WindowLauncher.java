package dev.ridgeline.ui;

import dev.ridgeline.ui.async.CancellableTask;
import dev.ridgeline.ui.shell.MainWindow;
import dev.ridgeline.ui.shell.Preferences;
import dev.ridgeline.ui.shell.SystemFilePicker;
import dev.ridgeline.ui.widgets.Screenshots;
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
        try (WindowResources resources = new WindowResources(folder, choices)) {
            CompletableFuture<Optional<Image>> closed = new CompletableFuture<>();
            Dimension2D size = width > 0 ? new Dimension2D(width, height) : screenshot != null ? SCREENSHOT_SIZE : null;
            Platform.runLater(() -> open(resources, run, size, screenshot != null, closed));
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
        // Java 2D only draws into memory here. Its own windowing would fight with that of JavaFX on macOS.
        System.getProperties().putIfAbsent("java.awt.headless", "true");
        Platform.startup(() -> Platform.setImplicitExit(false));
    }

    private static void open(
            WindowResources resources,
            @Nullable String run,
            @Nullable Dimension2D size,
            boolean forScreenshot,
            CompletableFuture<Optional<Image>> closed) {
        Thread.currentThread().setUncaughtExceptionHandler((thread, failure) -> closed.completeExceptionally(failure));
        Stage stage = new Stage();
        new MainWindow(
                stage, resources.shell, new SystemFilePicker(stage, resources.preferences), resources.samples, size);
        stage.setOnHidden(event -> {
            resources.shell.close();
            resources.background.tasks.forEach(CancellableTask::cancel);
            closed.complete(Optional.empty());
        });
        stage.show();
        if (forScreenshot) {
            resources.background.setOnFailure(closed::completeExceptionally);
            Screenshots.whenSettled(
                    resources.background,
                    () -> closed.complete(Optional.of(stage.getScene().snapshot(null))));
        } else {
            Thread.currentThread().setUncaughtExceptionHandler((thread, failure) -> resources.shell.report(failure));
            resources.preferences.saveThrough(resources.background.serialExecutor());
        }
        resources.shell.start(run);
    }

    private static Optional<Image> awaitClosing(CompletableFuture<Optional<Image>> closed) {
        try {
            return closed.join();
        } catch (CompletionException failed) {
            throw failed.getCause() instanceof RuntimeException cause ? cause : failed;
        }
    }
}
