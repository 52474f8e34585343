package dev.ridgeline.ui.ranks;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.result.StepRow;
import dev.ridgeline.text.Units;
import dev.ridgeline.ui.charts.CanvasChart;
import dev.ridgeline.ui.charts.StepTableViews;
import dev.ridgeline.ui.format.TextFitting;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.run.RunSession;
import dev.ridgeline.ui.run.StepRef;
import dev.ridgeline.ui.theme.Palette;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javafx.geometry.Rectangle2D;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.paint.Color;
import javafx.scene.text.TextAlignment;

/** A cell for each rank and step, darker where the figure is larger. Where cells outnumber the pixels, the largest shows. */
final class HeatMap extends CanvasChart {
    private static final double NAMES = 76;
    private static final double TOP = 20;

    private final RunSession session;
    private final double pitch;
    private List<Cell> cells = List.of();
    private List<String> columns = List.of();
    private Palette ink = Palette.EXPOSED;

    private record Cell(int line, int column, StepRow<Long> row) {}

    HeatMap(RunSession session) {
        super(TOP + pitchFor(session) * session.ranks.size() + 2);
        this.session = session;
        this.pitch = pitchFor(session);
        setId("heat-map");
        session.step().subscribe((before, now) -> redraw());
    }

    private static double pitchFor(RunSession session) {
        return Math.min(26, 520.0 / session.ranks.size());
    }

    /** Steps without a label pair up by role and order. */
    void show(List<StepRow<Long>> rows, Palette colour) {
        Map<String, Integer> lineOfRank = new HashMap<>();
        session.ranks.forEach(rank -> lineOfRank.put(rank.key(), lineOfRank.size()));
        Map<List<Object>, Integer> repeats = new HashMap<>();
        Map<List<Object>, Integer> columnOfStep = new HashMap<>();
        columns = new ArrayList<>();
        cells = new ArrayList<>();
        for (StepRow<Long> row : rows) {
            int line =
                    requireNonNull(lineOfRank.get(session.rankOf(row.capture()).key()));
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
        for (int line = 0; line < session.ranks.size(); line += (int) Math.ceil(14 / pitch)) {
            write(pen, session.ranks.get(line).title(), NAMES - 10, TOP + (line + 0.5) * pitch, TextAlignment.RIGHT);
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
        for (Cell cell : cells) {
            Rectangle2D box = new Rectangle2D(
                    Math.rint(NAMES + cell.column * wide),
                    Math.rint(TOP + cell.line * pitch),
                    Math.max(1, Math.rint(wide) - (wide > 6 ? 2 : 0)),
                    Math.max(1, Math.rint(pitch) - (pitch > 6 ? 2 : 0)));
            double heat = (double) cell.row.figures() / (double) largestNs;
            pen.setFill(Palette.GROUP_BAND.paint().interpolate(ink.paint(), heat));
            pen.fillRect(box.getMinX(), box.getMinY(), box.getWidth(), box.getHeight());
            String value = Units.duration(cell.row.figures());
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
}
