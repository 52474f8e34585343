package dev.ridgeline.ui.timeline;

import dev.ridgeline.ui.run.SelectedItem;
import dev.ridgeline.ui.tracks.Track;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;

/** The timeline's keys. */
final class KeyHandler {
    private static final double ZOOM = 1.35;
    private static final double PAN_PIXELS = 80;

    private KeyHandler() {}

    /** Returns whether the key was one of them. */
    static boolean handle(KeyEvent event, TimelineViewModel model, double anchor) {
        if (event.isShortcutDown() || event.isAltDown()) {
            boolean wholeRun = event.getCode() == KeyCode.DIGIT0 || event.getCode() == KeyCode.NUMPAD0;
            if (wholeRun) {
                model.camera.showAll();
            }
            return wholeRun;
        }
        if (event.isShiftDown() && (event.getCode() == KeyCode.UP || event.getCode() == KeyCode.DOWN)) {
            model.tracks.moveCursor(event.getCode() == KeyCode.UP ? -1 : 1);
            return true;
        }
        return move(event.getCode(), model, anchor) || select(event.getCode(), model);
    }

    private static boolean move(KeyCode key, TimelineViewModel model, double anchor) {
        switch (key) {
            case W -> model.camera.zoom(ZOOM, anchor);
            case S -> model.camera.zoom(1 / ZOOM, anchor);
            case A, LEFT -> model.camera.pan(-PAN_PIXELS);
            case D, RIGHT -> model.camera.pan(PAN_PIXELS);
            case UP -> model.tracks.scroll(-2 * Track.ROW_HEIGHT);
            case DOWN -> model.tracks.scroll(2 * Track.ROW_HEIGHT);
            case PAGE_UP -> model.tracks.scroll(-0.9 * model.tracks.height());
            case PAGE_DOWN -> model.tracks.scroll(0.9 * model.tracks.height());
            case Z -> model.zoomToRange();
            case F -> model.zoomToSelection();
            case BACK_SPACE -> model.camera.undo();
            default -> {
                return false;
            }
        }
        return true;
    }

    private static boolean select(KeyCode key, TimelineViewModel model) {
        switch (key) {
            case COMMA -> model.selectBeside(-1);
            case PERIOD -> model.selectBeside(1);
            case OPEN_BRACKET -> model.follow(SelectedItem.LinkDirection.CAUSE);
            case CLOSE_BRACKET -> model.follow(SelectedItem.LinkDirection.EFFECT);
            case B -> model.follow(SelectedItem.LinkDirection.COUNTERPART);
            case M -> model.selectRangeOfFocus();
            case C -> model.path.toggle();
            case N -> model.path.step(1, model.camera.view().startNs());
            case P -> model.path.step(-1, model.camera.view().startNs());
            case ENTER -> model.activateCursor();
            case ESCAPE -> model.clearSelection();
            default -> {
                return false;
            }
        }
        return true;
    }
}
