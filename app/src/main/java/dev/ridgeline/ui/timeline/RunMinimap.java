package dev.ridgeline.ui.timeline;

import dev.ridgeline.analysis.capture.RoleSpan;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.timeline.Viewport;
import dev.ridgeline.ui.theme.Palette;
import dev.ridgeline.ui.theme.Theme;
import dev.ridgeline.ui.tracks.RenderedFrame;
import it.unimi.dsi.fastutil.longs.LongConsumer;
import java.util.stream.Stream;
import javafx.scene.Cursor;
import javafx.scene.canvas.Canvas;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;

/** The whole run, with the visible window as a handle. Drag the handle to pan, its edges to zoom, or beside it for a new window. */
final class RunMinimap extends Pane {
    private static final int HEIGHT = 34;
    private static final double EDGE = 5;

    private final TimelineViewModel model;
    private final VisibleTimeRange camera;
    private final Canvas canvas = new Canvas(1, HEIGHT);
    private final Region handle = new Region();
    private LongConsumer onDrag = timeNs -> {};

    RunMinimap(TimelineViewModel model) {
        this.model = model;
        this.camera = model.camera;
        setId("strip");
        handle.setId("strip-handle");
        handle.setManaged(false);
        canvas.setManaged(false);
        getChildren().addAll(canvas, handle);
        setMinSize(0, HEIGHT);
        setPrefHeight(HEIGHT);
        Stream.of(widthProperty(), model.outline()).forEach(input -> input.subscribe((before, now) -> redraw()));
        Theme.onChange(this, this::redraw);
        camera.viewProperty().subscribe((before, now) -> placeHandle());
        setOnMouseMoved(event -> setCursor(
                nearEdge(event.getX()) ? Cursor.H_RESIZE : isOnHandle(event.getX()) ? Cursor.OPEN_HAND : Cursor.TEXT));
        setOnMousePressed(event -> onDrag = dragFrom(event.getX()));
        setOnMouseDragged(event -> onDrag.accept(scale().timeAt(Math.max(0, Math.min(getWidth(), event.getX())))));
        setOnMouseClicked(event -> {
            if (event.isStillSincePress()) {
                camera.moveTo(
                        scale().timeAt(event.getX()) - camera.view().durationNs() / 2,
                        camera.view().durationNs());
            }
        });
    }

    private Viewport scale() {
        return new Viewport(camera.whole.startNs(), camera.whole.durationNs(), (int) Math.max(1, getWidth()));
    }

    private boolean isOnHandle(double x) {
        return x >= handle.getLayoutX()
                && x <= handle.getLayoutX() + handle.getWidth()
                && handle.getWidth() < getWidth() - 2;
    }

    private boolean nearEdge(double x) {
        return handle.getWidth() > 4 * EDGE
                && Math.min(Math.abs(x - handle.getLayoutX()), Math.abs(x - handle.getLayoutX() - handle.getWidth()))
                        <= EDGE;
    }

    private LongConsumer dragFrom(double x) {
        TimeSpan shown = camera.span();
        long pressedNs = scale().timeAt(x);
        if (isOnHandle(x) && !nearEdge(x)) {
            return timeNs -> camera.moveTo(shown.startNs() + timeNs - pressedNs, shown.durationNs());
        }
        long fixedNs = !nearEdge(x)
                ? pressedNs
                : x < handle.getLayoutX() + handle.getWidth() / 2 ? shown.endNs() : shown.startNs();
        return timeNs -> {
            if ((double) Math.abs(timeNs - fixedNs) > EDGE * scale().nsPerPixel()) {
                camera.moveTo(Math.min(fixedNs, timeNs), Math.abs(timeNs - fixedNs));
            }
        };
    }

    private void placeHandle() {
        double from = Math.max(
                0, Math.min(getWidth() - 4, scale().pixelOf(camera.view().startNs())));
        handle.resizeRelocate(
                Math.rint(from),
                0,
                Math.rint(Math.max(
                        4, Math.min(getWidth(), scale().pixelOf(camera.view().endNs())) - from)),
                HEIGHT);
    }

    private void redraw() {
        canvas.setWidth(getWidth());
        GraphicsContext pen = canvas.getGraphicsContext2D();
        pen.setFill(Palette.GROUP_BAND.paint());
        pen.fillRect(0, 0, getWidth(), HEIGHT);
        for (RoleSpan role : model.outline().getValue().roles()) {
            double from = Math.rint(scale().pixelOf(role.span().startNs()));
            pen.setFill(Palette.ofRole(role.role()).paint());
            pen.fillRect(
                    from, 3, Math.max(1, Math.rint(scale().pixelOf(role.span().endNs())) - from - 1), 12);
        }
        float[] activity = model.outline().getValue().activity();
        pen.setFill(Palette.COMPUTE.paint(0.55));
        for (int part = 0; part < activity.length; part++) {
            double from = Math.rint(getWidth() * part / activity.length);
            pen.fillRect(
                    from,
                    HEIGHT - 2 - activity[part] * 15,
                    Math.rint(getWidth() * (part + 1) / activity.length) - from,
                    activity[part] * 15);
        }
        pen.setFont(Ruler.SMALL);
        double freeFrom = 0;
        for (RunOutline.NumberedStep step : model.outline().getValue().steps()) {
            double x = Math.floor(scale().pixelOf(step.span().startNs()));
            if (x >= freeFrom) {
                pen.setFill(Palette.MUTED.paint());
                pen.fillRect(x, 3, 1, 11);
                pen.fillText(step.label(), x + 4, 13);
                freeFrom = x + step.label().length() * RenderedFrame.CHARACTER_WIDTH + 14;
            }
        }
        placeHandle();
    }
}
