package dev.ridgeline.benchmarks;

import dev.ridgeline.ui.WindowLauncher;
import dev.ridgeline.ui.WindowResources;
import dev.ridgeline.ui.shell.MainWindow;
import dev.ridgeline.ui.shell.Preferences;
import dev.ridgeline.ui.shell.ShellViewModel;
import dev.ridgeline.ui.shell.SystemFilePicker;
import dev.ridgeline.ui.widgets.Screenshots;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import javafx.application.Platform;
import javafx.geometry.Dimension2D;
import javafx.stage.Stage;

/** The product's window at 1920 x 1080. */
final class BenchmarkWindow {
    private BenchmarkWindow() {}

    /** Opens it, starts the measurement on the JavaFX thread once it has settled, and waits for its result. */
    static <T> T measure(
            Path workspace,
            Map<Preferences.Key, String> choices,
            BiConsumer<ShellViewModel, CompletableFuture<T>> measurement) {
        WindowLauncher.startToolkit();
        try (WindowResources resources = new WindowResources(workspace, choices)) {
            CompletableFuture<T> result = new CompletableFuture<>();
            Platform.runLater(() -> {
                Stage stage = new Stage();
                new MainWindow(
                        stage,
                        resources.shell,
                        new SystemFilePicker(stage, resources.preferences),
                        List.of(),
                        new Dimension2D(1920, 1080));
                resources.background.setOnFailure(result::completeExceptionally);
                stage.show();
                resources.shell.start(null);
                Screenshots.whenSettled(resources.background, () -> measurement.accept(resources.shell, result));
            });
            return result.join();
        } finally {
            Platform.exit();
        }
    }
}
