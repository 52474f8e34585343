package dev.ridgeline.ui.communication;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.analysis.groups.GroupAnalysis;
import dev.ridgeline.analysis.groups.ParallelLayout;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.ParallelAxis;
import dev.ridgeline.store.RankCaptures;
import dev.ridgeline.text.Units;
import dev.ridgeline.ui.charts.CanvasChart;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.theme.Palette;
import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.geometry.Rectangle2D;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.paint.Color;
import javafx.scene.paint.CycleMethod;
import javafx.scene.paint.LinearGradient;
import javafx.scene.paint.Stop;
import javafx.scene.text.TextAlignment;

/** A cell for each rank: a band for each pipeline stage, and a block for each tensor group. The colours span the least to the most. */
final class RankGrid extends CanvasChart {
    private static final double LEGEND = 24;
    private static final double BAND_GAP = 5;
    private static final double WIDEST_CELL = 124;

    /** The cells shrink until the grid is about this high. */
    private static final double USUAL_HEIGHT = 250;

    private final CommunicationViewModel model;
    private final ParallelLayout layout;
    private final List<List<GroupAnalysis.Rank>> bands;
    private final int block;
    private Map<String, Long> values = Map.of();
    private Palette ink = Palette.COMPUTE;

    RankGrid(CommunicationViewModel model, GroupAnalysis groups) {
        super(LEGEND);
        this.model = model;
        layout = groups.layout();
        block = layout.sizes().getOrDefault(ParallelAxis.TENSOR, 1);
        bands = List.copyOf(Lists.groupBy(
                        groups.ranks().stream()
                                .sorted(Comparator.comparingInt(
                                                (GroupAnalysis.Rank rank) -> placeOf(rank, ParallelAxis.PIPELINE))
                                        .thenComparingInt(rank -> placeOf(rank, ParallelAxis.DATA)))
                                .toList(),
                        rank -> placeOf(rank, ParallelAxis.PIPELINE))
                .values());
        setId("rank-grid");
        model.group.subscribe((before, now) -> redraw());
        model.rank.subscribe((before, now) -> redraw());
        widthProperty().subscribe(width -> {
            setPrefHeight(LEGEND + heightOf(columnsFor(width.doubleValue()), width.doubleValue()));
            setMinHeight(getPrefHeight());
        });
    }

    void show(Map<String, Long> figure, Palette colour) {
        values = figure;
        ink = colour;
        redraw();
    }

    @Override
    protected void draw(GraphicsContext pen, double width, double height) {
        int columns = columnsFor(width);
        double wide = cellWidth(columns, width);
        double high = cellHeight(wide);
        LongSummaryStatistics range =
                values.values().stream().mapToLong(Long::longValue).summaryStatistics();
        Set<String> members = model.group.get().stream()
                .flatMap(group -> group.group.captured.stream())
                .map(RankCaptures::key)
                .collect(Collectors.toSet());
        double top = 2;
        for (List<GroupAnalysis.Rank> band : bands) {
            int stage = placeOf(band.get(0), ParallelAxis.PIPELINE);
            if (stage >= 0) {
                write(pen, WindowText.get("communication.stage", stage), LEFT - 8, top + high / 2, TextAlignment.RIGHT);
            }
            for (int index = 0; index < band.size(); index++) {
                int column = index % columns;
                int row = index / columns;
                double gap =
                        wide > 5 && block > 1 && (column + 1) % block == 0 ? Math.min(8, wide / 3) : wide > 5 ? 1 : 0;
                drawCell(
                        pen,
                        band.get(index),
                        new Rectangle2D(
                                Math.rint(LEFT + column * wide),
                                top + row * high,
                                Math.max(1, Math.rint(wide - gap)),
                                high - 1),
                        range,
                        members);
            }
            top += rowsOf(band, columns) * high + BAND_GAP;
        }
        if (range.getCount() > 0) {
            write(pen, Units.duration(range.getMin()), LEFT + 64, height - 8, TextAlignment.RIGHT);
            pen.setFill(new LinearGradient(
                    0, 0, 1, 0, true, CycleMethod.NO_CYCLE, new Stop(0, shade(0)), new Stop(1, shade(1))));
            pen.fillRect(LEFT + 70, height - 13, 120, 10);
            write(pen, Units.duration(range.getMax()), LEFT + 196, height - 8, TextAlignment.LEFT);
            write(pen, WindowText.get("communication.gridHint"), width - 4, height - 8, TextAlignment.RIGHT);
        }
    }

    private void drawCell(
            GraphicsContext pen,
            GroupAnalysis.Rank rank,
            Rectangle2D box,
            LongSummaryStatistics range,
            Set<String> members) {
        Long ns = values.get(rank.captures().key());
        // Differences of a few percent are noise, and must not fill the whole scale.
        double heat = ns == null
                ? 0
                : (double) (ns - range.getMin())
                        / Math.max(
                                1, Math.max((double) (range.getMax() - range.getMin()), 0.1 * (double) range.getMax()));
        pen.setFill(ns == null ? Palette.GROUP_BAND.paint() : shade(heat));
        pen.fillRect(box.getMinX(), box.getMinY(), box.getWidth(), box.getHeight());
        String title =
                model.session.rankOf(rank.captures().members().get(0).id()).title();
        String value = ns == null ? "–" : Units.duration(ns);
        if (box.getWidth() > 24) {
            pen.setFill(heat > 0.6 ? Color.WHITE : Palette.TEXT.paint());
            pen.setTextAlign(TextAlignment.CENTER);
            pen.fillText(
                    box.getHeight() > 30
                            ? title + "\n" + value
                            : rank.captures().key(),
                    box.getMinX() + box.getWidth() / 2,
                    box.getMinY() + box.getHeight() / 2,
                    box.getWidth());
        }
        boolean isChosen = model.rank.get().filter(rank.captures()::equals).isPresent();
        if (isChosen || members.contains(rank.captures().key())) {
            pen.setStroke((isChosen ? Palette.MARKER : Palette.TEXT).paint());
            pen.setLineWidth(isChosen ? 3 : 1);
            pen.strokeRect(box.getMinX() + 0.5, box.getMinY() + 0.5, box.getWidth() - 1, box.getHeight() - 1);
        }
        addMark(
                box,
                () -> title
                        + Stream.of(ParallelAxis.values())
                                .filter(axis -> placeOf(rank, axis) >= 0)
                                .map(axis -> " · " + axis.abbreviation() + " " + placeOf(rank, axis))
                                .collect(Collectors.joining())
                        + "\n" + value + "\n" + WindowText.get("chart.hint"),
                () -> model.toggle(rank.captures()),
                () -> model.reveal(rank.traffic()));
    }

    private Color shade(double heat) {
        return Palette.RANK_BAND.paint().interpolate(ink.paint(), 0.1 + 0.9 * heat);
    }

    /** Whole tensor groups, and as few as keep the grid low. */
    private int columnsFor(double width) {
        int longest = bands.stream().mapToInt(List::size).max().orElse(1);
        int columns = Math.min(longest, Math.max(block, 8 / block * block));
        while (columns < longest && heightOf(columns, width) > USUAL_HEIGHT) {
            columns = Math.min(longest, 2 * columns);
        }
        return columns;
    }

    private double heightOf(int columns, double width) {
        return bands.stream()
                .mapToDouble(band -> rowsOf(band, columns) * cellHeight(cellWidth(columns, width)) + BAND_GAP)
                .sum();
    }

    private int placeOf(GroupAnalysis.Rank rank, ParallelAxis axis) {
        return requireNonNullElse(layout.placeOf(rank.captures().rank(), axis), -1);
    }

    private static int rowsOf(List<?> band, int columns) {
        return (band.size() + columns - 1) / columns;
    }

    private static double cellWidth(int columns, double width) {
        return Math.min(WIDEST_CELL, Math.max(1, width - LEFT - 4) / columns);
    }

    private static double cellHeight(double wide) {
        return wide > 80 ? 36 : Math.rint(Math.max(12, Math.min(22, wide)));
    }
}
