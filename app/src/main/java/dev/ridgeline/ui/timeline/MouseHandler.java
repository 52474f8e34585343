package dev.ridgeline.ui.timeline;

import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.ui.format.TextFitting;
import dev.ridgeline.ui.run.TrackKeys;
import dev.ridgeline.ui.tracks.TrackLayout;
import dev.ridgeline.ui.widgets.PointerTooltip;
import java.util.Optional;
import javafx.geometry.Point2D;
import javafx.scene.control.ContextMenu;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.scene.layout.Region;

/** What the mouse and the touchpad do on the lanes. */
final class MouseHandler {
    private static final double WHEEL_ZOOM_PER_PIXEL = 1.006;
    private static final double DRAG_THRESHOLD = 4;

    private final TimelineViewModel model;
    private final LanesPane pane;
    private final PointerTooltip tip = new PointerTooltip();
    private final Region dropLine = new Region();
    private final ContextMenu menu = new ContextMenu();

    /** Counted from the lanes' corner; NaN while the pointer is elsewhere. */
    private double x = Double.NaN;

    private double y;
    private Point2D pressed = Point2D.ZERO;
    private long pressedNs;
    private Optional<TrackLayout.Placed> pressedTrack = Optional.empty();
    private boolean dragging;

    MouseHandler(TimelineViewModel model, LanesPane pane) {
        this.model = model;
        this.pane = pane;
        dropLine.setId("drop-line");
        dropLine.setManaged(false);
        dropLine.setVisible(false);
        pane.getChildren().addAll(dropLine, tip);
        pane.setOnMouseMoved(this::onMove);
        pane.setOnMouseExited(event -> {
            x = dragging ? x : Double.NaN;
            hideTip();
        });
        pane.setOnMousePressed(this::onPress);
        pane.setOnMouseDragged(this::onDrag);
        pane.setOnMouseReleased(this::onRelease);
        pane.setOnScroll(this::onScroll);
        pane.setOnZoom(event -> model.camera.zoom(event.getZoomFactor(), anchor()));
        pane.setOnContextMenuRequested(event -> (event.isKeyboardTrigger()
                        ? model.tracks.atCursor()
                        : model.tracks.at(event.getY() - Ruler.HEIGHT))
                .ifPresent(placed -> {
                    menu.getItems().setAll(TrackMenus.of(model.tracks, placed));
                    menu.show(pane, event.getScreenX(), event.getScreenY());
                }));
        model.camera.viewProperty().subscribe((before, now) -> hideTip());
    }

    boolean isOverLanes() {
        return x >= 0;
    }

    /** Zooming is about the pointer, or about the middle when the pointer is elsewhere. */
    double anchor() {
        return isOverLanes() ? x : model.camera.view().width() / 2.0;
    }

    private void track(MouseEvent event) {
        x = event.getX() - TrackNames.WIDTH;
        y = event.getY() - Ruler.HEIGHT;
    }

    private void onMove(MouseEvent event) {
        track(event);
        if (y < 0) {
            model.stopDescribing();
            tip.show(x < 0 ? null : TextFitting.exactly(model.camera.view().timeAt(x)), event.getX(), event.getY());
        } else {
            model.describe(x, y, text -> tip.show(text.orElse(null), event.getX(), event.getY()));
        }
    }

    private void onPress(MouseEvent event) {
        track(event);
        hideTip();
        menu.hide();
        pane.requestFocus();
        pressed = new Point2D(x, y);
        pressedNs = model.camera.view().timeAt(x);
        pressedTrack = model.tracks.at(y);
        dragging = false;
    }

    private void onDrag(MouseEvent event) {
        dragging |= pressed.distance(event.getX() - TrackNames.WIDTH, event.getY() - Ruler.HEIGHT) >= DRAG_THRESHOLD;
        if (!dragging || event.isSecondaryButtonDown()) {
            return;
        }
        Point2D before = new Point2D(x, y);
        track(event);
        if (event.isShortcutDown() || event.isShiftDown() || event.isMiddleButtonDown()) {
            model.camera.pan(before.getX() - x);
            model.tracks.scroll(before.getY() - y);
        } else if (pressed.getX() < 0) {
            dropLine.setVisible(dropTarget().isPresent());
            dropTarget()
                    .ifPresent(target -> dropLine.resizeRelocate(
                            0,
                            Ruler.HEIGHT + (y < pressed.getY() ? target.top() : target.bottom()) - 1,
                            pane.getWidth(),
                            2));
        } else {
            long timeNs = model.camera
                    .view()
                    .timeAt(Math.max(0, Math.min(model.camera.view().width(), x)));
            TimeSpan span = new TimeSpan(Math.min(pressedNs, timeNs), Math.max(pressedNs + 1, timeNs));
            if (pressed.getY() < 0) {
                model.selectRange(span);
            } else {
                model.selectRange(span, pressed.getY(), y);
            }
        }
    }

    private void onRelease(MouseEvent event) {
        if (dropLine.isVisible()) {
            pressedTrack.ifPresent(moved -> dropTarget()
                    .ifPresent(target -> model.tracks.move(
                            moved.track().key(), target.track().key())));
        } else if (!dragging && event.getButton() == MouseButton.PRIMARY && y >= 0) {
            if (event.getClickCount() == 2
                    && x >= 0
                    && pressedTrack
                            .filter(placed -> !placed.track().isHeading())
                            .isPresent()) {
                model.zoomToSelection();
            } else {
                model.click(x, y);
            }
        }
        dropLine.setVisible(false);
        dragging = false;
    }

    /** The sibling of the dragged track that the pointer is on, or under. */
    private Optional<TrackLayout.Placed> dropTarget() {
        return pressedTrack.flatMap(moved -> model.tracks.visible().stream()
                .filter(other -> other.pinned() == moved.pinned()
                        && other.top() <= y
                        && (other.pinned()
                                || TrackKeys.parent(other.track().key())
                                        .equals(TrackKeys.parent(moved.track().key()))))
                .reduce((upper, lower) -> lower)
                .filter(other -> !other.track().key().equals(moved.track().key())));
    }

    private void onScroll(ScrollEvent event) {
        hideTip();
        if (event.isShortcutDown()) {
            model.camera.zoom(Math.pow(WHEEL_ZOOM_PER_PIXEL, event.getDeltaY()), anchor());
        } else {
            model.camera.pan(-event.getDeltaX());
            model.tracks.scroll(-event.getDeltaY());
        }
    }

    private void hideTip() {
        model.stopDescribing();
        tip.show(null, 0, 0);
    }
}
