package dev.ridgeline.ui.ranks;

import dev.ridgeline.result.StepRow;
import dev.ridgeline.text.Units;
import dev.ridgeline.ui.charts.CanvasChart;
import dev.ridgeline.ui.charts.StepTableViews;
import dev.ridgeline.ui.format.TextFitting;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.run.RankRow;
import dev.ridgeline.ui.run.RunSession;
import dev.ridgeline.ui.run.StepRef;
import dev.ridgeline.ui.theme.Palette;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import javafx.geometry.Rectangle2D;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.paint.Color;
import javafx.scene.text.TextAlignment;

/** A cell for each rank and step, darker where the figure is larger. Of many ranks, those with the most are shown. */
final class HeatMap extends CanvasChart {
    private static final double NAMES = 76;
    private static final double TOP = 20;
    private static final double SCALE = 26;
    private static final int MOST_LINES = 16;
    private static final int SHADES = 12;

    private final RunSession session;
    private List<RankRow> lines = List.of();
    private List<Cell> cells = List.of();
    private List<String> columns = List.of();
    private Palette ink = Palette.EXPOSED;

    private record Cell(int line, int column, StepRow<Long> row) {}

    HeatMap(RunSession session) {
        super(TOP + pitchFor(session) * Math.min(MOST_LINES, session.ranks.size()) + SCALE);
        this.session = session;

        setId("heat-map");
        session.step().subscribe((before, now) -> redraw());
    }

    private static double pitchFor(RunSession session) {
        return session.ranks.size() > 12 ? 17 : 26;
    }

    /** Steps without a label pair up by role and order. */
    void show(List<StepRow<Long>> rows, Palette colour) {
        Map<String, Long> totalsNs = rows.stream()
                .collect(Collectors.toMap(row -> session.rankOf(row.capture()).key(), StepRow::figures, Long::sum));
        lines = session.ranks.size() <= MOST_LINES
                ? session.ranks
                : session.ranks.stream()
                        .sorted(Comparator.comparingLong(rank -> -totalsNs.getOrDefault(rank.key(), 0L)))
                        .limit(MOST_LINES)
                        .toList();
        Map<String, Integer> lineOfRank = new HashMap<>();
        lines.forEach(rank -> lineOfRank.put(rank.key(), lineOfRank.size()));
        Map<List<Object>, Integer> repeats = new HashMap<>();
        Map<List<Object>, Integer> columnOfStep = new HashMap<>();
        columns = new ArrayList<>();
        cells = new ArrayList<>();
        for (StepRow<Long> row : rows) {
            Integer line = lineOfRank.get(session.rankOf(row.capture()).key());
            if (line == null) {
                continue;
            }
            String label = StepTableViews.labelOf(row);
            int repeat = repeats.merge(List.of(line, label), 1, Integer::sum);
            int column = columnOfStep.computeIfAbsent(List.of(label, repeat), unseen -> columns.size());
            if (column == columns.size()) {
                columns.add(repeat == 1 ? label : label + " #" + repeat);
            }
            cells.add(new Cell(line, column, row));
        }
        cells.sort(Comparator.comparing(cell -> cell.row.figures()));
        ink = colour;
        redraw();
    }

    @Override
    protected void draw(GraphicsContext pen, double width, double height) {
        if (cells.isEmpty()) {
            write(pen, WindowText.get("ranks.noFigure"), width / 2, height / 2, TextAlignment.CENTER);
            return;
        }
        double wide = Math.min(220, (width - NAMES) / columns.size());
        double pitch = pitchFor(session);
        for (int line = 0; line < lines.size(); line++) {
            write(pen, lines.get(line).title(), NAMES - 10, TOP + (line + 0.5) * pitch, TextAlignment.RIGHT);
        }
        int every = (int) Math.ceil(64 / wide);
        for (int column = 0; column < columns.size(); column += every) {
            write(
                    pen,
                    TextFitting.fit(columns.get(column), wide * every / 6.4),
                    NAMES + column * wide + 2,
                    9,
                    TextAlignment.LEFT);
        }
        long largestNs = Math.max(1, cells.get(cells.size() - 1).row.figures());
        drawScale(pen, largestNs, height - SCALE / 2 + 3);
        for (Cell cell : cells) {
            Rectangle2D box = new Rectangle2D(
                    Math.rint(NAMES + cell.column * wide),
                    Math.rint(TOP + cell.line * pitch),
                    Math.max(1, Math.rint(wide) - (wide > 6 ? 2 : 0)),
                    Math.max(1, Math.rint(pitch) - (pitch > 6 ? 2 : 0)));
            double heat = (double) cell.row.figures() / (double) largestNs;
            pen.setFill(Palette.GROUP_BAND.paint().interpolate(ink.paint(), heat));
            pen.fillRect(box.getMinX(), box.getMinY(), box.getWidth(), box.getHeight());
            String value = Units.roughDuration(cell.row.figures());
            if (wide > 74 && pitch > 15) {
                pen.setFill(heat > 0.6 ? Color.WHITE : Palette.TEXT.paint());
                pen.setTextAlign(TextAlignment.CENTER);
                pen.fillText(value, box.getMinX() + box.getWidth() / 2, box.getMinY() + box.getHeight() / 2);
            }
            StepRef step = StepRef.of(cell.row);
            if (session.step().getValue().filter(step::equals).isPresent()) {
                pen.setStroke(Palette.TEXT.paint());
                pen.strokeRect(box.getMinX() + 0.5, box.getMinY() + 0.5, box.getWidth() - 1, box.getHeight() - 1);
            }
            addMark(
                    box,
                    () -> session.titleOf(step) + "\n" + value + "\n" + WindowText.get("chart.hint"),
                    () -> session.chooseStep(step),
                    () -> session.revealStep(step));
        }
    }

    private void drawScale(GraphicsContext pen, long largestNs, double y) {
        write(pen, "0", NAMES - 10, y, TextAlignment.RIGHT);
        for (int shade = 0; shade < SHADES; shade++) {
            pen.setFill(Palette.GROUP_BAND.paint().interpolate(ink.paint(), shade / (SHADES - 1.0)));
            pen.fillRect(NAMES + 10 * shade, y - 5, 10, 10);
        }
        write(pen, Units.roughDuration(largestNs), NAMES + 10 * SHADES + 8, y, TextAlignment.LEFT);
        if (lines.size() < session.ranks.size()) {
            write(
                    pen,
                    WindowText.get("ranks.someRanks", lines.size(), session.ranks.size()),
                    NAMES + 10 * SHADES + 90,
                    y,
                    TextAlignment.LEFT);
        }
    }
}
