package dev.ridgeline.ui.timeline;

import dev.ridgeline.store.UserData;
import dev.ridgeline.timeline.TimelineRaster;
import dev.ridgeline.ui.theme.Theme;
import dev.ridgeline.ui.tracks.RenderedFrame;
import java.nio.IntBuffer;
import java.util.stream.Stream;
import javafx.beans.InvalidationListener;
import javafx.beans.value.ObservableValue;
import javafx.collections.ObservableList;
import javafx.scene.Scene;
import javafx.scene.image.ImageView;
import javafx.scene.image.PixelBuffer;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;
import javafx.scene.layout.Pane;
import javafx.scene.shape.Rectangle;
import org.jspecify.annotations.Nullable;

/** The ruler, the tracks' names and their pixels. */
final class LanesPane extends Pane {
    private final TimelineViewModel model;
    private final ImageView picture = new ImageView();
    private final LabelOverlay overlay = new LabelOverlay();
    private final ObservableList<UserData.Marker> markers;
    private final ObservableValue<Number> scale = sceneProperty()
            .flatMap(Scene::windowProperty)
            .flatMap(javafx.stage.Window::renderScaleXProperty)
            .orElse(1.0);
    private @Nullable PixelBuffer<IntBuffer> pixels;

    LanesPane(TimelineViewModel model, ObservableList<UserData.Marker> markers) {
        this.model = model;
        this.markers = markers;
        setId("lanes");
        setFocusTraversable(true);
        setMinSize(0, 0);
        setPrefSize(0, 0);
        picture.relocate(LabelOverlay.NAMES_WIDTH, LabelOverlay.RULER_HEIGHT);
        picture.setSmooth(false);
        picture.setManaged(false);
        overlay.setManaged(false);
        getChildren().addAll(picture, overlay);
        Rectangle bounds = new Rectangle();
        bounds.widthProperty().bind(widthProperty());
        bounds.heightProperty().bind(heightProperty());
        setClip(bounds);
        Stream.of(layoutBoundsProperty(), scale).forEach(input -> input.subscribe((before, now) -> resize()));
        model.frame().subscribe((before, now) -> now.ifPresent(this::show));
        Stream.of(model.session.focus(), model.session.range, model.outline(), model.path.stops)
                .forEach(input -> input.subscribe((before, now) -> drawOverlay()));
        markers.addListener((InvalidationListener) observed -> drawOverlay());
        Theme.onChange(this, model::redraw);
    }

    private void resize() {
        overlay.setWidth(getWidth());
        overlay.setHeight(getHeight());
        model.resize(
                (int) getWidth() - LabelOverlay.NAMES_WIDTH,
                (int) getHeight() - LabelOverlay.RULER_HEIGHT,
                scale.getValue().doubleValue());
    }

    private void show(RenderedFrame frame) {
        TimelineRaster raster = frame.raster;
        if (pixels == null || pixels.getWidth() != raster.width || pixels.getHeight() != raster.height) {
            pixels = new PixelBuffer<>(
                    raster.width,
                    raster.height,
                    IntBuffer.allocate(raster.pixels.length),
                    PixelFormat.getIntArgbPreInstance());
            picture.setImage(new WritableImage(pixels));
        }
        pixels.updateBuffer(buffer -> {
            buffer.getBuffer().put(0, raster.pixels);
            return null;
        });
        picture.setFitWidth(frame.request.view().width());
        picture.setFitHeight(frame.request.height());
        drawOverlay();
    }

    private void drawOverlay() {
        model.frame()
                .getValue()
                .ifPresent(frame -> overlay.draw(
                        frame,
                        model.outline().getValue(),
                        markers,
                        model.session.focus().getValue(),
                        model.session.range.get(),
                        model.path.stops.get()));
    }
}
