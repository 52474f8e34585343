package dev.ridgeline.timeline;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An image of opaque ARGB pixels, drawn without a toolkit. All drawing is clipped to it, and threads may draw at once at different heights. */
public final class TimelineRaster {
    /** How much of its colour the least busy column still shows, so that a short slice never vanishes. */
    private static final float FAINTEST = 0.45f;

    /** Below this width, neighbours get no line between them. */
    private static final int SEPARATED_WIDTH = 4;

    /** Says what a row's slices look like. */
    public interface Style {
        /** @param name decides the colour where it can: looking the slice up costs a frame far more */
        int colorOf(int slice, int name);

        /** The slices that win a crowded column. */
        default @Nullable BitSet marked() {
            return null;
        }

        /** Told of each slice that fills some columns, which is where a label or a pattern can go. */
        default void placed(int from, int to, int slice) {}
    }

    /** A row, with the view of it on its own clock. */
    public record Layer(SliceRow row, RowSampler sampler, Style style) {}

    public final int width;
    public final int height;
    public final int[] pixels;

    public TimelineRaster(int width, int height) {
        this.width = width;
        this.height = height;
        this.pixels = new int[width * height];
    }

    /** Mixes two opaque colours; a share of 0 gives the first. */
    public static int blend(int first, int second, float share) {
        int weight = (int) (share * 256);
        int redBlue = ((first & 0xFF00FF) * (256 - weight) + (second & 0xFF00FF) * weight) >>> 8;
        int green = ((first & 0xFF00) * (256 - weight) + (second & 0xFF00) * weight) >>> 8;
        return 0xFF000000 | (redBlue & 0xFF00FF) | (green & 0xFF00);
    }

    public void fill(int top, int bottom, int color) {
        Arrays.fill(
                pixels,
                Math.min(height, Math.max(0, top)) * width,
                Math.max(0, Math.min(height, bottom)) * width,
                color);
    }

    /** Draws a row between two heights, over a plain background. */
    public void drawRow(SliceRow row, RowSampler sampler, int top, int bottom, int background, Style style) {
        drawRows(List.of(new Layer(row, sampler, style)), top, bottom, background);
    }

    /** Draws rows over each other, such as those of one lane in several captures. */
    public void drawRows(List<Layer> layers, int top, int bottom, int background) {
        int[] line = new int[width];
        Arrays.fill(line, background);
        layers.forEach(layer -> drawLayer(layer.row(), layer.sampler(), layer.style(), line, background));
        for (int y = Math.max(0, top); y < Math.min(height, bottom); y++) {
            System.arraycopy(line, 0, pixels, y * width, width);
        }
    }

    private void drawLayer(SliceRow row, RowSampler sampler, Style style, int[] line, int background) {
        sampler.sample(row, style.marked(), new RowSampler.Columns() {
            @Override
            public void whole(int from, int to, int slice, int name) {
                int color = style.colorOf(slice, name);
                Arrays.fill(line, from, to, color);
                if (to - from >= SEPARATED_WIDTH && to < width) {
                    line[to - 1] = blend(color, background, 0.5f);
                }
                style.placed(from, to, slice);
            }

            @Override
            public void mixed(int column, int slice, int name, float busy) {
                line[column] = blend(background, style.colorOf(slice, name), FAINTEST + (1 - FAINTEST) * busy);
            }
        });
    }

    /** Lays diagonal stripes over a rectangle, so that it differs from its neighbours by more than colour. */
    public void hatch(int from, int to, int top, int bottom, int color) {
        for (int y = Math.max(0, top); y < Math.min(height, bottom); y++) {
            for (int x = from + Math.floorMod(top - y - from, 7); x < to; x += 7) {
                pixels[y * width + x] = color;
            }
        }
    }

    /** Draws a filled graph; a height is a fraction of the space, and NaN leaves its column empty. */
    public void drawGraph(double[] heights, int top, int bottom, int background, int fill, int edge) {
        int[] line = new int[width];
        for (int x = 0; x < width; x++) {
            line[x] = Double.isNaN(heights[x]) ? bottom : bottom - 1 - (int) (heights[x] * (bottom - top - 1) + 0.5);
        }
        for (int y = Math.max(0, top); y < Math.min(height, bottom); y++) {
            drawGraphLine(line, y, background, fill, edge);
        }
    }

    /** Masks take the place of branches, which a jagged graph would make the processor guess wrong. */
    private void drawGraphLine(int[] line, int y, int background, int fill, int edge) {
        int start = y * width;
        for (int x = 0; x < width; x++) {
            int above = (y - line[x]) >> 31;
            int below = (line[x] - y) >> 31;
            pixels[start + x] = (background & above) | (fill & below) | (edge & ~(above | below));
        }
    }
}
