package dev.ridgeline.benchmarks;

import dev.ridgeline.dialect.AscendNames;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.ui.Desktop;
import dev.ridgeline.ui.WindowLauncher;
import dev.ridgeline.ui.run.RunSession;
import dev.ridgeline.ui.run.Spot;
import dev.ridgeline.ui.run.TrackKeys;
import dev.ridgeline.ui.shell.MainWindow;
import dev.ridgeline.ui.shell.OpenRun;
import dev.ridgeline.ui.support.Preferences;
import dev.ridgeline.ui.support.Screenshots;
import dev.ridgeline.ui.support.SystemFilePicker;
import dev.ridgeline.ui.tracks.Frame;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import javafx.animation.AnimationTimer;
import javafx.application.Platform;
import javafx.geometry.Dimension2D;
import javafx.stage.Stage;

/** Pans the real window across a trace, with its host lanes open, and times the frames that reach the screen. */
final class Panning extends AnimationTimer {
    private static final int FRAMES_PER_ZOOM = 240;
    private static final int WARM_UP_FRAMES = 120;

    /** The shares of the run that are in view. */
    private static final double[] ZOOMS = {0.5, 0.02, 0.0005, 0.00002};

    private final OpenRun open;
    private final CompletableFuture<double[]> ended;
    private final double[] intervalsMs = new double[ZOOMS.length * FRAMES_PER_ZOOM];
    private Optional<Frame> shown = Optional.empty();
    private int frames = -WARM_UP_FRAMES;
    private long lastNs;

    private Panning(OpenRun open, CompletableFuture<double[]> ended) {
        this.open = open;
        this.ended = ended;
    }

    static void measure(Processes processes, Path capture) throws IOException {
        Figures.heading("Panning %s at 1920 x 1080", capture);
        if (System.getenv("DISPLAY") == null
                && System.getProperty("os.name", "").equals("Linux")) {
            System.out.println("  Left out: there is no display. Run this under xvfb-run.");
            return;
        }
        processes.freshImport(capture);
        WindowLauncher.startToolkit();
        try (Desktop desktop = new Desktop(
                processes.workspace(), Map.of(Preferences.Key.VIEW, "TIMELINE", Preferences.Key.PANEL, "false"))) {
            CompletableFuture<double[]> ended = new CompletableFuture<>();
            Platform.runLater(() -> {
                Stage stage = new Stage();
                new MainWindow(
                        stage,
                        desktop.shell,
                        new SystemFilePicker(stage, desktop.preferences),
                        List.of(),
                        new Dimension2D(1920, 1080));
                desktop.background.setOnFailure(ended::completeExceptionally);
                stage.show();
                desktop.shell.start(null);
                Screenshots.whenSettled(
                        desktop.background,
                        () -> new Panning(desktop.shell.openRun().getValue().orElseThrow(), ended).start());
            });
            double[] intervalsMs = ended.join();
            Arrays.sort(intervalsMs);
            Figures.show("from frame to frame, median", intervalsMs[intervalsMs.length / 2], "ms");
            Figures.show("from frame to frame, 99th percentile", intervalsMs[intervalsMs.length * 99 / 100], "ms");
        } finally {
            Platform.exit();
        }
    }

    @Override
    public void handle(long pulseNs) {
        long nowNs = System.nanoTime();
        if (!shown.equals(open.timeline.frame().getValue())) {
            shown = open.timeline.frame().getValue();
            if (frames >= 0) {
                intervalsMs[frames] = (double) (nowNs - lastNs) / 1e6;
            }
            lastNs = nowNs;
            if (++frames == intervalsMs.length) {
                stop();
                ended.complete(intervalsMs);
                return;
            }
        }
        if (frames == 1 - WARM_UP_FRAMES) {
            open.session.reveal(
                    new Spot(
                            TrackKeys.child(
                                    TrackKeys.child(open.session.ranks().get(0).key(), AscendNames.FRAMEWORK_PROCESS),
                                    ""),
                            0,
                            open.timeline.camera().span()),
                    RunSession.Move.SCROLL);
        }
        long runNs = open.session.run().durationNs();
        long durationNs = (long) ((double) runNs * ZOOMS[Math.max(0, frames) / FRAMES_PER_ZOOM]);
        long startNs = runNs / 4 + nowNs / 1_000_000 % 4_000 * durationNs / 8_000;
        open.timeline.camera().show(new TimeSpan(startNs, startNs + durationNs));
    }
}
