package dev.ridgeline.ui.timeline;

import dev.ridgeline.timeline.TimelineRaster;
import dev.ridgeline.timeline.Viewport;
import dev.ridgeline.ui.async.LatestQueryRunner;
import dev.ridgeline.ui.run.RunSession;
import dev.ridgeline.ui.tracks.RenderedFrame;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/**
 * Draws the frames in the background. While the view is panned, one picture of twice its width serves many frames, whatever the
 * trace's density. Once it rests, it is drawn for itself again, which puts the labels back in sight.
 */
final class FrameRenderer {
    private static final int EXACT = 0;
    private static final int WIDE = 1;
    private static final long REST_NS = 120_000_000;

    final ObjectProperty<Optional<RenderedFrame>> frame = new SimpleObjectProperty<>(Optional.empty());
    private final LatestQueryRunner drawing;
    private final LatestQueryRunner resting;
    /** Only the drawing channel touches them, and the view copies each frame before the next is begun. */
    private final TimelineRaster[] rasters = {new TimelineRaster(1, 1), new TimelineRaster(1, 1)};

    private RenderedFrame.@Nullable Request wanted;
    private @Nullable RenderedFrame wide;
    private boolean isWidening;
    /** Counts the changes after which no earlier picture will do. */
    private int generation;

    FrameRenderer(RunSession session) {
        drawing = session.latestQueryRunner();
        resting = session.latestQueryRunner();
    }

    void show(RenderedFrame.Request request) {
        boolean isPan = wanted != null
                && request.isShiftOf(wanted)
                && request.view().startNs() != wanted.view().startNs();
        boolean goesRight =
                wanted != null && request.view().startNs() > wanted.view().startNs();
        wanted = request;
        resting.cancel();
        if (!isPan) {
            generation++;
            wide = null;
            drawExactly(request);
            return;
        }
        if (wide != null && covers(wide, request, 0)) {
            frame.set(Optional.of(wide.partFor(request)));
        }
        if (!isWidening
                && (wide == null
                        || !covers(
                                wide,
                                request,
                                (goesRight ? 1 : -1) * request.view().durationNs() / 6))) {
            drawWide(request, goesRight);
        }
        resting.submit(
                progress -> {
                    LockSupport.parkNanos(REST_NS);
                    return request;
                },
                this::drawExactly);
    }

    private void drawExactly(RenderedFrame.Request request) {
        isWidening = false;
        drawing.submitWithoutCancelling(() -> draw(request, EXACT), drawn -> {
            if (request.equals(wanted) || wide == null) {
                frame.set(Optional.of(drawn));
            }
        });
    }

    /** Most of the extra width lies ahead. */
    private void drawWide(RenderedFrame.Request request, boolean goesRight) {
        Viewport view = request.view();
        int begunIn = generation;
        isWidening = true;
        drawing.submitWithoutCancelling(
                () -> draw(
                        request.of(new Viewport(
                                view.startNs() - view.durationNs() / 10 * (goesRight ? 1 : 9),
                                2 * view.durationNs(),
                                2 * view.width())),
                        WIDE),
                drawn -> {
                    isWidening = false;
                    wide = begunIn == generation ? drawn : null;
                    frame.set(Optional.of(drawn.partFor(
                            wide != null && wanted != null && covers(drawn, wanted, 0) ? wanted : request)));
                });
    }

    private RenderedFrame draw(RenderedFrame.Request request, int raster) {
        int width = Math.max(1, request.pixels(request.view().width()));
        int height = Math.max(1, request.pixels(request.height()));
        if (rasters[raster].width != width || rasters[raster].height != height) {
            rasters[raster] = new TimelineRaster(width, height);
        }
        return new RenderedFrame(request, rasters[raster], raster == EXACT);
    }

    /** @param aheadNs how much further the view may move */
    private static boolean covers(RenderedFrame drawn, RenderedFrame.Request request, long aheadNs) {
        return drawn.request.view().startNs() <= request.view().startNs() + Math.min(0, aheadNs)
                && request.view().endNs() + Math.max(0, aheadNs)
                        <= drawn.request.view().endNs();
    }
}
