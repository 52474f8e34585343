package dev.ridgeline.ui.tracks;

import dev.ridgeline.model.LaneRole;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.SliceMeaning;
import dev.ridgeline.text.Units;
import dev.ridgeline.timeline.Lane;
import dev.ridgeline.timeline.RangeTotals.Lanes;
import dev.ridgeline.timeline.RowSampler;
import dev.ridgeline.timeline.SliceRow;
import dev.ridgeline.timeline.TimelineRaster;
import dev.ridgeline.ui.format.TextFitting;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.run.OpenCapture;
import dev.ridgeline.ui.run.SelectedItem;
import dev.ridgeline.ui.theme.Palette;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One of the vendor's lanes, drawn from the columns of each capture that has it. */
final class StoredTrack extends Track {
    /** The lane in one capture. */
    record CaptureLane(OpenCapture capture, Lane lane) {
        String key() {
            return capture.keyOf(lane);
        }
    }

    /** How much of its colour a slice keeps when a search passes it over. */
    private static final float DIMMED = 0.22f;

    /** A collapsed lane lays so many of its rows over each other. */
    private static final int FOLDED_ROWS = 16;

    /** A device stream with more rows than this holds a collective's many parallel pieces, and starts collapsed. */
    private static final int STREAM_ROWS = 3;

    private final List<CaptureLane> parts;
    private final int rows;

    /** Python stacks are so deep that they would push the device out of sight. */
    private final boolean holdsFrames;

    StoredTrack(List<CaptureLane> parts) {
        super(parts.get(0).key(), parts.get(0).lane.name());
        this.parts = parts;
        this.holdsFrames = parts.get(0)
                        .capture
                        .timeline()
                        .meaningOf(parts.get(0).lane.rows().get(0).first())
                == SliceMeaning.PYTHON_FRAME;
        this.rows =
                parts.stream().mapToInt(part -> part.lane.rows().size()).max().orElse(1);
    }

    @Override
    public boolean hasSlices() {
        return true;
    }

    @Override
    boolean startsExpanded() {
        return rows <= (parts.get(0).lane.role() == LaneRole.DEVICE_STREAM ? STREAM_ROWS : Integer.MAX_VALUE)
                && !holdsFrames;
    }

    @Override
    int rows(boolean expanded) {
        return expanded ? rows : 1;
    }

    @Override
    void drawRow(RenderedFrame.RowPainter painter, int row, boolean expanded) {
        List<TimelineRaster.Layer> layers = new ArrayList<>();
        for (int depth = expanded ? row : Math.min(rows, FOLDED_ROWS) - 1; depth >= row; depth--) {
            int shown = depth;
            withRow(depth)
                    .forEach(part -> layers.add(new TimelineRaster.Layer(
                            part.lane.rows().get(shown),
                            painter.sampler(part.capture.shiftNs),
                            new SliceStyle(part.capture, painter, shown == row))));
        }
        painter.drawRows(layers, 1, ROW_HEIGHT, Palette.BACKGROUND);
    }

    /** Its first row in one quiet colour, with a search's matches standing out. */
    Stream<TimelineRaster.Layer> collapsedLayers(RenderedFrame.RowPainter painter) {
        int quiet = Palette.IDLE.argb();
        int matching = Palette.ACCENT.argb();
        return parts.stream().flatMap(part -> {
            BitSet matches = painter.matchesIn(part.capture);
            RowSampler sampler = painter.sampler(part.capture.shiftNs);
            return Stream.of(new TimelineRaster.Layer(part.lane.rows().get(0), sampler, new TimelineRaster.Style() {
                @Override
                public int colorOf(int slice, int name) {
                    return matches != null && matches.get(slice) ? matching : quiet;
                }

                @Override
                public @Nullable BitSet marked() {
                    return matches;
                }
            }));
        });
    }

    @Override
    public Optional<SelectedItem> pick(PointerPosition pointer) {
        return find(pointer, OpenCapture::focusOn);
    }

    @Override
    public Optional<String> describe(PointerPosition pointer) {
        return find(
                pointer,
                (capture, slice) -> WindowText.get(
                        "tip.slice",
                        TextFitting.fit(capture.timeline().nameOf(slice), 110),
                        Units.duration(capture.timeline().spanOf(slice).durationNs()),
                        Units.duration(capture.timeline().selfNsOf(slice))));
    }

    @Override
    public Optional<SelectedItem> adjacentItem(SelectedItem from, int direction) {
        int row = from.position().row();
        List<CaptureLane> holders = withRow(row).toList();
        for (int index = 0; index < holders.size() && from.slice() != null; index++) {
            if (holders.get(index).capture.member.id().equals(from.capture())) {
                SliceRow own = holders.get(index).lane.rows().get(row);
                int next = from.slice().slice() + direction;
                if (next >= own.first() && next < own.end()) {
                    return Optional.of(holders.get(index).capture.focusOn(next));
                } else if (index + direction >= 0 && index + direction < holders.size()) {
                    SliceRow other = holders.get(index + direction).lane.rows().get(row);
                    return Optional.of(holders.get(index + direction)
                            .capture
                            .focusOn(direction > 0 ? other.first() : other.end() - 1));
                }
            }
        }
        return Optional.empty();
    }

    @Override
    public Stream<Lanes> lanes() {
        return parts.stream().map(part -> new Lanes(part.capture.timeline(), part.capture.shiftNs, List.of(part.lane)));
    }

    private Stream<CaptureLane> withRow(int row) {
        return parts.stream().filter(part -> row < part.lane.rows().size());
    }

    private <T> Optional<T> find(PointerPosition pointer, BiFunction<OpenCapture, Integer, T> answer) {
        for (int row = pointer.row(); row < (pointer.expanded() ? pointer.row() + 1 : FOLDED_ROWS); row++) {
            for (CaptureLane part : withRow(row).toList()) {
                int slice = part.lane
                        .rows()
                        .get(row)
                        .sliceNear(pointer.timeNs() - part.capture.shiftNs, pointer.toleranceNs());
                if (slice != Missing.INDEX) {
                    return Optional.of(answer.apply(part.capture, slice));
                }
            }
        }
        return Optional.empty();
    }

    private static final class SliceStyle implements TimelineRaster.Style {
        private final OpenCapture capture;
        private final RenderedFrame.RowPainter painter;
        private final boolean labelled;
        private final @Nullable BitSet matches;
        private final int background = Palette.BACKGROUND.argb();

        SliceStyle(OpenCapture capture, RenderedFrame.RowPainter painter, boolean labelled) {
            this.labelled = labelled;
            this.capture = capture;
            this.painter = painter;
            this.matches = painter.matchesIn(capture);
        }

        @Override
        public int colorOf(int slice, int name) {
            int color = capture.colourOf(slice, name).argb();
            return isDimmed(slice) ? TimelineRaster.blend(background, color, DIMMED) : color;
        }

        @Override
        public @Nullable BitSet marked() {
            return matches;
        }

        @Override
        public void placed(int from, int to, int slice) {
            if (labelled && painter.hasRoomForLabel(from, to)) {
                int name = capture.timeline().nameIdOf(slice);
                painter.label(
                        from,
                        to,
                        capture.timeline().name(name),
                        isDimmed(slice)
                                ? TimelineRaster.blend(background, Palette.MUTED.argb(), 0.6f)
                                : Palette.textOn(colorOf(slice, name)));
            }
        }

        private boolean isDimmed(int slice) {
            return matches != null && !matches.get(slice);
        }
    }
}
