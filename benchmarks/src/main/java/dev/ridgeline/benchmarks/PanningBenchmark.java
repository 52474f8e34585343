package dev.ridgeline.benchmarks;

import dev.ridgeline.dialect.AscendNames;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.ui.run.RunSession;
import dev.ridgeline.ui.run.TimelinePosition;
import dev.ridgeline.ui.run.TrackKeys;
import dev.ridgeline.ui.shell.Preferences;
import dev.ridgeline.ui.shell.RunViewModels;
import dev.ridgeline.ui.tracks.RenderedFrame;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import javafx.animation.AnimationTimer;

/** Pans the real window across a trace, with its host lanes open, and times the frames that reach the screen. */
final class PanningBenchmark extends AnimationTimer {
    private static final int FRAMES_PER_ZOOM = 600;
    private static final int WARM_UP_FRAMES = 480;

    /** The shares of the run that are in view. */
    private static final double[] ZOOMS = {0.5, 0.02, 0.0005, 0.00002};

    private final RunViewModels open;
    private final CompletableFuture<double[]> ended;
    private final double[] intervalsMs = new double[ZOOMS.length * FRAMES_PER_ZOOM];
    private Optional<RenderedFrame> shown = Optional.empty();
    private int frames = -WARM_UP_FRAMES;
    private long lastNs;

    private PanningBenchmark(RunViewModels open, CompletableFuture<double[]> ended) {
        this.open = open;
        this.ended = ended;
    }

    static void measure(ProcessRunner processes, Path capture) throws IOException {
        ResultPrinter.heading("Panning %s at 1920 x 1080", capture);
        if (!ProcessRunner.hasDisplay()) {
            System.out.println("  Left out: there is no display. Run this under xvfb-run.");
            return;
        }
        processes.freshImport(capture);
        // At the usual 60 pulses a second, no frame could be seen to take less than 16.7 ms.
        System.setProperty("javafx.animation.pulse", "500");
        double[] intervalsMs = BenchmarkWindow.measure(
                processes.workspace,
                Map.of(Preferences.Key.VIEW, "TIMELINE"),
                (shell, ended) ->
                        new PanningBenchmark(shell.openRun().getValue().orElseThrow(), ended).start());
        Arrays.sort(intervalsMs);
        ResultPrinter.show("from frame to frame, median", intervalsMs[intervalsMs.length / 2], "ms");
        ResultPrinter.showWithLimit(
                "from frame to frame, 99th percentile", intervalsMs[intervalsMs.length * 99 / 100], "ms", 16);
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
                    new TimelinePosition(
                            TrackKeys.child(
                                    TrackKeys.child(open.session.ranks.get(0).key(), AscendNames.FRAMEWORK_PROCESS),
                                    ""),
                            0,
                            open.timeline.camera.span()),
                    RunSession.Move.SCROLL);
        }
        long runNs = open.session.run.durationNs();
        long durationNs = (long) ((double) runNs * ZOOMS[Math.max(0, frames) / FRAMES_PER_ZOOM]);
        // To and fro over the view's width, at half of it a second.
        long startNs = Math.abs(nowNs / 1_000_000 % 4_000 - 2_000) * durationNs / 2_000;
        open.timeline.camera.show(new TimeSpan(startNs, startNs + durationNs));
    }
}
