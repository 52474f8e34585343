package dev.ridgeline.ui.timeline;

import dev.ridgeline.store.UserData;
import dev.ridgeline.ui.run.SelectedItem;
import dev.ridgeline.ui.theme.Palette;
import dev.ridgeline.ui.theme.Theme;
import dev.ridgeline.ui.tracks.RenderedFrame;
import dev.ridgeline.ui.tracks.Track;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.InvalidationListener;
import javafx.beans.value.ObservableValue;
import javafx.collections.ObservableList;
import javafx.geometry.Rectangle2D;
import javafx.scene.Group;
import javafx.scene.Scene;
import javafx.scene.canvas.Canvas;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.image.ImageView;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import javafx.scene.paint.Color;
import javafx.scene.shape.Rectangle;

/** The ruler, the tracks' names and their pixels. */
final class LanesPane extends Pane {
    private final TimelineViewModel model;
    private final ImageView picture = new ImageView();
    private final TrackNames names = new TrackNames();
    private final Ruler ruler = new Ruler();
    /** It is hidden while nothing is selected, which halves the cost of a frame without a graphics card. */
    private final Canvas selection = new Canvas();

    private final Group lines = new Group();
    private final Rectangle pinnedEdge = new Rectangle();
    private final Region cursor = new Region();
    private final ObservableList<UserData.Marker> markers;
    private final ObservableValue<Number> scale = sceneProperty()
            .flatMap(Scene::windowProperty)
            .flatMap(javafx.stage.Window::renderScaleXProperty)
            .orElse(1.0);
    private final FrameImage exact = new FrameImage();
    private final FrameImage wide = new FrameImage();

    LanesPane(TimelineViewModel model, ObservableList<UserData.Marker> markers) {
        this.model = model;
        this.markers = markers;
        setId("lanes");
        setFocusTraversable(true);
        setMinSize(0, 0);
        setPrefSize(0, 0);
        picture.relocate(TrackNames.WIDTH, Ruler.HEIGHT);
        picture.setSmooth(false);
        ruler.relocate(TrackNames.WIDTH, 0);
        selection.relocate(TrackNames.WIDTH, Ruler.HEIGHT);
        Stream.of(picture, lines, pinnedEdge, names, ruler, selection).forEach(part -> part.setManaged(false));
        cursor.getStyleClass().add("keyboard-place");
        cursor.setManaged(false);
        cursor.setMouseTransparent(true);
        getChildren().addAll(picture, lines, pinnedEdge, selection, names, ruler, cursor);
        Rectangle bounds = new Rectangle();
        bounds.widthProperty().bind(widthProperty());
        bounds.heightProperty().bind(heightProperty());
        setClip(bounds);
        Stream.of(layoutBoundsProperty(), scale).forEach(input -> input.subscribe((before, now) -> resize()));
        model.frame().subscribe((before, now) -> now.ifPresent(this::show));
        Stream.of(model.session.focus(), model.session.range, model.outline(), model.path.stops, model.tracks.cursor)
                .forEach(input -> input.subscribe((before, now) -> drawOverlay()));
        markers.addListener((InvalidationListener) observed -> drawOverlay());
        Theme.onChange(this, model::redraw);
    }

    private void resize() {
        names.setHeight(getHeight());
        ruler.setWidth(Math.max(0, getWidth() - TrackNames.WIDTH));
        selection.setWidth(ruler.getWidth());
        selection.setHeight(Math.max(0, getHeight() - Ruler.HEIGHT));
        model.resize(
                (int) getWidth() - TrackNames.WIDTH,
                (int) getHeight() - Ruler.HEIGHT,
                scale.getValue().doubleValue());
    }

    private void show(RenderedFrame frame) {
        picture.setImage((frame.source.equals(frame) ? exact : wide).of(frame));
        picture.setViewport(new Rectangle2D(
                frame.firstColumn(),
                0,
                frame.request.pixels(frame.request.view().width()),
                frame.raster.height));
        picture.setFitWidth(frame.request.view().width());
        picture.setFitHeight(frame.request.height());
        drawOverlay();
    }

    private void drawOverlay() {
        cursor.setVisible(model.tracks.atCursor().isPresent());
        model.tracks
                .atCursor()
                .ifPresent(placed ->
                        cursor.resizeRelocate(0, Ruler.HEIGHT + placed.top(), TrackNames.WIDTH, Track.ROW_HEIGHT + 1));
        model.frame().getValue().ifPresent(frame -> {
            names.draw(frame);
            showLines(
                    ruler.draw(frame, model.outline().getValue(), markers, model.session.range.get()),
                    frame.request.layout().pinnedHeight);
            drawSelection(frame);
        });
    }

    /** The shapes are kept from frame to frame, since a new one must be styled. */
    private void showLines(List<Ruler.Line> vertical, int pinnedHeight) {
        while (lines.getChildren().size() < vertical.size()) {
            lines.getChildren().add(new Rectangle());
        }
        for (int place = 0; place < lines.getChildren().size(); place++) {
            Rectangle shape = (Rectangle) lines.getChildren().get(place);
            shape.setVisible(place < vertical.size());
            if (shape.isVisible()) {
                put(
                        shape,
                        vertical.get(place).x(),
                        0,
                        1,
                        getHeight(),
                        vertical.get(place).colour());
            }
        }
        pinnedEdge.setVisible(pinnedHeight > 0);
        put(pinnedEdge, 0, pinnedHeight - 2, getWidth(), 2, Palette.ACCENT.paint(0.6));
    }

    private void drawSelection(RenderedFrame frame) {
        Optional<SelectedItem> focus = model.session.focus().getValue();
        selection.setVisible(focus.isPresent()
                || model.session.range.get().isPresent()
                || !model.path.stops.get().isEmpty());
        if (selection.isVisible()) {
            GraphicsContext pen = selection.getGraphicsContext2D();
            pen.clearRect(0, 0, selection.getWidth(), selection.getHeight());
            SelectionPainter painter = new SelectionPainter(pen, frame);
            model.session.range.get().ifPresent(painter::drawRange);
            painter.drawPath(model.path.stops.get());
            focus.ifPresent(painter::drawFocus);
        }
    }

    private static void put(Rectangle shape, double x, double y, double width, double height, Color colour) {
        shape.setX(TrackNames.WIDTH + x);
        shape.setY(Ruler.HEIGHT + y);
        shape.setWidth(width);
        shape.setHeight(height);
        shape.setFill(colour);
    }
}
