package dev.ridgeline.ui.timeline;

import dev.ridgeline.timeline.Raster;
import dev.ridgeline.ui.support.Messages;
import dev.ridgeline.ui.support.Palette;
import java.nio.IntBuffer;
import javafx.geometry.Orientation;
import javafx.geometry.Rectangle2D;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollBar;
import javafx.scene.image.ImageView;
import javafx.scene.image.PixelBuffer;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;

/** The timeline's pixels, its scroll bar, its legend, and its keys and gestures. */
public final class TimelineView extends BorderPane {
    private static final double KEY_ZOOM = 1.4;
    private static final double WHEEL_ZOOM_PER_PIXEL = 1.006;
    private static final int KEY_PAN_PIXELS = 80;

    private final TimelineViewModel model;
    private final ImageView picture = new ImageView();
    private final Overlay overlay = new Overlay();
    private @Nullable PixelBuffer<IntBuffer> pixels;
    private double pointerX = Double.NaN;
    private double pointerY;

    public TimelineView(TimelineViewModel model) {
        this.model = model;
        setId("timeline");
        setFocusTraversable(true);
        picture.relocate(Overlay.NAMES_WIDTH, Overlay.RULER_HEIGHT);
        picture.setManaged(false);
        overlay.setManaged(false);
        overlay.setId("lanes");
        Pane lanes = new Pane(picture, overlay);
        lanes.layoutBoundsProperty().addListener((observed, before, now) -> {
            overlay.setWidth(now.getWidth());
            overlay.setHeight(now.getHeight());
            model.resize((int) now.getWidth() - Overlay.NAMES_WIDTH, (int) now.getHeight() - Overlay.RULER_HEIGHT);
        });
        setCenter(lanes);
        setRight(scrollBar());
        setBottom(legend());
        model.frame().addListener((observed, before, now) -> now.ifPresent(this::show));
        model.selected()
                .addListener((observed, before, now) ->
                        model.frame().getValue().ifPresent(frame -> overlay.draw(frame, now)));
        listenToPointer();
        setOnKeyPressed(this::onKey);
    }

    private void show(Frame frame) {
        Raster raster = frame.raster();
        if (pixels == null || pixels.getWidth() != raster.width() || pixels.getHeight() != raster.height()) {
            pixels = new PixelBuffer<>(
                    raster.width(),
                    raster.height(),
                    IntBuffer.allocate(raster.pixels().length),
                    PixelFormat.getIntArgbPreInstance());
            picture.setImage(new WritableImage(pixels));
        }
        pixels.updateBuffer(buffer -> {
            buffer.getBuffer().put(0, raster.pixels());
            return new Rectangle2D(0, 0, raster.width(), raster.height());
        });
        overlay.draw(frame, model.selected().getValue());
    }

    private ScrollBar scrollBar() {
        ScrollBar bar = new ScrollBar();
        bar.setOrientation(Orientation.VERTICAL);
        bar.setUnitIncrement(Track.ROW_HEIGHT);
        bar.blockIncrementProperty().bind(overlay.heightProperty());
        bar.maxProperty().bind(model.scrollLimit());
        bar.visibleAmountProperty()
                .bind(overlay.heightProperty()
                        .multiply(bar.maxProperty())
                        .divide(bar.maxProperty().add(overlay.heightProperty()).add(1)));
        bar.visibleProperty().bind(model.scrollLimit().greaterThan(0));
        bar.valueProperty().bindBidirectional(model.scrollY());
        return bar;
    }

    private static HBox legend() {
        Region gap = new Region();
        HBox.setHgrow(gap, Priority.ALWAYS);
        Label keys = new Label(Messages.get("timeline.keys"));
        keys.getStyleClass().add("text-muted");
        HBox legend = new HBox(
                16,
                swatch("legend.hidden", Palette.HIDDEN),
                swatch("legend.exposed", Palette.EXPOSED),
                swatch("legend.waiting", Palette.WAITING),
                gap,
                keys);
        legend.getStyleClass().add("legend");
        return legend;
    }

    private static Label swatch(String key, int color) {
        return new Label(Messages.get(key), new javafx.scene.shape.Rectangle(12, 12, Palette.paint(color)));
    }

    private void listenToPointer() {
        overlay.setOnMouseMoved(this::track);
        overlay.setOnMouseExited(event -> pointerX = Double.NaN);
        overlay.setOnMousePressed(event -> {
            track(event);
            requestFocus();
        });
        overlay.setOnMouseDragged(event -> {
            model.pan(pointerX - (event.getX() - Overlay.NAMES_WIDTH));
            model.scroll(pointerY - event.getY());
            track(event);
        });
        overlay.setOnMouseClicked(event -> {
            if (event.isStillSincePress() && event.getY() >= Overlay.RULER_HEIGHT) {
                model.click(event.getX() - Overlay.NAMES_WIDTH, (int) event.getY() - Overlay.RULER_HEIGHT);
            }
        });
        overlay.setOnScroll(event -> {
            if (event.isShortcutDown()) {
                model.zoom(Math.pow(WHEEL_ZOOM_PER_PIXEL, event.getDeltaY()), anchor());
            } else {
                model.pan(-event.getDeltaX());
                model.scroll(-event.getDeltaY());
            }
        });
        overlay.setOnZoom(event -> model.zoom(event.getZoomFactor(), anchor()));
    }

    private void track(MouseEvent event) {
        pointerX = event.getX() - Overlay.NAMES_WIDTH;
        pointerY = event.getY();
    }

    /** Zooming is about the pointer, or about the middle when the pointer is elsewhere. */
    private double anchor() {
        return pointerX >= 0 ? pointerX : model.viewport().width() / 2.0;
    }

    private void onKey(KeyEvent event) {
        switch (event.getCode()) {
            case W -> model.zoom(KEY_ZOOM, anchor());
            case S -> model.zoom(1 / KEY_ZOOM, anchor());
            case A, LEFT -> model.pan(-KEY_PAN_PIXELS);
            case D, RIGHT -> model.pan(KEY_PAN_PIXELS);
            case UP -> model.scroll(-2 * Track.ROW_HEIGHT);
            case DOWN -> model.scroll(2 * Track.ROW_HEIGHT);
            case F -> model.focusSelection();
            case DIGIT0, NUMPAD0 -> model.showAll();
            default -> {
                return;
            }
        }
        event.consume();
    }
}
