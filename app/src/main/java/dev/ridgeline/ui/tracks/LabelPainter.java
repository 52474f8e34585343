package dev.ridgeline.ui.tracks;

import dev.ridgeline.timeline.TimelineRaster;
import dev.ridgeline.timeline.Viewport;
import dev.ridgeline.ui.theme.Palette;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.DataBufferInt;
import java.awt.image.Raster;

/** Writes a frame's labels and outlines into its pixels. Without a graphics card, a canvas over the lanes would double the cost of a frame. */
final class LabelPainter {
    private static final Font FONT = new Font(Font.SANS_SERIF, Font.PLAIN, 11);
    private static final ColorModel COLOURS = new BufferedImage(1, 1, BufferedImage.TYPE_INT_ARGB_PRE).getColorModel();
    private static final float BASELINE = 13.5f;

    private LabelPainter() {}

    static void paint(RenderedFrame frame) {
        TimelineRaster raster = frame.raster;
        Graphics2D pen = new BufferedImage(
                        COLOURS,
                        Raster.createWritableRaster(
                                COLOURS.createCompatibleSampleModel(raster.width, raster.height),
                                new DataBufferInt(raster.pixels, raster.pixels.length),
                                null),
                        true,
                        null)
                .createGraphics();
        pen.scale(frame.request.scale(), frame.request.scale());
        pen.setFont(FONT);
        pen.setRenderingHint(RenderingHints.KEY_TEXT_ANTIALIASING, RenderingHints.VALUE_TEXT_ANTIALIAS_ON);
        Viewport view = frame.request.view();
        pen.setColor(new Color(Palette.MUTED.argb()));
        for (RenderedFrame.Outline outline : frame.outlines()) {
            int from = (int) Math.floor(Math.max(-2, view.pixelOf(outline.span().startNs())));
            pen.drawRect(
                    from,
                    outline.top() + 1,
                    (int) Math.min(view.width() + 2, view.pixelOf(outline.span().endNs())) - from,
                    Track.ROW_HEIGHT - 2);
        }
        for (RenderedFrame.Text label : frame.labels()) {
            pen.setColor(new Color(label.color()));
            pen.setClip((int) label.x(), label.top(), (int) label.width() + 2, Track.ROW_HEIGHT);
            pen.drawString(label.text(), (float) Math.rint(label.x()), label.top() + BASELINE);
        }
        pen.dispose();
    }
}
