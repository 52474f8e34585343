package dev.ridgeline.ui.charts;

import dev.ridgeline.text.Units;
import dev.ridgeline.ui.format.TextFitting;
import dev.ridgeline.ui.theme.Palette;
import java.util.List;
import javafx.geometry.Rectangle2D;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.text.TextAlignment;

/** Named times as horizontal bars. */
public final class HorizontalBarChart extends CanvasChart {
    private static final double LINE = 22;

    /** One line; a double click runs its action. */
    public record Bar(String label, long ns, Palette colour, Runnable action) {}

    private List<Bar> bars = List.of();

    public HorizontalBarChart(int lines) {
        super(LINE * lines);
    }

    public void show(List<Bar> shown) {
        bars = shown;
        setPrefHeight(LINE * Math.max(1, shown.size()));
        setMinHeight(getPrefHeight());
        redraw();
    }

    @Override
    protected void draw(GraphicsContext pen, double width, double height) {
        double names = Math.min(
                width / 3,
                14
                        + 6.6
                                * bars.stream()
                                        .mapToInt(bar -> TextFitting.cells(bar.label))
                                        .max()
                                        .orElse(0));
        long longestNs = Math.max(1, bars.stream().mapToLong(Bar::ns).max().orElse(0));
        double top = 0;
        for (Bar bar : bars) {
            double length = Math.max(1, Math.rint((width - names - 90) * (double) bar.ns / (double) longestNs));
            write(
                    pen,
                    TextFitting.fitAroundMiddle(bar.label, (names - 8) / 6.6),
                    names - 8,
                    top + LINE / 2,
                    TextAlignment.RIGHT);
            pen.setFill(bar.colour.paint());
            pen.fillRect(names, top + 3, length, LINE - 6);
            write(pen, Units.duration(bar.ns), names + length + 6, top + LINE / 2, TextAlignment.LEFT);
            addMark(
                    new Rectangle2D(0, top, width, LINE),
                    () -> TextFitting.fit(bar.label, 120) + "\n" + Units.duration(bar.ns),
                    () -> {},
                    bar.action);
            top += LINE;
        }
    }
}
