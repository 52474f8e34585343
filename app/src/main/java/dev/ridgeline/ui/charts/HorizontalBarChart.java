package dev.ridgeline.ui.charts;

import dev.ridgeline.text.Units;
import dev.ridgeline.ui.format.TextFitting;
import dev.ridgeline.ui.theme.Palette;
import java.util.List;
import java.util.function.LongFunction;
import javafx.geometry.Rectangle2D;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.text.TextAlignment;

/** Named times, or sizes, as horizontal bars. */
public final class HorizontalBarChart extends CanvasChart {
    private static final double LINE = 22;

    /** One line; a double click runs its action. */
    public record Bar(String label, long value, Palette colour, Runnable action) {}

    private final LongFunction<String> withUnit;
    private List<Bar> bars = List.of();

    public HorizontalBarChart(int lines) {
        this(lines, Units::roughDuration);
    }

    public HorizontalBarChart(int lines, LongFunction<String> withUnit) {
        super(LINE * lines);
        this.withUnit = withUnit;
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
        long longest = Math.max(1, bars.stream().mapToLong(Bar::value).max().orElse(0));
        double top = 0;
        for (Bar bar : bars) {
            double length = Math.max(1, Math.rint((width - names - 90) * (double) bar.value / (double) longest));
            write(
                    pen,
                    TextFitting.fitAroundMiddle(bar.label, (names - 8) / 6.6),
                    names - 8,
                    top + LINE / 2,
                    TextAlignment.RIGHT);
            pen.setFill(bar.colour.paint());
            pen.fillRect(names, top + 3, length, LINE - 6);
            write(pen, withUnit.apply(bar.value), names + length + 6, top + LINE / 2, TextAlignment.LEFT);
            addMark(
                    new Rectangle2D(0, top, width, LINE),
                    () -> TextFitting.fit(bar.label, 120) + "\n" + withUnit.apply(bar.value),
                    () -> {},
                    bar.action);
            top += LINE;
        }
    }
}
