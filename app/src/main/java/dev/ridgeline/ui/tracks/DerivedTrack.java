package dev.ridgeline.ui.tracks;

import dev.ridgeline.model.Unknown;
import dev.ridgeline.timeline.ArrayRow;
import dev.ridgeline.timeline.Raster;
import dev.ridgeline.timeline.RowSampler;
import dev.ridgeline.timeline.Viewport;
import dev.ridgeline.ui.run.Focus;
import dev.ridgeline.ui.run.Item;
import dev.ridgeline.ui.run.Piece;
import dev.ridgeline.ui.support.Ink;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** One of our own lanes, drawn from results. */
final class DerivedTrack extends Track {
    /** One row of items, and the same row cut into pieces. */
    private record Row(ArrayRow spans, List<Item> items, ArrayRow pieces, List<Ink> inks) {}

    private final List<Row> rows = new ArrayList<>();

    DerivedTrack(String key, String title, List<Item> items) {
        super(key, title);
        items.stream()
                .sorted(Comparator.comparingLong(item -> item.span().startNs()))
                .forEachOrdered(this::place);
    }

    @Override
    int rows(boolean expanded) {
        return expanded ? rows.size() : 1;
    }

    List<Raster.Layer> layers(Frame.Brush brush) {
        return rows.stream()
                .map(row -> new Raster.Layer(
                        row.pieces,
                        brush.sampler(0),
                        (piece, name) -> row.inks.get(piece).argb()))
                .toList();
    }

    @Override
    void drawRow(Frame.Brush brush, int index, boolean expanded) {
        Row row = rows.get(index);
        brush.drawRows(List.of(layers(brush).get(index)), 1, ROW_HEIGHT, Ink.BACKGROUND);
        forEachWide(row.pieces, brush, (from, to, piece) -> {
            if (row.inks.get(piece) == Ink.WAITING) {
                brush.hatch(from, to, Ink.WAITING_STRIPE);
            }
        });
        forEachWide(row.spans, brush, (from, to, item) -> label(brush, from, to, row.items.get(item)));
    }

    @Override
    public Optional<Focus> pick(Probe probe) {
        return itemAt(probe.row(), indexAt(probe)).map(item -> item.focusOn(key(), probe.row()));
    }

    @Override
    public Optional<String> describe(Probe probe) {
        return itemAt(probe.row(), indexAt(probe)).map(Item::label);
    }

    @Override
    public Optional<Focus> beside(Focus from, int direction) {
        int row = Math.min(from.spot().row(), rows.size() - 1);
        return itemAt(
                        row,
                        rows.get(row)
                                        .spans
                                        .firstStartingAtOrAfter(
                                                from.spot().span().startNs(), 0)
                                + direction)
                .map(item -> item.focusOn(key(), row));
    }

    private interface Wide {
        void accept(int from, int to, int index);
    }

    private static void forEachWide(ArrayRow row, Frame.Brush brush, Wide action) {
        brush.sampler(0).sample(row, null, new RowSampler.Columns() {
            @Override
            public void whole(int from, int to, int index, int name) {
                action.accept(from, to, index);
            }

            @Override
            public void mixed(int column, int index, int name, float busy) {}
        });
    }

    /** A label goes on the item's widest visible piece, where it has one background. */
    private static void label(Frame.Brush brush, int from, int to, Item item) {
        if (!brush.hasRoomForLabel(from, to)) {
            return;
        }
        Viewport view = brush.sampler(0).view();
        Piece widest = Collections.max(
                item.pieces(),
                Comparator.comparingLong(
                        piece -> Math.min(piece.endNs(), view.endNs()) - Math.max(piece.startNs(), view.startNs())));
        brush.label(
                (int) Math.max(from, view.pixelOf(widest.startNs())),
                (int) Math.min(to, view.pixelOf(widest.endNs())),
                item.label(),
                Ink.textOn(widest.ink().argb()));
        if (item.pieces().size() > 1) {
            brush.outline(item.span());
        }
    }

    private int indexAt(Probe probe) {
        return probe.row() < rows.size()
                ? rows.get(probe.row()).spans.sliceNear(probe.timeNs(), probe.toleranceNs())
                : Unknown.INDEX;
    }

    private Optional<Item> itemAt(int row, int index) {
        return index >= 0 && index < rows.get(row).items.size()
                ? Optional.of(rows.get(row).items.get(index))
                : Optional.empty();
    }

    private void place(Item item) {
        Row row = rows.stream()
                .filter(known -> known.spans.isFreeAt(item.span().startNs()))
                .findFirst()
                .orElse(null);
        if (row == null) {
            row = new Row(new ArrayRow(), new ArrayList<>(), new ArrayRow(), new ArrayList<>());
            rows.add(row);
        }
        row.spans.add(item.span().startNs(), item.span().endNs());
        row.items.add(item);
        for (Piece piece : item.pieces()) {
            row.pieces.add(piece.startNs(), piece.endNs());
            row.inks.add(piece.ink());
        }
    }
}
