package dev.ridgeline.ui.tracks;

import static java.util.Comparator.comparingLong;

import dev.ridgeline.model.Missing;
import dev.ridgeline.timeline.InMemorySliceRow;
import dev.ridgeline.timeline.RowSampler;
import dev.ridgeline.timeline.TimelineRaster;
import dev.ridgeline.timeline.Viewport;
import dev.ridgeline.ui.run.ColouredSegment;
import dev.ridgeline.ui.run.DerivedSpan;
import dev.ridgeline.ui.run.SelectedItem;
import dev.ridgeline.ui.theme.Palette;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** One of our own lanes, drawn from results. */
final class DerivedTrack extends Track {
    /** One row of items, and the same row cut into pieces. */
    private record Row(
            InMemorySliceRow spans, List<DerivedSpan> items, InMemorySliceRow pieces, List<Palette> colours) {}

    /** Items that would need more rows are left out. */
    private static final int MOST_ROWS = 40;

    private final List<Row> rows = new ArrayList<>();

    DerivedTrack(String key, String title, List<DerivedSpan> items) {
        super(key, title);
        items.stream().sorted(comparingLong(item -> item.span().startNs())).forEachOrdered(this::place);
    }

    @Override
    int rows(boolean expanded) {
        return expanded ? rows.size() : 1;
    }

    List<TimelineRaster.Layer> layers(RenderedFrame.RowPainter painter) {
        return rows.stream()
                .map(row -> new TimelineRaster.Layer(
                        row.pieces,
                        painter.sampler(0),
                        (piece, name) -> row.colours.get(piece).argb()))
                .toList();
    }

    @Override
    void drawRow(RenderedFrame.RowPainter painter, int index, boolean expanded) {
        Row row = rows.get(index);
        painter.drawRows(List.of(layers(painter).get(index)), 1, ROW_HEIGHT, Palette.BACKGROUND);
        forEachWide(row.pieces, painter, (from, to, piece) -> {
            if (row.colours.get(piece) == Palette.WAITING) {
                painter.hatch(from, to, Palette.WAITING_STRIPE);
            }
        });
        forEachWide(row.spans, painter, (from, to, item) -> label(painter, from, to, row.items.get(item)));
    }

    @Override
    public Optional<SelectedItem> pick(PointerPosition pointer) {
        return itemAt(pointer.row(), indexAt(pointer)).map(item -> item.focusOn(key(), pointer.row()));
    }

    @Override
    public Optional<String> describe(PointerPosition pointer) {
        return itemAt(pointer.row(), indexAt(pointer)).map(DerivedSpan::label);
    }

    @Override
    public Optional<SelectedItem> adjacentItem(SelectedItem from, int direction) {
        int row = Math.min(from.position().row(), rows.size() - 1);
        return itemAt(
                        row,
                        rows.get(row)
                                        .spans
                                        .firstStartingAtOrAfter(
                                                from.position().span().startNs(), 0)
                                + direction)
                .map(item -> item.focusOn(key(), row));
    }

    private interface Wide {
        void accept(int from, int to, int index);
    }

    private static void forEachWide(InMemorySliceRow row, RenderedFrame.RowPainter painter, Wide action) {
        painter.sampler(0).sample(row, null, new RowSampler.Columns() {
            @Override
            public void whole(int from, int to, int index, int name) {
                action.accept(from, to, index);
            }

            @Override
            public void mixed(int column, int index, int name, float busy) {}
        });
    }

    /** A label goes on the item's widest visible piece, where it has one background. */
    private static void label(RenderedFrame.RowPainter painter, int from, int to, DerivedSpan item) {
        if (!painter.hasRoomForLabel(from, to)) {
            return;
        }
        Viewport view = painter.sampler(0).view;
        ColouredSegment widest = Collections.max(
                item.segments(),
                comparingLong(segment ->
                        Math.min(segment.endNs(), view.endNs()) - Math.max(segment.startNs(), view.startNs())));
        painter.label(
                (int) Math.max(from, view.pixelOf(widest.startNs())),
                (int) Math.min(to, view.pixelOf(widest.endNs())),
                item.label(),
                Palette.textOn(widest.colour().argb()));
        if (item.segments().size() > 1) {
            painter.outline(item.span());
        }
    }

    private int indexAt(PointerPosition pointer) {
        return pointer.row() < rows.size()
                ? rows.get(pointer.row()).spans.sliceNear(pointer.timeNs(), pointer.toleranceNs())
                : Missing.INDEX;
    }

    private Optional<DerivedSpan> itemAt(int row, int index) {
        return index >= 0 && index < rows.get(row).items.size()
                ? Optional.of(rows.get(row).items.get(index))
                : Optional.empty();
    }

    private void place(DerivedSpan item) {
        Row row = rows.stream()
                .filter(known -> known.spans.isFreeAt(item.span().startNs()))
                .findFirst()
                .orElse(null);
        if (row == null && rows.size() == MOST_ROWS) {
            return;
        } else if (row == null) {
            row = new Row(new InMemorySliceRow(), new ArrayList<>(), new InMemorySliceRow(), new ArrayList<>());
            rows.add(row);
        }
        row.spans.add(item.span().startNs(), item.span().endNs());
        row.items.add(item);
        for (ColouredSegment segment : item.segments()) {
            row.pieces.add(segment.startNs(), segment.endNs());
            row.colours.add(segment.colour());
        }
    }
}
