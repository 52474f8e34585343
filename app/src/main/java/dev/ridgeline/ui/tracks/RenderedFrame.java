package dev.ridgeline.ui.tracks;

import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.timeline.RowSampler;
import dev.ridgeline.timeline.TimelineRaster;
import dev.ridgeline.timeline.Viewport;
import dev.ridgeline.ui.format.TextFitting;
import dev.ridgeline.ui.run.OpenCapture;
import dev.ridgeline.ui.theme.Palette;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** One picture of the lanes: pixels, and the text and outlines to go over them. Positions are in the screen's logical pixels. */
public final class RenderedFrame {
    /** About the width of a character of a label. */
    public static final double CHARACTER_WIDTH = 6.4;

    /** Text costs as much to draw as everything else together, so narrow slices get none. */
    private static final int NARROWEST_LABEL = 26;

    private static final int PADDING = 3;

    /** A label, in a row with that top. */
    public record Text(double x, int top, double width, String text, int color) {}

    /** A box around a stretch of the row with that top. */
    public record Outline(TimeSpan span, int top) {}

    /**
     * What to draw.
     *
     * @param scale the screen's pixels to a logical one
     * @param matches by capture; null if nothing is searched for
     */
    public record Request(
            Viewport view,
            TrackLayout layout,
            int scrollY,
            int height,
            double scale,
            @Nullable Map<String, BitSet> matches) {
        public int pixels(double logical) {
            return (int) Math.round(logical * scale);
        }
    }

    public final Request request;
    public final TimelineRaster raster;
    /** With their tops counted from the frame's. */
    public final List<TrackLayout.Placed> tracks;

    private final Queue<Text> labels = new ConcurrentLinkedQueue<>();
    private final Queue<Outline> outlines = new ConcurrentLinkedQueue<>();
    private final Map<Long, RowSampler> samplers = new ConcurrentHashMap<>();

    /** Draws the visible rows on all cores. The pinned ones go last, over those that have scrolled under them. */
    public RenderedFrame(Request request, TimelineRaster raster) {
        this.request = request;
        this.raster = raster;
        this.tracks = request.layout.visible(request.scrollY, request.height);
        raster.fill(0, raster.height, Palette.BACKGROUND.argb());
        draw(false, request.layout.pinnedHeight);
        raster.fill(0, request.pixels(request.layout.pinnedHeight), Palette.BACKGROUND.argb());
        draw(true, 0);
    }

    public Collection<Text> labels() {
        return labels;
    }

    public Collection<Outline> outlines() {
        return outlines;
    }

    private void draw(boolean pinned, int ceiling) {
        List<Runnable> rows = new ArrayList<>();
        for (TrackLayout.Placed placed : tracks) {
            int count = placed.pinned() == pinned ? placed.track().rows(placed.expanded()) : 0;
            int first = count == 1 ? 0 : Math.max(0, (ceiling - placed.top()) / Track.ROW_HEIGHT);
            for (int row = first; row < count && placed.top() + row * Track.ROW_HEIGHT < request.height; row++) {
                int index = row;
                rows.add(() -> placed.track()
                        .drawRow(
                                new RowPainter(placed.top() + index * Track.ROW_HEIGHT, ceiling),
                                index,
                                placed.expanded()));
            }
        }
        rows.parallelStream().forEach(Runnable::run);
    }

    /** Draws one row. Heights count from its top; columns are the raster's own. */
    final class RowPainter {
        private final int top;
        private final boolean showsText;

        private RowPainter(int top, int ceiling) {
            this.top = top;
            this.showsText = ceiling == 0 || top + PADDING >= ceiling;
        }

        /** @param shiftNs added to a row's times, it gives positions from the run's origin */
        RowSampler sampler(long shiftNs) {
            return samplers.computeIfAbsent(
                    shiftNs,
                    unseen -> new RowSampler(
                            new Viewport(request.view.startNs() - shiftNs, request.view.durationNs(), raster.width)));
        }

        @Nullable
        BitSet matchesIn(OpenCapture capture) {
            return request.matches == null ? null : request.matches.getOrDefault(capture.member.id(), new BitSet());
        }

        void fill(int from, int to, Palette colour) {
            raster.fill(y(from), y(to), colour.argb());
        }

        void drawRows(List<TimelineRaster.Layer> layers, int from, int to, Palette background) {
            raster.drawRows(layers, y(from), y(to), background.argb());
        }

        void drawGraph(double[] heights, int from, int to) {
            raster.drawGraph(
                    heights,
                    y(from),
                    y(to),
                    Palette.BACKGROUND.argb(),
                    TimelineRaster.blend(Palette.BACKGROUND.argb(), Palette.STEEL.argb(), 0.45f),
                    Palette.MUTED.argb());
        }

        void hatch(int from, int to, Palette colour) {
            raster.hatch(from, to, y(1), y(Track.ROW_HEIGHT), colour.argb());
        }

        boolean hasRoomForLabel(int from, int to) {
            return showsText && to - from >= NARROWEST_LABEL * request.scale;
        }

        void label(int from, int to, String text, int color) {
            if (hasRoomForLabel(from, to)) {
                double width = (to - from) / request.scale - 2 * PADDING;
                labels.add(new Text(
                        from / request.scale + PADDING,
                        top,
                        width,
                        TextFitting.fit(text, width / CHARACTER_WIDTH),
                        color));
            }
        }

        void outline(TimeSpan span) {
            outlines.add(new Outline(span, top));
        }

        private int y(int below) {
            return request.pixels(top + below);
        }
    }
}
