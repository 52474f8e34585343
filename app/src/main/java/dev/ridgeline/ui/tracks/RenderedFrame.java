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

/** One picture of the lanes: pixels, with their labels. Positions are in the screen's logical pixels. */
public final class RenderedFrame {
    /** About the width of a character of a label. */
    public static final double CHARACTER_WIDTH = 6.4;

    private static final int NARROWEST_LABEL = 26;

    private static final int PADDING = 3;

    /** A label, in a row with that top. */
    public record Text(double x, int top, double width, String text, int color) {}

    /** A box around a stretch of the row with that top. */
    record Outline(TimeSpan span, int top) {}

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

        public Request of(Viewport other) {
            return new Request(other, layout, scrollY, height, scale, matches);
        }

        /** Whether it differs from the other in nothing but its start. */
        @SuppressWarnings("ReferenceEquality") // Comparing a search's matches would take longer than a frame.
        public boolean isShiftOf(Request other) {
            return view.durationNs() == other.view.durationNs()
                    && view.width() == other.view.width()
                    && layout == other.layout
                    && scrollY == other.scrollY
                    && height == other.height
                    && scale == other.scale
                    && matches == other.matches;
        }
    }

    public final Request request;
    public final TimelineRaster raster;
    /** With their tops counted from the frame's. */
    public final List<TrackLayout.Placed> tracks;

    /** The frame that drew the pixels. It is another one, and wider, while the view is being panned. */
    public final RenderedFrame source;

    private final Queue<Text> labels = new ConcurrentLinkedQueue<>();
    private final Queue<Outline> outlines = new ConcurrentLinkedQueue<>();
    private final Map<Long, RowSampler> samplers = new ConcurrentHashMap<>();

    /**
     * Draws the visible rows. The pinned ones go last, over those that have scrolled under them.
     *
     * @param isAwaited whether to use all cores. What is drawn ahead leaves them to the frames on show
     */
    public RenderedFrame(Request request, TimelineRaster raster, boolean isAwaited) {
        this.request = request;
        this.raster = raster;
        this.source = this;
        this.tracks = request.layout.visible(request.scrollY, request.height);
        raster.fill(0, raster.height, Palette.BACKGROUND.argb());
        draw(false, request.layout.pinnedHeight, isAwaited);
        raster.fill(0, request.pixels(request.layout.pinnedHeight), Palette.BACKGROUND.argb());
        draw(true, 0, isAwaited);
        LabelPainter.paint(this);
    }

    private RenderedFrame(Request request, RenderedFrame source) {
        this.request = request;
        this.source = source;
        this.raster = source.raster;
        this.tracks = source.tracks;
    }

    /** The part of it that a narrower view at the same zoom shows. It has no list of labels. */
    public RenderedFrame partFor(Request narrower) {
        return new RenderedFrame(narrower, this);
    }

    /** The raster's column at which the view starts. */
    public int firstColumn() {
        return Math.max(
                0,
                Math.min(
                        raster.width - request.pixels(request.view.width()),
                        request.pixels(source.request.view.pixelOf(request.view.startNs()))));
    }

    public Collection<Text> labels() {
        return labels;
    }

    Collection<Outline> outlines() {
        return outlines;
    }

    private void draw(boolean pinned, int ceiling, boolean onAllCores) {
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
        (onAllCores ? rows.parallelStream() : rows.stream()).forEach(Runnable::run);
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

    public boolean hasSlices() {
        return tracks.stream().anyMatch(placed -> placed.track().hasSlices());
    }
}
