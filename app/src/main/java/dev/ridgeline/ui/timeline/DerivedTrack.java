package dev.ridgeline.ui.timeline;

import dev.ridgeline.timeline.ArrayRow;
import dev.ridgeline.timeline.Raster;
import dev.ridgeline.timeline.RowSampler;
import dev.ridgeline.timeline.Viewport;
import dev.ridgeline.ui.details.Details;
import dev.ridgeline.ui.support.Palette;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** One of our own lanes, drawn from results. An item can be made of pieces of different colours. */
final class DerivedTrack extends RowsTrack {
    /** A stretch of one colour. */
    record Piece(long startNs, long endNs, int color) {}

    /** @param pieces in order, with no gaps between them; at least one */
    record Item(String label, List<Piece> pieces, Supplier<Details> details) {
        long startNs() {
            return pieces.get(0).startNs();
        }

        long endNs() {
            return pieces.get(pieces.size() - 1).endNs();
        }
    }

    /** One row of items, and the same row cut into pieces. */
    private record Row(ArrayRow spans, List<Item> items, ArrayRow pieces, IntList colors) {}

    private final List<Row> rows;

    private DerivedTrack(String title, List<Row> rows) {
        super(title, 1, rows.stream().map(Row::spans).toList(), 0);
        this.rows = rows;
    }

    /** None if there are no items: empty lanes are hidden. */
    static Stream<Track> of(String title, Stream<Item> items) {
        List<Row> rows = new ArrayList<>();
        items.sorted(Comparator.comparingLong(Item::startNs)).forEachOrdered(item -> {
            Row row = rows.stream()
                    .filter(known -> known.spans().isFreeAt(item.startNs()))
                    .findFirst()
                    .orElse(null);
            if (row == null) {
                row = new Row(new ArrayRow(), new ArrayList<>(), new ArrayRow(), new IntArrayList());
                rows.add(row);
            }
            row.spans().add(item.startNs(), item.endNs());
            row.items().add(item);
            for (Piece piece : item.pieces()) {
                row.pieces().add(piece.startNs(), piece.endNs());
                row.colors().add(piece.color());
            }
        });
        return rows.isEmpty() ? Stream.empty() : Stream.of(new DerivedTrack(title, rows));
    }

    @Override
    void draw(Frame frame, int top) {
        for (int index = 0; index < rows.size(); index++) {
            drawPieces(frame, rows.get(index), top + index * ROW_HEIGHT);
            drawItems(frame, rows.get(index), top + index * ROW_HEIGHT);
        }
    }

    private static void drawPieces(Frame frame, Row row, int top) {
        IntList striped = new IntArrayList();
        frame.raster()
                .drawRow(
                        row.pieces(),
                        new RowSampler(frame.view()),
                        top + 1,
                        top + ROW_HEIGHT,
                        Palette.BACKGROUND,
                        new Raster.Style() {
                            @Override
                            public int colorOf(int piece, int name) {
                                return row.colors().getInt(piece);
                            }

                            @Override
                            public void placed(int from, int to, int piece) {
                                if (colorOf(piece, piece) == Palette.WAITING) {
                                    striped.add(from);
                                    striped.add(to);
                                }
                            }
                        });
        for (int at = 0; at < striped.size(); at += 2) {
            frame.raster()
                    .hatch(
                            striped.getInt(at),
                            striped.getInt(at + 1),
                            top + 1,
                            top + ROW_HEIGHT,
                            Palette.WAITING_STRIPE);
        }
    }

    /** An item's label goes on its widest visible piece, where it has one background. */
    private static void drawItems(Frame frame, Row row, int top) {
        Viewport view = frame.view();
        new RowSampler(view).sample(row.spans(), null, new RowSampler.Columns() {
            @Override
            public void whole(int from, int to, int index, int name) {
                Item item = row.items().get(index);
                Piece widest = Collections.max(
                        item.pieces(),
                        Comparator.comparingLong(piece ->
                                Math.min(piece.endNs(), view.endNs()) - Math.max(piece.startNs(), view.startNs())));
                frame.label(
                        (int) Math.max(from, view.pixelOf(widest.startNs())),
                        (int) Math.min(to, view.pixelOf(widest.endNs())),
                        top,
                        item::label,
                        widest.color());
                if (item.pieces().size() > 1 && to - from > 2) {
                    frame.outline(view.pixelOf(item.startNs()), view.pixelOf(item.endNs()), top);
                }
            }

            @Override
            public void mixed(int column, int index, int name, float busy) {}
        });
    }

    @Override
    int colorOf(int row, int slice) {
        return rows.get(row).items().get(slice).pieces().get(0).color();
    }

    @Override
    String labelOf(int row, int slice) {
        return rows.get(row).items().get(slice).label();
    }

    @Override
    Details detailsOf(int row, int slice) {
        return rows.get(row).items().get(slice).details().get();
    }
}
