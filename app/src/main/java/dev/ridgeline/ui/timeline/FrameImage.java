package dev.ridgeline.ui.timeline;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.timeline.TimelineRaster;
import dev.ridgeline.ui.tracks.RenderedFrame;
import java.nio.IntBuffer;
import javafx.scene.image.Image;
import javafx.scene.image.PixelBuffer;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;
import org.jspecify.annotations.Nullable;

/** A copy of a frame's pixels that JavaFX can show. */
final class FrameImage {
    private @Nullable PixelBuffer<IntBuffer> pixels;
    private @Nullable WritableImage image;
    private @Nullable RenderedFrame copied;

    /** Frames that share their pixels are copied once. */
    Image of(RenderedFrame frame) {
        TimelineRaster raster = frame.raster;
        if (pixels == null || pixels.getWidth() != raster.width || pixels.getHeight() != raster.height) {
            pixels = new PixelBuffer<>(
                    raster.width,
                    raster.height,
                    IntBuffer.allocate(raster.pixels.length),
                    PixelFormat.getIntArgbPreInstance());
            image = new WritableImage(pixels);
        }
        if (!frame.source.equals(copied)) {
            copied = frame.source;
            pixels.updateBuffer(buffer -> {
                buffer.getBuffer().put(0, raster.pixels);
                return null;
            });
        }
        return requireNonNull(image);
    }
}
