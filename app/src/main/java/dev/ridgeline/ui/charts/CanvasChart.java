package dev.ridgeline.ui.charts;

import dev.ridgeline.text.AxisTicks.Tick;
import dev.ridgeline.ui.theme.Palette;
import dev.ridgeline.ui.theme.Theme;
import dev.ridgeline.ui.widgets.PointerTooltip;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.LongToDoubleFunction;
import java.util.function.Supplier;
import javafx.geometry.Rectangle2D;
import javafx.geometry.VPos;
import javafx.scene.Cursor;
import javafx.scene.canvas.Canvas;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import javafx.scene.text.Font;
import javafx.scene.text.TextAlignment;

/** A drawing whose marks have tooltips. A click chooses a mark, and a double click shows it on the timeline. */
public abstract class CanvasChart extends Pane {
    protected static final double LEFT = 64;
    protected static final Font SMALL = Font.font(11);

    private record Mark(Rectangle2D area, Supplier<String> tip, Runnable choose, Runnable activate) {}

    private final Canvas canvas = new Canvas();
    private final PointerTooltip tip = new PointerTooltip();
    private final List<Mark> marks = new ArrayList<>();
    private final Region outline = new Region();
    private boolean stale = true;
    /** The mark that the keyboard is on. */
    private int current = -1;

    @SuppressWarnings("this-escape") // The handlers run only once it is shown.
    protected CanvasChart(double height) {
        canvas.setManaged(false);
        outline.getStyleClass().add("keyboard-place");
        outline.setManaged(false);
        outline.setMouseTransparent(true);
        outline.setVisible(false);
        getChildren().addAll(canvas, outline, tip);

        setFocusTraversable(true);
        addEventHandler(KeyEvent.KEY_PRESSED, this::onKey);
        focusedProperty()
                .subscribe((before, now) -> pointAt(now && isFocusVisible() && getOnKeyPressed() == null ? 0 : -1));
        setPrefSize(200, height);
        setMinSize(0, height);
        Theme.onChange(this, this::redraw);
        setOnMouseExited(event -> tip.show(null, 0, 0));
        setOnMouseMoved(event -> {
            Optional<Mark> mark = markAt(event);
            setCursor(mark.isPresent() ? Cursor.HAND : Cursor.DEFAULT);
            tip.show(mark.map(found -> found.tip.get()).orElse(null), event.getX(), event.getY());
        });
        setOnMouseClicked(event -> markAt(event)
                .filter(mark -> event.isStillSincePress())
                .ifPresent(mark -> (event.getClickCount() > 1 ? mark.activate : mark.choose).run()));
    }

    protected abstract void draw(GraphicsContext pen, double width, double height);

    protected final void redraw() {
        stale = true;
        requestLayout();
    }

    /** A later mark lies over an earlier one. */
    protected final void addMark(Rectangle2D area, Supplier<String> text, Runnable choose, Runnable activate) {
        marks.add(new Mark(area, text, choose, activate));
    }

    /** Draws a line and a label for each tick of the vertical axis. */
    protected static void drawGrid(GraphicsContext pen, List<Tick> ticks, LongToDoubleFunction heightOf, double width) {
        for (Tick tick : ticks) {
            double y = Math.floor(heightOf.applyAsDouble(tick.value()));
            pen.setFill(Palette.RULE.paint(0.7));
            pen.fillRect(LEFT, y, width - LEFT, 1);
            write(pen, tick.label(), LEFT - 8, y, TextAlignment.RIGHT);
        }
    }

    protected static void write(GraphicsContext pen, String text, double x, double y, TextAlignment alignment) {
        pen.setFill(Palette.MUTED.paint());
        pen.setTextAlign(alignment);
        pen.fillText(text, x, y);
    }

    @Override
    protected final void layoutChildren() {
        if (stale || canvas.getWidth() != getWidth() || canvas.getHeight() != getHeight()) {
            stale = false;
            canvas.setWidth(getWidth());
            canvas.setHeight(getHeight());
            GraphicsContext pen = canvas.getGraphicsContext2D();
            pen.clearRect(0, 0, getWidth(), getHeight());
            pen.setFont(SMALL);
            pen.setTextBaseline(VPos.CENTER);
            marks.clear();
            if (getWidth() > 2 * LEFT) {
                draw(pen, getWidth(), getHeight());
            }
        }
    }

    /** A chart that has keys of its own keeps them. */
    private void onKey(KeyEvent event) {
        if (getOnKeyPressed() != null || marks.isEmpty() || event.isShortcutDown()) {
            return;
        }
        int place = Math.max(0, Math.min(current, marks.size() - 1));
        switch (event.getCode()) {
            case LEFT, UP -> pointAt(Math.floorMod(place - 1, marks.size()));
            case RIGHT, DOWN -> pointAt((current + 1) % marks.size());
            case SPACE -> marks.get(place).choose.run();
            case ENTER -> marks.get(place).activate.run();
            default -> {
                return;
            }
        }
        event.consume();
    }

    private void pointAt(int place) {
        current = place < marks.size() ? place : -1;
        outline.setVisible(current >= 0);
        Rectangle2D area = current < 0 ? Rectangle2D.EMPTY : marks.get(current).area;
        outline.resizeRelocate(area.getMinX(), area.getMinY(), area.getWidth(), area.getHeight());
        tip.show(current < 0 ? null : marks.get(current).tip.get(), area.getMaxX(), area.getMinY());
    }

    private Optional<Mark> markAt(MouseEvent event) {
        return marks.stream()
                .filter(mark -> mark.area.contains(event.getX(), event.getY()))
                .reduce((under, over) -> over);
    }
}
