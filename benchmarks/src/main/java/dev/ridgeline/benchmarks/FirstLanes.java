package dev.ridgeline.benchmarks;

import dev.ridgeline.ui.WindowLauncher;
import dev.ridgeline.ui.WindowResources;
import dev.ridgeline.ui.shell.MainWindow;
import dev.ridgeline.ui.shell.SystemFilePicker;
import dev.ridgeline.ui.widgets.Screenshots;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.geometry.Dimension2D;
import javafx.stage.Stage;

/** A process that opens a window, drops a capture on it, and prints the seconds from the drop to the first frame with lanes of slices. */
public final class FirstLanes {
    private FirstLanes() {}

    /** Takes an empty workspace and the capture. */
    public static void main(String[] arguments) {
        WindowLauncher.startToolkit();
        try (WindowResources resources = new WindowResources(Path.of(arguments[0]), Map.of())) {
            CompletableFuture<Long> tookNs = new CompletableFuture<>();
            Platform.runLater(() -> {
                Stage stage = new Stage();
                new MainWindow(
                        stage,
                        resources.shell,
                        new SystemFilePicker(stage, resources.preferences),
                        List.of(),
                        new Dimension2D(1920, 1080));
                resources.background.setOnFailure(tookNs::completeExceptionally);
                stage.show();
                resources.shell.start(null);
                Screenshots.whenSettled(resources.background, () -> {
                    long droppedNs = System.nanoTime();
                    Stream.of(resources.shell.previews.shown, resources.shell.openRun())
                            .forEach(shown -> shown.subscribe(run -> run.ifPresent(models -> models.timeline
                                    .frame()
                                    .subscribe(frame -> frame.filter(drawn -> drawn.tracks.stream()
                                                    .anyMatch(placed ->
                                                            placed.track().hasSlices()))
                                            .ifPresent(drawn -> tookNs.complete(System.nanoTime() - droppedNs))))));
                    resources.shell.importPaths(List.of(Path.of(arguments[1])));
                });
            });
            System.out.println((double) tookNs.join() / 1e9);
        } finally {
            Platform.exit();
        }
    }
}
