package dev.ridgeline.ui.charts;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.result.StepRow;
import dev.ridgeline.text.AxisTicks;
import dev.ridgeline.text.Units;
import dev.ridgeline.ui.format.TextFitting;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.run.RunSession;
import dev.ridgeline.ui.run.StepRef;
import dev.ridgeline.ui.theme.Palette;
import dev.ridgeline.ui.widgets.Widgets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javafx.geometry.Rectangle2D;
import javafx.scene.Node;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.text.TextAlignment;
import org.jspecify.annotations.Nullable;

/** A stacked bar for each step and rank, grouped by step. Where bars outnumber the pixels, the tallest stands for its neighbours. */
public final class StepBarChart<T> extends CanvasChart {
    private static final double TOP = 8;
    private static final int MOST_BARS = 96;
    private static final int ALL_SHOWN = 8;
    private static final int FEWEST_RANKS = 5;
    private static final int THINNED_BARS = 24;
    private static final double AXIS = 36;
    private static final double WIDEST_BAR = 120;
    private static final double NARROWEST_BAR = 2;

    /** One layer of the bars. */
    public record Series<T>(String key, Palette colour, Function<T, @Nullable Long> ns) {}

    private final RunSession session;
    private final List<Series<T>> series;
    private List<List<StepRow<T>>> groups = List.of();
    private long tallestNs;
    /** Empty unless ranks are left out. */
    private String caption = "";

    public StepBarChart(RunSession session, List<Series<T>> series, double height) {
        super(height);
        this.session = session;
        this.series = series;
        session.step().subscribe((before, now) -> redraw());
    }

    public void show(List<StepRow<T>> rows) {
        groups = List.copyOf(rows.stream()
                .filter(row -> totalOf(row) > 0)
                .collect(Collectors.groupingBy(StepTableViews::labelOf, LinkedHashMap::new, Collectors.toList()))
                .values());
        int ranks = session.ranks.size();
        int kept = Math.max(FEWEST_RANKS, THINNED_BARS / Math.max(1, groups.size()));
        caption = ranks > Math.max(kept, ALL_SHOWN) && rows.size() > MOST_BARS
                ? WindowText.get("chart.someRanks", kept, ranks, WindowText.get(series.get(0).key))
                : "";
        if (!caption.isEmpty()) {
            groups = groups.stream().map(group -> evenlyFrom(group, kept)).toList();
        }
        tallestNs = rows.stream().mapToLong(this::totalOf).max().orElse(0);
        redraw();
    }

    /** For the layers that some bar has. */
    public List<Node> legend() {
        return series.stream()
                .filter(layer ->
                        groups.stream().flatMap(List::stream).anyMatch(row -> layer.ns.apply(row.figures()) != null))
                .<Node>map(layer -> Widgets.swatch(layer.colour, layer.key))
                .toList();
    }

    @Override
    protected void draw(GraphicsContext pen, double width, double height) {
        double bottom = height - AXIS;
        LongToDoubleFunction heightOf = ns ->
                bottom - (bottom - (caption.isEmpty() ? TOP : 3 * TOP)) * (double) ns / (double) Math.max(1, tallestNs);
        drawGrid(pen, AxisTicks.ofTime(0, tallestNs, 5), heightOf, width);
        write(pen, caption, LEFT, TOP, TextAlignment.LEFT);
        int bars = groups.stream().mapToInt(List::size).sum();
        double gap = groups.size() == bars ? 0 : 0.7;
        double slot = Math.min(WIDEST_BAR, (width - LEFT - 8) / (bars + gap * groups.size()));
        double x = (LEFT + width - slot * (bars + gap * (groups.size() - 1))) / 2 + slot / 12;
        double labelledUpTo = 0;
        List<StepRow<T>> crowd = new ArrayList<>();
        for (List<StepRow<T>> group : groups) {
            String label = StepTableViews.labelOf(group.get(0));
            double middle = x + slot * group.size() / 2;
            double half = TextFitting.cells(label) * 3.4 + 6;
            if (middle - half > labelledUpTo && middle + half < width + 12) {
                write(pen, label, middle, bottom + (slot > 18 ? 26 : 12), TextAlignment.CENTER);
                labelledUpTo = middle + half;
            }
            for (StepRow<T> row : group) {
                crowd.add(row);
                x += slot;
                if (crowd.size() * slot >= NARROWEST_BAR) {
                    drawBar(pen, crowd, x - crowd.size() * slot, crowd.size() * slot, heightOf);
                }
            }
            x += gap * slot;
        }
        if (!crowd.isEmpty()) {
            drawBar(pen, crowd, x - NARROWEST_BAR, NARROWEST_BAR, heightOf);
        }
    }

    /** A thousand bars would be one block. These run from the least of the first layer to the most, so an outlier is always among them. */
    private List<StepRow<T>> evenlyFrom(List<StepRow<T>> group, int kept) {
        List<StepRow<T>> sorted = group.stream()
                .sorted(Comparator.<StepRow<T>>comparingLong(
                                row -> requireNonNullElse(series.get(0).ns.apply(row.figures()), 0L))
                        .thenComparingLong(this::totalOf))
                .toList();
        return IntStream.range(0, kept)
                .map(place -> place * (sorted.size() - 1) / (kept - 1))
                .distinct()
                .mapToObj(sorted::get)
                .toList();
    }

    /** Empties the crowd. */
    private void drawBar(
            GraphicsContext pen, List<StepRow<T>> crowd, double x, double slot, LongToDoubleFunction heightOf) {
        StepRow<T> row = Collections.max(crowd, Comparator.comparingLong(this::totalOf));
        double left = Math.round(x);
        double width = Math.max(1, Math.round(x + slot) - left - (slot > 12 ? Math.round(slot / 6) : slot > 4 ? 1 : 0));
        double bottom = heightOf.applyAsDouble(0);
        if (session.step()
                .getValue()
                .filter(step -> crowd.stream().anyMatch(step::is))
                .isPresent()) {
            pen.setFill(Palette.ACCENT.paint(0.18));
            pen.fillRoundRect(left - 3, 0, width + 6, bottom + (slot > 18 ? 18 : 4), 4, 4);
        }
        long sumNs = 0;
        for (Series<T> layer : series) {
            double base = Math.round(heightOf.applyAsDouble(sumNs));
            sumNs += requireNonNullElse(layer.ns.apply(row.figures()), 0L);
            double top = Math.round(heightOf.applyAsDouble(sumNs));
            pen.setFill(layer.colour.paint());
            pen.fillRect(left, top, width, base - top);
        }
        if (slot > 18 && row.rank() != null) {
            write(
                    pen,
                    slot > 62
                            ? WindowText.get("rank.title", row.rank())
                            : row.rank().toString(),
                    left + width / 2,
                    bottom + 10,
                    TextAlignment.CENTER);
        }
        addMark(
                new Rectangle2D(x, 0, slot, bottom),
                () -> describe(row),
                () -> session.chooseStep(StepRef.of(row)),
                () -> session.revealStep(StepRef.of(row)));
        crowd.clear();
    }

    private String describe(StepRow<T> row) {
        StringBuilder text = new StringBuilder(session.titleOf(StepRef.of(row)));
        for (Series<T> layer : series) {
            Long ns = layer.ns.apply(row.figures());
            if (ns != null) {
                text.append('\n').append(WindowText.get(layer.key)).append(": ").append(Units.duration(ns));
            }
        }
        return text + "\n" + WindowText.get("chart.hint");
    }

    private long totalOf(StepRow<T> row) {
        return series.stream()
                .mapToLong(layer -> requireNonNullElse(layer.ns.apply(row.figures()), 0L))
                .sum();
    }
}
