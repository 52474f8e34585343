package dev.ridgeline.ui.whatif;

import dev.ridgeline.text.AxisTicks;
import dev.ridgeline.text.Units;
import dev.ridgeline.ui.charts.CanvasChart;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.run.StepRef;
import dev.ridgeline.ui.theme.Palette;
import dev.ridgeline.whatif.ScenarioTimeline;
import java.util.function.LongToDoubleFunction;
import javafx.geometry.Rectangle2D;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.text.TextAlignment;

/** The recorded step above the predicted one, on one scale. Each rank has a line for computing and one for communication. */
final class ScenarioChart extends CanvasChart {
    private static final double NAMES = 150;
    private static final double RIGHT = 90;
    private static final double AXIS = 22;
    private static final double LINE = 9;
    private static final double RANK = 2 * LINE + 4;
    private static final double BETWEEN = 14;

    private final WhatIfViewModel model;

    ScenarioChart(WhatIfViewModel model) {
        super(AXIS);
        this.model = model;
        setId("scenario-chart");
        model.predicted.subscribe(now -> {
            setMinHeight(AXIS
                    + 2
                            * (BETWEEN
                                    + RANK
                                            * now.map(timeline ->
                                                            timeline.ranks().size())
                                                    .orElse(1)));
            redraw();
        });
    }

    static Palette colourOf(ScenarioTimeline.Activity activity) {
        return switch (activity) {
            case COMPUTING -> Palette.COMPUTE;
            case WAITING -> Palette.WAITING;
            case TRANSFER -> Palette.EXPOSED;
        };
    }

    @Override
    protected void draw(GraphicsContext pen, double width, double height) {
        model.predicted.get().ifPresent(timeline -> {
            long spanNs = Math.max(
                    1,
                    Math.max(
                            timeline.recorded().lengthNs(), timeline.predicted().lengthNs()));
            LongToDoubleFunction xOf = timeNs -> NAMES + (width - NAMES - RIGHT) * (double) timeNs / (double) spanNs;
            for (AxisTicks.Tick tick : AxisTicks.ofTime(0, spanNs, width / 130)) {
                pen.setFill(Palette.RULE.paint(0.6));
                pen.fillRect(Math.rint(xOf.applyAsDouble(tick.value())), AXIS - 4, 1, height - AXIS);
                write(pen, tick.label(), xOf.applyAsDouble(tick.value()), 9, TextAlignment.CENTER);
            }
            drawSide(pen, timeline, timeline.recorded(), "whatif.recorded", AXIS, xOf);
            drawSide(
                    pen,
                    timeline,
                    timeline.predicted(),
                    "whatif.predicted",
                    AXIS + BETWEEN + RANK * timeline.ranks().size(),
                    xOf);
        });
    }

    private void drawSide(
            GraphicsContext pen,
            ScenarioTimeline timeline,
            ScenarioTimeline.Side side,
            String key,
            double top,
            LongToDoubleFunction xOf) {
        double tall = RANK * timeline.ranks().size();
        double end = Math.rint(xOf.applyAsDouble(side.lengthNs()));
        write(pen, WindowText.get(key), 0, top + LINE, TextAlignment.LEFT);
        for (int rank = 0; rank < timeline.ranks().size(); rank++) {
            write(
                    pen,
                    model.session.rankOf(timeline.ranks().get(rank).id()).title(),
                    NAMES - 8,
                    top + rank * RANK + LINE,
                    TextAlignment.RIGHT);
        }
        for (ScenarioTimeline.Bar bar : side.bars()) {
            double left = xOf.applyAsDouble(bar.span().startNs());
            pen.setFill(colourOf(bar.activity()).paint());
            pen.fillRect(
                    left,
                    top + bar.rank() * RANK + (bar.activity() == ScenarioTimeline.Activity.COMPUTING ? 0 : LINE),
                    Math.max(0.5, xOf.applyAsDouble(bar.span().endNs()) - left),
                    LINE);
        }
        pen.setFill(Palette.TEXT.paint());
        pen.fillRect(end, top - 2, 1, tall);
        write(pen, Units.duration(side.lengthNs()), end + 6, top + tall / 2, TextAlignment.LEFT);
        StepRef step = StepRef.of(timeline.step());
        addMark(
                new Rectangle2D(NAMES, top, Math.max(1, end - NAMES), tall),
                () -> model.session.titleOf(step),
                () -> {},
                () -> model.session.revealStep(step));
    }
}
