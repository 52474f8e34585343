package dev.ridgeline.ui.shell;

import dev.ridgeline.ui.theme.Palette;
import javafx.scene.SnapshotParameters;
import javafx.scene.canvas.Canvas;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.image.Image;
import javafx.scene.paint.Color;

/** Ridgeline's mark: a ridge of two peaks. */
final class Logo {
    private Logo() {}

    static Image of(int size) {
        Canvas canvas = new Canvas(size, size);
        GraphicsContext pen = canvas.getGraphicsContext2D();
        pen.scale(size / 32.0, size / 32.0);
        pen.setFill(Palette.COMPUTE.paint());
        pen.fillRoundRect(0, 0, 32, 32, 14, 14);
        pen.setFill(Palette.FORWARD.paint());
        pen.fillPolygon(new double[] {4, 11, 18}, new double[] {24, 13, 24}, 3);
        pen.setFill(Color.WHITE);
        pen.fillPolygon(new double[] {10, 19, 28}, new double[] {24, 7, 24}, 3);
        SnapshotParameters transparent = new SnapshotParameters();
        transparent.setFill(Color.TRANSPARENT);
        return canvas.snapshot(transparent, null);
    }
}
