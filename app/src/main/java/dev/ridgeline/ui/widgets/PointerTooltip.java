package dev.ridgeline.ui.widgets;

import javafx.geometry.Bounds;
import javafx.scene.control.Label;
import org.jspecify.annotations.Nullable;

/** A tooltip that follows the pointer at once, inside its pane. */
public final class PointerTooltip extends Label {
    private static final double OFFSET = 14;

    public PointerTooltip() {
        getStyleClass().add("tip");
        setMouseTransparent(true);
        setManaged(false);
        setVisible(false);
    }

    /** Null hides it. */
    public void show(@Nullable String text, double x, double y) {
        setVisible(text != null);
        if (text != null) {
            setText(text);
            applyCss();
            autosize();
            Bounds room = getParent().getLayoutBounds();
            relocate(
                    Math.max(0, x + OFFSET + getWidth() > room.getWidth() ? x - OFFSET - getWidth() : x + OFFSET),
                    Math.max(0, y + OFFSET + getHeight() > room.getHeight() ? y - OFFSET - getHeight() : y + OFFSET));
        }
    }
}
