package dev.ridgeline.ui;

import atlantafx.base.theme.PrimerLight;
import dev.ridgeline.Selection;
import dev.ridgeline.store.Workspace;
import dev.ridgeline.ui.shell.ShellView;
import dev.ridgeline.ui.shell.ShellViewModel;
import dev.ridgeline.ui.support.Background;
import dev.ridgeline.ui.support.Screenshots;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import javafx.application.Application;
import javafx.application.Platform;
import javafx.geometry.Rectangle2D;
import javafx.scene.Scene;
import javafx.scene.image.Image;
import javafx.stage.Screen;
import javafx.stage.Stage;
import org.jspecify.annotations.Nullable;

/** Starts JavaFX, shows the window, and waits for it to close. */
public final class WindowLauncher {
    private static final int SCREENSHOT_WIDTH = 1600;
    private static final int SCREENSHOT_HEIGHT = 900;
    private static final double SHARE_OF_SCREEN = 0.9;

    /** Held, or its level would be forgotten. JavaFX warns when it runs from the class path, as it does here. */
    private static final java.util.logging.Logger JAVAFX_LOG = java.util.logging.Logger.getLogger("javafx");

    private WindowLauncher() {}

    /**
     * @param width 0 for a size that suits the screen
     * @return false if JavaFX cannot start on this machine
     */
    public static boolean show(
            Path folder, @Nullable Selection selection, @Nullable Path screenshot, int width, int height) {
        JAVAFX_LOG.setLevel(java.util.logging.Level.SEVERE);
        try {
            Platform.startup(() -> Application.setUserAgentStylesheet(new PrimerLight().getUserAgentStylesheet()));
        } catch (RuntimeException noToolkit) {
            return false;
        }
        try (Workspace workspace = new Workspace(folder);
                Background background = Background.forWindow()) {
            ShellViewModel shell = new ShellViewModel(workspace, background);
            CompletableFuture<Optional<Image>> closed = new CompletableFuture<>();
            Platform.runLater(() -> {
                Thread.currentThread().setUncaughtExceptionHandler((thread, failure) -> {
                    if (screenshot == null && background.isStarted()) {
                        shell.report(failure);
                    } else {
                        closed.completeExceptionally(failure);
                    }
                });
                Stage stage = open(shell, screenshot != null, width, height);
                stage.setOnHidden(event -> closed.complete(Optional.empty()));
                shell.start(selection == null ? null : selection.run());
                if (screenshot != null) {
                    Screenshots.whenSettled(stage.getScene(), background, image -> closed.complete(Optional.of(image)));
                }
            });
            Optional<Image> image = closed.join();
            if (screenshot != null && image.isPresent()) {
                Screenshots.save(image.get(), screenshot);
            }
            return true;
        } finally {
            Platform.exit();
        }
    }

    private static Stage open(ShellViewModel shell, boolean forScreenshot, int width, int height) {
        Rectangle2D screen = Screen.getPrimary().getVisualBounds();
        double sceneWidth = width > 0 ? width : forScreenshot ? SCREENSHOT_WIDTH : screen.getWidth() * SHARE_OF_SCREEN;
        double sceneHeight =
                height > 0 ? height : forScreenshot ? SCREENSHOT_HEIGHT : screen.getHeight() * SHARE_OF_SCREEN;
        Stage stage = new Stage();
        stage.setScene(new Scene(new ShellView(shell), sceneWidth, sceneHeight));
        stage.titleProperty().bind(shell.title());
        stage.show();
        return stage;
    }
}
