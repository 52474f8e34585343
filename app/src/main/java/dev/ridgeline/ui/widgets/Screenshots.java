package dev.ridgeline.ui.widgets;

import dev.ridgeline.io.OutputErrors;
import dev.ridgeline.ui.async.BackgroundExecutor;
import dev.ridgeline.ui.theme.Palette;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import javafx.animation.AnimationTimer;
import javafx.scene.Node;
import javafx.scene.SnapshotParameters;
import javafx.scene.image.Image;
import javafx.scene.image.PixelFormat;
import javafx.scene.transform.Transform;
import javax.imageio.ImageIO;

/** Saves what the window shows. */
public final class Screenshots {
    /** Layout can start more work a pulse after the last answer, so it must be quiet for several. */
    private static final int QUIET_PULSES = 5;

    private Screenshots() {}

    /** A picture at the screen's own resolution. */
    public static Image of(Node node) {
        double scale = node.getScene().getWindow().getRenderScaleX();
        SnapshotParameters parameters = new SnapshotParameters();
        parameters.setFill(Palette.BACKGROUND.paint());
        parameters.setTransform(Transform.scale(scale, scale));
        return node.snapshot(parameters, null);
    }

    /** Runs it once no query is pending. */
    public static void whenSettled(BackgroundExecutor background, Runnable action) {
        new AnimationTimer() {
            private int quiet;

            @Override
            public void handle(long now) {
                quiet = background.isIdle() ? quiet + 1 : 0;
                if (quiet == QUIET_PULSES) {
                    stop();
                    action.run();
                }
            }
        }.start();
    }

    public static void save(Image image, Path file) {
        int width = (int) image.getWidth();
        int height = (int) image.getHeight();
        int[] pixels = new int[width * height];
        image.getPixelReader().getPixels(0, 0, width, height, PixelFormat.getIntArgbInstance(), pixels, 0, width);
        BufferedImage picture = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
        picture.setRGB(0, 0, width, height, pixels, 0, width);
        try (OutputStream out = Files.newOutputStream(file)) {
            ImageIO.write(picture, "png", out);
        } catch (IOException failure) {
            throw OutputErrors.cannotWrite(file, failure);
        }
    }
}
